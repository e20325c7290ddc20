//! Tests of the real binary. They share one executable, which keeps linking short.

mod rules;
mod support;
