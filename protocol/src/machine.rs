use serde::{Deserialize, Serialize};

use crate::TableId;

/// A room's machine, without its cups.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MachineSummary {
    pub rule: String,
    /// Lessons so far: `wins + draws + losses`.
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// How many of the games were against itself. Those count as its first seat fared.
    pub self_play: u64,
    pub cup_count: u32,
    /// For each seat that the room gives it, where the game is small enough to tell exactly.
    pub strength: Vec<SeatStrength>,
}

/// How the machine does from one seat against a perfect player.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeatStrength {
    pub seat: u8,
    pub win_chance: f64,
    /// False if nobody could win from this seat.
    pub can_win: bool,
}

/// The cup of one position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cup {
    pub position: String,
    pub balls: Vec<Balls>,
}

/// The balls of one colour in a cup.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Balls {
    #[serde(rename = "move")]
    pub chosen: String,
    pub count: u32,
}

/// A draw. The ball stays in the cup.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BallDrawn {
    pub cup: Cup,
    /// The ball's move as the cup knows it, which may show the board turned.
    pub ball: String,
}

/// What one game taught.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lesson {
    /// From 1, in the order they were learned.
    pub number: u64,
    /// The game that it came from.
    pub table: TableId,
    /// The moves that a stand-in and the machine added to play the game out.
    pub stand_in: Vec<String>,
    pub changes: Vec<CupChange>,
    /// The machine afterwards.
    pub machine: MachineSummary,
}

/// The reward or punishment of one drawn ball.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CupChange {
    /// The cup afterwards.
    pub cup: Cup,
    pub ball: String,
    /// Negative when balls were taken away.
    pub added: i32,
    /// The cup was empty, and was filled again first.
    pub refilled: bool,
    /// The cup passed its capacity, and every colour was halved.
    pub halved: bool,
}
