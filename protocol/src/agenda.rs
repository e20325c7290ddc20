use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Invitation, TableId, TimeControl};

/// What waits for a visitor in all the server's rooms.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Agenda {
    /// Those in which it is to move come first, and of those the most urgent.
    pub games: Vec<GameInProgress>,
    /// The stored offers that it has made, and those made to it.
    pub offers: Vec<Invitation>,
}

/// One seat of the visitor's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct GameInProgress {
    pub room: String,
    /// A spec or, for a game from a file, `file:` and the game's name.
    pub game: String,
    pub table: TableId,
    pub seat: u8,
    /// There is none in a game with one seat.
    pub opponent: Option<String>,
    pub your_turn: bool,
    /// How many have been played.
    pub moves: u32,
    pub rated: bool,
    pub clock: Option<TimeControl>,
    /// In a slow game: the time that the mover has left.
    pub left_ms: Option<u32>,
    /// If the visitor has left a game that is not slow: how long it has to come back.
    pub away_ms: Option<u32>,
    /// The two players have not yet been at the table together.
    pub waiting: bool,
}
