//! Each game, with all that is known about it. Parse an [`AnyGame`](crate::AnyGame) to get one.

mod board;
mod counting;
pub(crate) mod dots;
mod graph;
mod notation;
pub(crate) mod pegs;
mod problem;
pub(crate) mod reversi;
mod sowing;
pub(crate) mod written;

pub use board::{BoardGame, Look, Piece, Pieces, Route, Square};
pub use counting::{Count, Inverted, Sticks};
pub use dots::{Boxes, Dots};
pub use graph::{GraphGame, Token};
pub use pegs::{Hole, Holes, Jump, Pegs};
pub use problem::{Problem, RulesError};
pub use reversi::{Discs, Reversi};
pub use sowing::{Beans, Bohnenspiel, Kalah, Pits};
