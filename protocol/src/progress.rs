//! How far a machine has come, what a game taught it, and why it moves as it does.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A machine's place on the ladder `easy`, `medium`, `hard`, `best`, from games that teach nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Level {
    /// The lesson after which this was true.
    pub lesson: u64,
    /// How many of the four it scores at least half against.
    pub rungs: u8,
    /// On a scale where those four stand for 1000, 1400, 1800 and 2200. A game for one has none.
    pub rating: Option<f64>,
    /// In English: `beats Medium, not yet Hard`.
    pub words: String,
    pub record: Vec<TestResult>,
}

impl Level {
    /// Whether a machine that has had this many lessons is due for another test.
    pub fn is_outgrown(&self, lessons: u64) -> bool {
        lessons > self.lesson.saturating_add(self.lesson / 3)
    }
}

/// The machine's test games against one agent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct TestResult {
    /// An agent's spec, or `nobody` in a game for one, where a win is a solution.
    pub against: String,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

/// The latest level of a room's machine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RoomLevel {
    pub room: String,
    pub level: Level,
}

/// A move of one lesson about which the machine now thinks otherwise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Insight {
    /// How many moves of the game came before it.
    pub moves_before: u32,
    /// The position that it answered.
    pub position: String,
    pub seat: u8,
    /// The move that was played, as the machine saw it before the lesson.
    pub before: Opinion,
    /// The same move, as it sees it now.
    pub after: Opinion,
    /// The move that it likes best now, which may be the same.
    pub preferred: Opinion,
}

/// What the machine thinks of a move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Opinion {
    #[serde(rename = "move")]
    pub chosen: String,
    /// The chance that it plays it.
    pub share: f64,
    /// As in a [`Choice`](crate::Choice).
    pub value: Option<f64>,
    /// The value follows from the rules, and is no estimate.
    pub proven: bool,
}

/// What lies behind one [`Choice`](crate::Choice).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Reasons {
    /// Its value follows from the rules, and is no estimate.
    pub proven: bool,
    /// The play that the machine foresees, starting with the move.
    pub line: Vec<String>,
    /// The position after the move.
    pub position: String,
    /// For each of its patterns, the cells of that position: squares (`f3`), holes (`17`),
    /// pits after their seat (`0:3`), or boxes by their upper left dot (`a1`).
    pub cells: Vec<Vec<String>>,
}
