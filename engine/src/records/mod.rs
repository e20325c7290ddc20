//! Games as files hold them: our JSON, transcripts, PGN, SGF, GGF and WTHOR.
//!
//! Each format is turned into the fields of a JSON record, which [`Record::check`] then plays through.
//!
//! ```
//! use cupmachine_engine::records::RecordFile;
//!
//! let file = RecordFile::new(b"1. E6 F4 2. E3 F6 3. G5 D6 4. E7 F5 5. C5".to_vec(), None);
//! let record = file.entries().next().expect("one game").check()?;
//! assert_eq!(record.result(), "seat 0 won 13 to 0");
//! assert_eq!(record.transcript(), "e6f4e3f6g5d6e7f5c5");
//! # Ok::<(), String>(())
//! ```

mod draft;
mod json;
mod moves;
mod pgn;
mod record;
mod sgf;
mod transcript;
mod wthor;

use serde_json::Value;

pub use moves::split_moves;
pub use record::{EXAMPLE, Record, facts};

use crate::games::Reversi;
use crate::{AnyGame, decode_text};

/// A file of games in any of the formats.
#[derive(Debug)]
pub struct RecordFile {
    contents: Contents,
    game: AnyGame,
}

#[derive(Debug)]
enum Contents {
    Text(String),
    Wthor(Vec<u8>),
}

/// One game of a file, whose moves have yet to be checked.
#[derive(Debug)]
pub struct Entry {
    /// Where it starts, such as `line 3`.
    pub place: String,
    fields: Result<Value, String>,
}

impl Entry {
    /// Plays it through. An error names the cause and the remedy.
    pub fn check(self) -> Result<Record, String> {
        self.fields.and_then(Record::check)
    }
}

impl RecordFile {
    /// `game` is what a transcript or a PGN file is taken to hold if it does not say: Reversi, if `None`.
    pub fn new(bytes: Vec<u8>, game: Option<AnyGame>) -> RecordFile {
        let contents = match wthor::is_wthor(&bytes) {
            true => Contents::Wthor(bytes),
            false => Contents::Text(decode_text(&bytes)),
        };
        RecordFile { contents, game: game.unwrap_or(AnyGame::Reversi(Reversi::STANDARD)) }
    }

    /// Its games in order. One that cannot be read does not hide the others.
    pub fn entries(&self) -> Box<dyn Iterator<Item = Entry> + '_> {
        let text = match &self.contents {
            Contents::Wthor(bytes) => {
                return placed("game", (1..).zip(wthor::games(bytes).map(Ok)));
            }
            Contents::Text(text) => text,
        };
        let opening = past_remarks(text);
        if sgf::opens(opening) {
            placed("line", sgf::games(text))
        } else if pgn::opens(opening) {
            placed("line", pgn::games(text, &self.game))
        } else if opening.starts_with(['{', '[']) || text.contains("\n{") {
            placed("line", json::values(text))
        } else {
            placed("line", transcript::games(text, &self.game))
        }
    }
}

fn placed<'a>(
    unit: &'static str,
    games: impl Iterator<Item = (usize, Result<Value, String>)> + 'a,
) -> Box<dyn Iterator<Item = Entry> + 'a> {
    Box::new(games.map(move |(number, fields)| Entry { place: format!("{unit} {number}"), fields }))
}

/// `text` from its first line that is not empty, a comment or a Markdown fence.
fn past_remarks(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || "\u{feff}\u{1a}".contains(c));
        if !["#", "%", "//", "```"].iter().any(|remark| text.starts_with(remark)) {
            return text;
        }
        text = text.split_once('\n').map_or("", |(_, after)| after);
    }
}
