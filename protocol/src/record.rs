use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{RatingChange, TableId, TimeControl, VisitorId};

/// A finished game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Record {
    /// The id that its table had.
    pub id: TableId,
    /// Its place among the room's games in the order they finished, from 1.
    pub number: u64,
    pub game: String,
    /// Names, by seat.
    pub players: Vec<String>,
    /// By seat, where the player is a visitor.
    pub visitors: Vec<Option<VisitorId>>,
    pub moves: Vec<String>,
    /// The seat of each move.
    pub movers: Vec<u8>,
    /// The last position.
    pub position: String,
    /// In peg solitaire, the holes still filled.
    pub left: Option<Vec<u8>>,
    pub score: [i32; 2],
    pub winner: Option<u8>,
    /// One of [`ending`].
    pub ending: String,
    /// The number of the lesson that it gave.
    pub lesson: Option<u64>,
    /// Why it gave none: one of [`no_lesson`].
    pub no_lesson: Option<String>,
    pub rated: bool,
    pub assisted: bool,
    pub match_id: Option<u64>,
    /// Milliseconds since 1970, UTC.
    pub finished_at_ms: u64,
}

/// What a [`Record`] does not say of a finished game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Summary {
    pub clock: Option<TimeControl>,
    /// Time left by seat, as the game ended.
    pub left_ms: [Option<u32>; 2],
    /// By seat, once a rated game is stored.
    pub ratings: Vec<RatingChange>,
    /// Two people played it on one screen.
    pub one_screen: bool,
}

/// How a game can end.
pub mod ending {
    /// By the rules.
    pub const PLAYED: &str = "played";
    pub const RESIGNED: &str = "resigned";
    pub const TIMEOUT: &str = "timeout";
    /// A visitor stayed away past the grace period.
    pub const ABANDONED: &str = "abandoned";
    /// A draw by agreement.
    pub const AGREED: &str = "agreed";
    /// Cut short with no result, as when it is aborted, or nobody watches an exhibition.
    pub const STOPPED: &str = "stopped";
    /// In a tournament, by an illegal move.
    pub const ILLEGAL: &str = "illegal";
}

/// Why a game teaches nothing.
pub mod no_lesson {
    /// The machine has no seat in it.
    pub const NO_MACHINE: &str = "no_machine";
    /// It is a match that the host did not order.
    pub const NOT_HOST: &str = "not_host";
    /// The visitor has given all the lessons that it may this hour.
    pub const BUDGET: &str = "budget";
    /// The visitor left without making a move.
    pub const NEVER_MOVED: &str = "never_moved";
    /// It was not played out, and no stand-in can do so.
    pub const UNFINISHED: &str = "unfinished";
    /// Not yet: a stand-in is playing it out.
    pub const PENDING: &str = "pending";
    /// The host had turned learning off.
    pub const FROZEN: &str = "frozen";
    /// The host has since reset or rewound the machine, or undone a visitor's lessons.
    pub const UNDONE: &str = "undone";
    /// The machine has too many lessons still to practise.
    pub const BUSY: &str = "busy";
    /// It is a game of a tournament.
    pub const TOURNAMENT: &str = "tournament";
}
