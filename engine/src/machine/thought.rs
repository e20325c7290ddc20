use super::Draw;
use crate::Move;
use crate::agents::Cancel;

/// A ceiling on the look-ahead of one move. Only `thinker` looks ahead; the other rules ignore it.
#[derive(Clone, Debug)]
pub struct Effort {
    /// About how many positions it may visit. It visits fewer while it is young, and always looks
    /// at each of its own moves.
    pub positions: u64,
    /// Ends the look-ahead early, from another thread.
    pub cancel: Cancel,
}

impl Effort {
    /// No more than about this many positions.
    pub fn at_most(positions: u64) -> Effort {
        Effort { positions, cancel: Cancel::default() }
    }
}

/// As far as the machine's age allows.
impl Default for Effort {
    fn default() -> Effort {
        Effort::at_most(u64::MAX)
    }
}

/// A move that the machine drew, and what it saw on the way.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Thought {
    /// The ball and its cup.
    pub draw: Draw,
    /// As [`Choice::value`](super::Choice::value).
    pub value: Option<f64>,
    /// As [`Choice::proven`](super::Choice::proven).
    pub proven: bool,
    /// The play that it foresees, starting with its move.
    pub line: Vec<Move>,
    /// How many moves ahead it looked.
    pub depth: u32,
    /// How many positions its look-ahead visited.
    pub positions: u64,
}

impl Thought {
    /// A draw with no look-ahead behind it.
    pub(super) fn of(draw: Draw) -> Thought {
        let line = vec![draw.chosen];
        Thought { draw, value: None, proven: false, line, depth: 0, positions: 0 }
    }
}
