//! How long a program has for a move.

use std::time::Duration;

use cupmachine_engine::agents::Question;

/// The time for a move where no clock or limit gives one.
pub const USUAL_TIME: Duration = Duration::from_secs(10);
/// A clock for the whole game is spread as if this many moves were still to come.
const MOVES_TO_COME: u32 = 20;
/// A server's clock also counts the way there and back.
const NETWORK: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Time {
    /// After this the answer is late.
    pub limit: Duration,
    /// What a program should spend if it cannot be left to manage a clock.
    pub share: Duration,
}

impl Time {
    /// `most` is the user's limit for any one move.
    pub fn of(question: Question<'_>, most: Option<Duration>) -> Time {
        let limit = most.into_iter().chain(question.time_left).min().unwrap_or(USUAL_TIME);
        let share = match (question.time_left, question.increment) {
            (Some(left), Some(increment)) => (left / MOVES_TO_COME + increment).min(left / 2),
            (Some(left), None) => left - NETWORK.min(left / 2),
            (None, _) => limit,
        };
        Time { limit, share: share.min(limit) }
    }
}
