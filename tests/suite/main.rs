//! Tests of the real binary. They share one executable, which keeps linking short.

mod arena;
mod bad_input;
mod crashes;
mod hosting;
mod laboratory;
mod learning;
mod pairings;
mod pegs;
mod pegs_rooms;
mod protocol_doc;
mod replay;
mod resuming;
mod rules;
mod search;
mod serving;
mod support;
mod two_friends;
