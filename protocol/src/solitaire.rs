//! The coach and the best results of a game with one seat.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Record, TableId};

/// What the coach says about one version of a table.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Advice {
    pub table: TableId,
    pub version: u32,
    /// One of [`verdict`].
    pub verdict: String,
    /// If it was asked for and the game is winnable: a move after which that is still so.
    pub hint: Option<String>,
    /// If the game is lost: one of [`proof`].
    pub proof: Option<String>,
    /// With a proof by pagoda: the weights of holes 1 to 33. No jump raises their total under the
    /// pegs, and it is already below the goal's.
    pub weights: Vec<i8>,
    /// If the game is lost: after how many moves it could last be won.
    pub back_to: Option<u32>,
    /// Not even the start can be won. A lost game with neither this nor `back_to` needs more thought.
    pub never_winnable: bool,
}

/// What the coach can say of a position.
pub mod verdict {
    pub const WINNABLE: &str = "winnable";
    pub const LOST: &str = "lost";
    /// It does not know yet, and goes on when asked again.
    pub const THINKING: &str = "thinking";
}

/// How the coach knows that a position is lost.
pub mod proof {
    /// The goal is in another position class.
    pub const CLASS: &str = "class";
    pub const PAGODA: &str = "pagoda";
    /// There is no short proof, but every way was tried.
    pub const SEARCH: &str = "search";
}

/// One player's best attempt in a room, played to its end. Its record says whether it was helped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct BestResult {
    /// How many pieces were left.
    pub pegs: u32,
    /// How many moves it took, where jumps in a row by one peg are one move.
    pub moves: u32,
    pub record: Record,
}
