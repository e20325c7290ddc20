//! The coach of peg solitaire, as a player sees it. Nothing here prints: it all returns lines.

mod ask;
mod commentary;
mod practice;
mod redo;
mod views;
mod words;

pub use ask::Ask;
pub use commentary::Commentary;
pub use practice::Practice;
pub use redo::Redo;
pub use views::{classes, mobility};
pub use words::{hint_line, proof_lines};
