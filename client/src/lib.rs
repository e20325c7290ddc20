//! The client library of cupmachine, and its terminal interfaces.

pub mod picture;
pub mod text;
