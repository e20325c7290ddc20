//! The coach of peg solitaire, as a player sees it. Nothing here prints: it all returns lines.

mod ask;
mod coaching;
mod commentary;
mod practice;
mod redo;
mod views;
mod words;

pub(crate) use ask::Ask;
pub(crate) use coaching::{Coaching, Response};
use commentary::Commentary;
pub use practice::Practice;
use redo::Redo;
pub use views::{classes, mobility};
pub(crate) use words::attempt_in_words;
use words::hint_line;
pub use words::proof_lines;
