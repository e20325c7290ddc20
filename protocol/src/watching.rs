//! What spectators are told: evaluations, remarks, running scores, and how rooms' machines compare.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Entrant, Ply, Table, TableId};

/// What a bot tells the spectators about its move. Its opponent is never told.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Comment {
    /// The margin that the mover expects.
    pub value: Option<f64>,
    /// The play that it expects, starting with its move. It is cut at the first illegal move.
    #[serde(default)]
    pub line: Vec<String>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// Plain text, of which 280 characters are kept.
    pub remark: Option<String>,
}

/// One view of one move: its mover's, or the server's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Annotation {
    /// How many moves came before that move.
    pub ply: u32,
    /// The mover, if the view is its own. Absent for the server's.
    pub seat: Option<u8>,
    /// The margin that seat 0 can expect after the move.
    pub value: Option<f64>,
    /// The value is proven, and is no estimate.
    pub exact: bool,
    pub depth: u32,
    pub nodes: u64,
    /// The play that is expected after the move.
    pub line: Vec<String>,
    /// The seat of each move of that line.
    pub movers: Vec<u8>,
    pub remark: Option<String>,
    /// The server's choice, if it is better than the move.
    pub better: Option<MoveValue>,
    /// `??` if the move provably spoilt a win or a draw, or `?` if it seems to have.
    pub mark: Option<String>,
}

/// What a legal move is worth.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct MoveValue {
    #[serde(rename = "move")]
    pub chosen: String,
    /// The margin that seat 0 can expect after it.
    pub value: Option<f64>,
    /// The value is proven, and is no estimate.
    pub exact: bool,
    /// The play that is expected after it.
    pub line: Vec<String>,
    /// The seat of each move of that line.
    pub movers: Vec<u8>,
}

/// Some moves of a game, which need not have been played on this server.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Played {
    /// Its spec.
    pub game: String,
    /// The position at which play began, if that is not the game's own start.
    pub start: Option<String>,
    pub moves: Vec<String>,
}

/// One game of a file, and the same in each format that the server writes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ReadRecord {
    pub played: Played,
    /// By seat, where the file names them.
    pub players: Vec<Option<String>>,
    pub winner: Option<u8>,
    /// Absent if the game is unfinished.
    pub ending: Option<String>,
    pub json: String,
    pub transcript: String,
    pub pgn: String,
}

/// A game in progress, with all that came before. The events that follow it start from here.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct LiveGame {
    pub table: Table,
    /// One for each of its moves.
    pub plies: Vec<Ply>,
    pub annotations: Vec<Annotation>,
}

/// The running score of a match, or of the room's exhibition.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Series {
    /// The match. Absent for the exhibition.
    pub id: Option<u64>,
    /// In the order that they were named, whichever seats they have now.
    pub players: Vec<String>,
    /// How many games were ordered. Absent for the exhibition.
    pub games: Option<u32>,
    pub pace_ms: u32,
    /// Another game may yet start.
    pub running: bool,
    /// By player.
    pub wins: [u32; 2],
    /// Games that nobody won.
    pub draws: u32,
    /// The first player's share of the points, from 0 to 1.
    pub score: f64,
    /// The ends of a 95% interval for that share.
    pub ci95: [f64; 2],
    /// Its last 20 games, oldest first.
    pub recent: Vec<SeriesGame>,
}

impl Series {
    /// How many of its games have finished.
    pub fn finished(&self) -> u32 {
        self.wins[0].saturating_add(self.wins[1]).saturating_add(self.draws)
    }
}

/// A finished game of a series.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SeriesGame {
    pub id: TableId,
    /// Which of the series' players won.
    pub winner: Option<u8>,
}

/// The listed rooms' machines of one game, ranked by their games against each other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct League {
    /// Best first. Each is named after its room.
    pub entrants: Vec<Entrant>,
    /// How many lessons each has had, in the same order.
    pub lessons: Vec<u64>,
    pub games_finished: u32,
    pub games_planned: u32,
    /// How long the server thinks for its leagues in each minute, at most.
    pub budget_ms: u32,
}
