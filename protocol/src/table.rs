use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{BallDrawn, Rating, VisitorId};

/// A table's number in its room, which is also the id of its record.
pub type TableId = u64;

/// A game in progress.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Table {
    pub id: TableId,
    /// Rises with every move and every takeback.
    pub version: u32,
    /// By seat. A one-player game has one.
    pub players: Vec<Player>,
    pub moves: Vec<String>,
    pub position: String,
    pub score: [i32; 2],
    /// Absent once the game is over.
    pub turn: Option<Turn>,
    pub clock: Option<TimeControl>,
    /// Time left by seat. Only visitors are timed.
    pub left_ms: [Option<u32>; 2],
    pub rated: bool,
    /// A move was taken back, or a hint given.
    pub assisted: bool,
    /// Why the machine will learn nothing from it: one of [`no_lesson`](crate::no_lesson).
    pub no_lesson: Option<String>,
    pub offer: Option<Offer>,
    /// The match that it is part of.
    pub match_id: Option<u64>,
    /// It is the room's standing exhibition.
    pub exhibition: bool,
}

impl Table {
    /// Brings the table up to date. False, and no change, unless `moved` is its very next version.
    pub fn apply(&mut self, moved: &Moved) -> bool {
        let is_next = moved.table == self.id && self.version.checked_add(1) == Some(moved.version);
        if is_next {
            self.version = moved.version;
            self.moves.push(moved.chosen.clone());
            self.position.clone_from(&moved.position);
            self.score = moved.score;
            self.turn.clone_from(&moved.turn);
            self.left_ms = moved.left_ms;
            self.offer.take_if(|offer| offer.lapses_on_move_by(moved.seat));
        }
        is_next
    }
}

/// Whoever holds a seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Player {
    /// One of [`player`].
    pub kind: String,
    pub name: String,
    pub visitor: Option<VisitorId>,
    pub rating: Option<Rating>,
    /// While a visitor is away: how long it has to come back.
    pub away_ms: Option<u32>,
}

/// The kinds of player.
pub mod player {
    pub const VISITOR: &str = "visitor";
    pub const AGENT: &str = "agent";
    /// Also the machine's name, and the opponent to ask for to play it.
    pub const MACHINE: &str = "machine";
    /// The opponent to ask for to be paired with another visitor.
    pub const HUMAN: &str = "human";
    /// The opponent to ask for to hold both seats, for two people at one screen.
    pub const LOCAL: &str = "local";
}

/// Who is to move, and how they may.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Turn {
    pub seat: u8,
    pub legal: Vec<String>,
}

/// How much time each visitor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TimeControl {
    /// The same limit for every move.
    EachMove { limit_ms: u32 },
    /// A total for the game, which grows after each move.
    Total { start_ms: u32, increment_ms: u32 },
}

impl TimeControl {
    /// The least time for a move that makes a game slow.
    pub const SLOW_FROM_MS: u32 = 3_600_000;

    /// Whether its players come and go, so that only the clock can lose the game, and never absence.
    pub fn is_slow(self) -> bool {
        matches!(self, TimeControl::EachMove { limit_ms } if limit_ms >= TimeControl::SLOW_FROM_MS)
    }
}

/// What a [`Table`] does not say. A message that has none for its table means that nothing applies.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct TableNote {
    pub table: TableId,
    /// The mover's time is not running.
    pub clock_stopped: bool,
    /// The players have not yet been at the table together. Until then, time and absence do not count.
    pub waiting: bool,
    /// The offer that was turned down since the last move.
    pub refused: Option<Offer>,
    /// The seat that asked for a rated game, when the other did not.
    pub wanted_rated: Option<u8>,
    /// Two people play it on one screen.
    pub one_screen: bool,
}

/// A proposal that waits for the other seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Offer {
    /// One of [`offer`].
    pub kind: String,
    /// Who made it.
    pub seat: u8,
}

impl Offer {
    /// A draw offer stands until the other seat moves. Any move ends a request for a takeback.
    pub fn lapses_on_move_by(&self, seat: u8) -> bool {
        self.kind != offer::DRAW || self.seat != seat
    }
}

/// The kinds of offer.
pub mod offer {
    pub const DRAW: &str = "draw";
    pub const TAKEBACK: &str = "takeback";
}

/// One seat at one table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SeatId {
    pub table: TableId,
    pub seat: u8,
}

/// A seat of the visitor's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Seated {
    pub seat: u8,
    /// This connection is the one that may move from it.
    pub held: bool,
    /// The seek that this game has just answered.
    pub seek: Option<String>,
    pub table: Table,
}

impl Seated {
    /// The seat and its table, by number.
    pub fn id(&self) -> SeatId {
        SeatId { table: self.table.id, seat: self.seat }
    }
}

/// A move, and the table after it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Moved {
    pub table: TableId,
    pub version: u32,
    pub seat: u8,
    #[serde(rename = "move")]
    pub chosen: String,
    /// What it did, in English, to follow the player's name: `took 2 sticks`.
    pub narration: String,
    pub position: String,
    pub score: [i32; 2],
    pub turn: Option<Turn>,
    pub left_ms: [Option<u32>; 2],
    /// If the machine moved: the ball and its cup.
    pub drawn: Option<BallDrawn>,
    /// If a searching agent moved at a table without visitors: what it saw.
    pub thought: Option<Thought>,
}

/// What an agent's search found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Thought {
    /// The margin that the mover expects.
    pub value: Option<f64>,
    pub depth: u32,
    pub nodes: u64,
    /// The play that it expects, starting with its move.
    pub line: Vec<String>,
}
