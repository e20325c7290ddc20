use std::time::Duration;

use crate::game::quoted;
use crate::{AnyPosition, Move, MoveError};

/// A turn in an unfinished game, with all that a referee knows of it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Question<'a> {
    /// The position to move in.
    pub position: &'a AnyPosition,
    /// The moves that led to it from the start, if they are known.
    pub moves: Option<&'a [Move]>,
    /// What the mover's clock shows, if there is one.
    pub time_left: Option<Duration>,
}

impl Question<'_> {
    /// A position with no history and no clock.
    pub fn new(position: &AnyPosition) -> Question<'_> {
        Question { position, moves: None, time_left: None }
    }
}

/// Why an agent gave no move. Its text follows the agent's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Forfeit {
    /// It ran out of time.
    #[error("gave no answer within {time:?}{}", passed_over(last_line.as_deref()))]
    Late {
        /// The time that it had.
        time: Duration,
        /// The last thing that it said instead.
        last_line: Option<String>,
    },
    /// It named no legal move.
    #[error("answered illegally: {cause}")]
    Illegal {
        /// What it named.
        answer: String,
        /// What is wrong with that.
        cause: MoveError,
    },
    /// It broke down, in the way described.
    #[error("{0}")]
    Failed(String),
}

fn passed_over(line: Option<&str>) -> String {
    line.map(|line| format!("; its last line, {}, is not one", quoted(line))).unwrap_or_default()
}
