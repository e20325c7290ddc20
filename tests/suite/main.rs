//! Tests of the real binary. They share one executable, which keeps linking short.

mod arena;
mod laboratory;
mod pegs;
mod replay;
mod rules;
mod search;
mod support;
