//! Exact answers: the value of a position under perfect play.

mod graph;

pub use graph::GameGraph;
