//! What happens in a room, in words, for every terminal interface.

mod choices;
mod clocks;
mod commentary;
mod cups;
mod games;
mod history;
mod insight;
mod level;
mod machine;
mod offers;
mod standings;
mod visitors;

use cupmachine_engine::AnyGame;

pub(crate) use clocks::clock_reading;
pub use clocks::{clock_in_words, parse_clock, time_in_words};
pub(crate) use commentary::{interval, running_score};
pub(crate) use cups::balls_of;
pub(crate) use history::height_of;
pub use offers::offered_terms;
pub(crate) use offers::{
    begun_elsewhere, challenge_with_terms, declined, note_changes, own_offer, parting_words,
};
pub(crate) use standings::tournament_heading;
pub use standings::{league, rules_in_words, standings};
pub(crate) use visitors::{
    SEAT_LOST, challenge_in_words, chat_line, missed_moves, nobody_else, terms_in_words,
    waiting_for, whisper_line, why_closed,
};

use crate::text::Look;

/// Puts one room's game into words, for a player or a spectator.
#[derive(Clone, Debug)]
pub struct Narrator {
    /// The room's game.
    pub game: AnyGame,
    /// What the terminal can show.
    pub look: Look,
    /// The seat that is called "you".
    pub seat: Option<u8>,
}

/// `1, 2 or 5`.
pub(crate) fn one_of(choices: &[String]) -> String {
    match choices.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => choices.concat(),
    }
}

/// A message from the server, with the capital and the full stop of a sentence.
pub(crate) fn sentence(message: &str) -> String {
    let mut letters = message.chars();
    let first: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
    format!("{first}{}.", letters.as_str().trim_end_matches('.'))
}
