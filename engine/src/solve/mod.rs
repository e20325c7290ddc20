//! Exact answers: the value of a position under perfect play.

mod exact;
mod graph;

pub use exact::{Solution, Unsolved, solve};
pub use graph::GameGraph;
