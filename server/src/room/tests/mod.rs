//! A room on virtual time, over a real store.

mod class;
mod clocks;
mod harness;
mod invitations;
mod leaving;
mod offers;
mod own;
mod pace;
mod pairing;
mod slow;
mod thinking;
mod tournaments;
mod watching;
