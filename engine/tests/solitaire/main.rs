//! Tests of peg solitaire: its rules, solver, counts and coach.

mod agents;
mod coach;
mod proofs;
mod rules;
mod solver;
mod support;
