//! The client library of cupmachine, and its terminal interfaces.

pub mod coach;
pub mod picture;
pub mod text;
