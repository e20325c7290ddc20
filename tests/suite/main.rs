//! Tests of the real binary. They share one executable, which keeps linking short.

mod arena;
mod pegs;
mod replay;
mod laboratory;
mod rules;
mod search;
mod support;
