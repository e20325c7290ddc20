use std::time::Duration;

use crate::game::quoted;
use crate::{AnyPosition, Move, MoveError, Playthrough, Seat};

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
    /// What the clock gains after each move, if it is for the whole game and not for one move.
    pub increment: Option<Duration>,
    /// The game measures a learner, which should play its best and learn nothing.
    pub is_test: bool,
}

impl Question<'_> {
    /// A position with no history and no clock.
    pub fn new(position: &AnyPosition) -> Question<'_> {
        Question { position, moves: None, time_left: None, increment: None, is_test: false }
    }
}

/// The end of a game, as one seat is told of it.
#[derive(Clone, Copy, Debug)]
pub struct GameOver<'a> {
    /// The moves. After a forfeit they stop short of the end.
    pub played: &'a Playthrough,
    /// The seat that is told.
    pub seat: Seat,
    /// `None` for a draw, or for a lone player who failed.
    pub winner: Option<Seat>,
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
