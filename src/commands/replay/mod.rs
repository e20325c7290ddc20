pub mod file;
pub mod record;

use std::io;
use std::path::PathBuf;

use cupmachine_client::picture::{self, View};
use cupmachine_client::text::{Ink, Line, counted, printable};
use cupmachine_engine::{Game, Seat};
use record::Record;
pub use record::facts;

use crate::failure::bad_input;
use crate::output::Output;
use crate::seed::NeedlessSeed;
use crate::text_file;

/// Check the records of games, and show them
#[derive(Debug, clap::Args)]
#[command(after_help = "A file with one record is shown move by move, and a longer one as a list.")]
pub struct Arguments {
    /// JSON records with at least "game" and "moves", or - for standard input
    file: PathBuf,

    /// Show only this record, counted from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    record: Option<u64>,

    /// Draw the board after every move
    #[arg(long)]
    boards: bool,

    /// Refuse a record whose score, winner or other fields do not follow from its moves
    #[arg(long)]
    strict: bool,

    #[command(flatten)]
    _seed: NeedlessSeed,
}

pub fn run(arguments: Arguments, output: Output) -> anyhow::Result<()> {
    let name = arguments.file.display();
    let text = text_file::read(&arguments.file, file::MAX_BYTES)
        .map_err(|error| bad_input(format!("cannot read {name}: {error}")))?;
    let in_full =
        arguments.boards || arguments.record.is_some() || file::values(&text).nth(1).is_none();
    let (mut total, mut refused) = (0, 0);
    for (line, value) in file::values(&text) {
        total += 1;
        if arguments.record.is_some_and(|wanted| wanted != total) {
            continue;
        }
        let checked = value.and_then(Record::check);
        let (record, problem) = match checked {
            Ok(record) if record.corrected.is_empty() => (Some(record), None),
            Ok(record) => {
                let problem = format!("its moves give a different {}", record.corrected.join(", "));
                ((!arguments.strict).then_some(record), Some(problem))
            }
            Err(problem) => (None, Some(problem)),
        };
        if let Some(problem) = problem {
            let level = if record.is_some() { "warning" } else { "error" };
            eprintln!("{}", printable(&format!("{level}: {name}, line {line}: {problem}")));
        }
        match record {
            Some(record) if output.json => output.object(&record.fields)?,
            Some(record) if in_full => show(&record, arguments.boards, output)?,
            Some(record) => {
                output.lines([Line::plain(format!("{total:>4}. {}", summary(&record)))])?
            }
            None => refused += 1,
        }
    }
    let records = counted(total, "record");
    match (total, refused) {
        (0, _) => Err(bad_input(format!("{name} holds no record; {}", record::EXAMPLE))),
        _ if arguments.record > Some(total) => {
            Err(bad_input(format!("{name} holds only {records}")))
        }
        (_, 0) => Ok(()),
        _ => Err(bad_input(format!("{refused} of {records} could not be replayed"))),
    }
}

fn summary(record: &Record) -> String {
    let moves = counted(record.played.turns().len() as u64, "move");
    format!("{}, {moves}: {}", record.played.game(), record.result())
}

fn show(record: &Record, every_board: bool, output: Output) -> io::Result<()> {
    let (game, turns) = (record.played.game(), record.played.turns());
    let board = |position, last_move| {
        let view = View { seat: Seat::First, last_move, show_moves: false, look: output.look };
        let picture = picture::draw(game, &position, view);
        output.lines([Line::default()].into_iter().chain(picture).chain([Line::default()]))
    };
    if every_board || turns.is_empty() {
        board(game.start(), None)?;
    }
    for (number, turn) in (1..).zip(turns) {
        let deed = game.narrate(&turn.before, turn.chosen);
        output.lines([Line::plain(format!("{number:>3}. {} {deed}", record.name(turn.mover)))])?;
        if every_board || number == turns.len() {
            board(game.play(&turn.before, turn.chosen), Some((turn.mover, turn.chosen)))?;
        }
    }
    output.lines([Line::of(summary(record), Ink::Strong)])
}
