//! A room on virtual time, over a real store.

mod clocks;
mod harness;
mod leaving;
mod offers;
mod pace;
mod pairing;
mod thinking;
mod tournaments;
mod watching;
