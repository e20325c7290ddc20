//! The tests that span the layers.

mod layers;
mod simulation;
