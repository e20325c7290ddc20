//! A room on virtual time, over a real store.

mod clocks;
mod leaving;
mod offers;
mod pace;
mod pairing;
mod stage;
mod tournaments;
mod watching;
