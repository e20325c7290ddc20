//! Answers that come from the store and not from a room, the same for a socket and for HTTP.

pub mod front_pages;
pub mod join_codes;
pub mod lessons_csv;
pub mod listings;
pub mod past_machines;
pub mod standings_csv;
pub mod tournaments;
