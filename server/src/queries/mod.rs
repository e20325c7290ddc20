//! Answers that need no seat in a room, the same for a socket and for HTTP.

pub mod agenda;
pub mod front_pages;
pub mod games;
pub mod join_codes;
pub mod league;
pub mod lessons_csv;
pub mod listings;
pub mod public_rooms;
pub mod records;
pub mod reviews;
pub mod standings_csv;
pub mod tournaments;
