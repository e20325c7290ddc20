use crate::text::{Ink, Line};

/// What a player can ask of the coach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ask {
    /// A jump that keeps the game winnable.
    Hint,
    /// The verdict again, with its proof.
    Why,
    /// Takes back one jump.
    Undo,
    /// Plays again the jump last taken back.
    Redo,
    /// Goes back to the last position that could be won.
    Back,
    /// Shows each hole's jumps.
    Mobility,
    /// Shows each hole's colours.
    Classes,
    /// Turns the verdict after each jump off, or on again.
    Coach,
}

const ASKS: [(Ask, &str, &str); 8] = [
    (Ask::Hint, "hint", "a jump that keeps the game winnable"),
    (Ask::Why, "why", "the verdict on this position, with its proof"),
    (Ask::Undo, "undo", "take back a jump"),
    (Ask::Redo, "redo", "play it again"),
    (Ask::Back, "back", "go back to the last position that could be won"),
    (Ask::Mobility, "mobility", "the jumps from each hole"),
    (Ask::Classes, "classes", "the colours of each hole, and the position's class"),
    (Ask::Coach, "coach", "turn the verdict after each jump off or on"),
];

impl Ask {
    /// What `typed` asks for, whatever its letter case, space or leading slash.
    pub fn parse(typed: &str) -> Option<Ask> {
        let word = typed.trim().trim_start_matches('/');
        let word = if word.eq_ignore_ascii_case("takeback") { "undo" } else { word };
        ASKS.iter().find(|(_, name, _)| name.eq_ignore_ascii_case(word)).map(|(ask, ..)| *ask)
    }

    /// One line for each thing that can be asked.
    pub fn help() -> Vec<Line> {
        ASKS.iter().map(|(_, word, meaning)| help_line(word, meaning)).collect()
    }
}

pub(super) fn help_line(word: &str, meaning: &str) -> Line {
    Line::of(format!("  {word:<17}"), Ink::Strong).with(meaning, Ink::Plain)
}
