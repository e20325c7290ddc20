//! The parts of a room. Each keeps its state private.
//!
//! A part may touch what its methods are handed, and nothing else: a [`Context`](super::context::Context),
//! and sometimes the tables. It learns what the others did from the facts that its `on` is told.

pub mod chat;
pub mod coach;
pub mod commentary;
pub mod hosting;
pub mod loans;
pub mod matches;
pub mod members;
pub mod pairing;
pub mod results;
pub mod roll;
pub mod tables;
pub mod teaching;
pub mod tournament;
pub mod tv;
