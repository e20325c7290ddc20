//! What a client that knows no rules can learn about a game.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Cup;

/// One thing that a move did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct MoveEffect {
    /// `took`, `placed`, `added`, `sowed`, `captured`, `turned`, `closed` or `swept`, which have a
    /// count; or `passed`, `skipped` or `moves_again`. Pay no heed to others.
    pub kind: String,
    pub count: Option<u32>,
}

/// A game to be described, by its spec, the text of its file or its room.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct GameQuestion {
    /// A spec or, beside `text`, the options for that file, such as `misere,start=a`.
    #[serde(default)]
    pub game: String,
    /// A rules file, a Graphviz digraph or an adjacency matrix.
    pub text: Option<String>,
    /// A listed room, whose game is meant in place of `game`.
    pub room: Option<String>,
    /// Moves to play from the start.
    #[serde(default)]
    pub moves: Vec<String>,
    /// Also tries for a second to find the result of perfect play.
    #[serde(default)]
    pub solve: bool,
    /// Also tells of each of the moves.
    #[serde(default)]
    pub plies: bool,
    /// The position from which the moves are played, if that is not the game's own start.
    pub start: Option<String>,
    /// Also gives the tree that this agent, `minimax` or `alphabeta`, searches after the moves.
    pub tree: Option<String>,
    /// Also gives the cups of a new machine with this rule, for each seat that needs at most 500.
    pub cups: Option<String>,
}

/// The game, or else what is wrong with its spec or file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GameDescription {
    pub problems: Vec<Problem>,
    pub game: Option<GameFacts>,
    /// After the moves that were asked for.
    pub state: Option<GameState>,
    /// One for each of those moves, if they were asked for.
    pub plies: Vec<Ply>,
    /// In the order that the search meets them.
    pub tree: Vec<TreeNode>,
    pub cups: Vec<PlannedCup>,
}

/// One position of a search's tree.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TreeNode {
    /// The place of the node above.
    pub parent: Option<u32>,
    /// The move from there.
    #[serde(rename = "move")]
    pub chosen: Option<String>,
    pub position: String,
    /// Its mover is the root's, who wants high values.
    pub maximises: bool,
    /// For the root's mover. None if the branch was cut.
    pub value: Option<f64>,
    pub is_estimate: bool,
}

/// A cup that a machine in one seat can need.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct PlannedCup {
    pub seat: u8,
    /// The earliest of the machine's moves, from 1, that can need it.
    pub turn: u32,
    pub cup: Cup,
}

/// Who made a move, from where, and what it did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Ply {
    pub seat: u8,
    /// The position before the move.
    pub before: String,
    pub score_before: [i32; 2],
    pub effects: Vec<MoveEffect>,
}

/// One fault of a spec or a file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Problem {
    /// Counted from 1. Absent if no one line is at fault.
    pub line: Option<u32>,
    /// The cause and the remedy, in English.
    pub message: String,
    /// A name for the cause, for a client that words it itself. The rarest have none.
    pub reason: Option<String>,
    /// What the message mentions, by name.
    pub values: BTreeMap<String, String>,
}

/// What never changes about a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct GameFacts {
    /// What `create_room` takes. For a game from a file, it holds the whole game.
    pub spec: String,
    pub title: String,
    /// In English, or in the words of the file's author.
    pub rules: String,
    pub seats: u8,
    /// Without points, a score only marks the winner.
    pub has_points: bool,
    /// How its machine learns unless told otherwise.
    pub rule: String,
    /// Where that machine sits: `first`, `second` or `alternate`.
    pub machine_seat: String,
    pub board: Option<BoardFacts>,
    pub graph: Option<GraphFacts>,
}

/// How to draw a game from a rules file. Its positions give the squares and the pieces.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct BoardFacts {
    /// The rules file, in its standard spelling.
    pub source: String,
    /// `crosses`, `discs`, `pawns`, `sticks` or `tiles`.
    pub look: String,
    /// Each row lies half a square to the left of the one above.
    pub triangular: bool,
    /// Every move drops a piece down a column.
    pub falls: bool,
    /// By seat: a move also empties each square that these steps, down and right, lead to from its own.
    pub clears: [Vec<[i32; 2]>; 2],
    /// The moves in which a piece goes from the first square to the second. Others change all their squares.
    pub travelling: Vec<String>,
}

/// How to draw the game of a graph.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct GraphFacts {
    pub vertices: Vec<String>,
    /// For each vertex, the places in `vertices` that its arrows lead to.
    pub arrows: Vec<Vec<u32>>,
    /// A move is the name of the vertex it leads to. Otherwise it is the arrow's place, from 1.
    pub names_targets: bool,
    /// Whoever cannot move wins.
    pub misere: bool,
}

/// A position, and what can be said about it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct GameState {
    pub position: String,
    /// Whose turn it is, or would be if the game were not over.
    pub seat: u8,
    /// Empty once the game is over.
    pub legal: Vec<String>,
    pub score: [i32; 2],
    pub winner: Option<u8>,
    /// What the last move did.
    pub effects: Vec<MoveEffect>,
    /// The squares of the pattern that ended the game, such as three in a row.
    pub deciding: Vec<String>,
    /// The margin of `seat` under perfect play, if it was asked for and found in time.
    pub value: Option<i32>,
    /// The moves that keep that value.
    pub best: Vec<String>,
}
