use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{TableId, VisitorId};

/// A room's machine, without its cups.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct MachineSummary {
    pub rule: String,
    /// Lessons so far: `wins + draws + losses`.
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// How many of the games were against itself. Those count as its first seat fared.
    pub self_play: u64,
    /// Lessons that it had had before, if the room was started from a file.
    pub inherited: u64,
    /// The cups, of positions or of patterns, that lessons have touched.
    pub cup_count: u32,
    pub max_cups: u32,
    /// It has no room for another cup, so it plays new positions at random.
    pub full: bool,
    /// In a large game, the latest that was measured. There is none for a room's first moments.
    pub strength: Option<Strength>,
    /// For each seat that the room gives it, where the game is small enough to tell at once.
    pub seats: Vec<SeatStrength>,
}

/// What a machine keeps a cup for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CupKind {
    /// Each position that it has met. Its cups can be listed, and a lesson names those it changed.
    #[default]
    Positions,
    /// Each small pattern of the board. It is shown by its choices in a position.
    Patterns,
    /// A kind from a later release.
    #[serde(other)]
    Unknown,
}

/// How well a machine plays, whoever happens to visit it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Strength {
    /// The lesson after which this was true.
    pub lesson: u64,
    /// From 0 to 1. If `exact`, its chance of doing as well as perfect play; else the mean of `scores`.
    pub value: f64,
    pub exact: bool,
    pub scores: Vec<Score>,
}

/// The machine's score against a fixed agent, with a draw as half a win.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Score {
    /// An agent's spec, or `nobody` in a game for one.
    pub against: String,
    pub score: f64,
}

/// A point in a machine's life, with its results up to then.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Milestone {
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// Missing where lessons came faster than it could be measured.
    pub strength: Option<Strength>,
}

/// A visitor who played or ordered some of the lessons.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Trainer {
    pub visitor: VisitorId,
    pub name: String,
    pub lessons: u64,
}

/// One legal move as the machine sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Choice {
    /// On the board as it lies.
    #[serde(rename = "move")]
    pub chosen: String,
    /// The chance that the machine plays it.
    pub share: f64,
    pub balls: u32,
    /// With pattern cups, the final margin that it expects: from -1 to 1 in a game without points,
    /// and in a game for one 1 if solved, else minus the pieces left.
    pub value: Option<f64>,
    /// With pattern cups, those that most set this move apart, heaviest first.
    pub patterns: Vec<Weight>,
}

/// A pattern on the board that a move leads to, and the points that it counts for the move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Weight {
    pub pattern: String,
    pub points: f64,
}

/// How the machine does from one seat against a perfect player.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SeatStrength {
    pub seat: u8,
    pub win_chance: f64,
    /// False if nobody could win from this seat.
    pub can_win: bool,
}

/// The cup of one position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Cup {
    pub position: String,
    pub balls: Vec<Balls>,
}

/// The balls of one colour in a cup.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Balls {
    #[serde(rename = "move")]
    pub chosen: String,
    pub count: u32,
}

/// A draw. The ball stays in the cup.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct BallDrawn {
    pub cup: Cup,
    /// The ball's move as the cup knows it, which may show the board turned.
    pub ball: String,
}

/// What one game taught.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Lesson {
    /// From 1, in the order they were learned.
    pub number: u64,
    /// The game that it came from.
    pub table: TableId,
    /// The moves that a stand-in and the machine added to play the game out.
    pub stand_in: Vec<String>,
    /// Empty with pattern cups, of which a lesson changes thousands.
    pub changes: Vec<CupChange>,
    /// The machine afterwards.
    pub machine: MachineSummary,
}

/// The reward or punishment of one drawn ball.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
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
