//! Tests of the real binary. They share one executable, which keeps linking short.

mod pegs;
mod rules;
mod support;
