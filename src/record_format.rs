//! Writing games for other programs.

use std::io;

use cupmachine_engine::records::Record;

use crate::output::Output;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum RecordFormat {
    /// The moves alone, one game a line
    Transcript,
    /// Portable Game Notation, with the players and the result
    Pgn,
}

impl RecordFormat {
    pub fn print(self, record: &Record, output: Output) -> io::Result<()> {
        match self {
            RecordFormat::Transcript => output.say(record.transcript()),
            RecordFormat::Pgn => record.pgn().split('\n').try_for_each(|line| output.say(line)),
        }
    }
}
