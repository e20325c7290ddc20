//! Tests of the games, the agents and the search tools. One executable keeps linking short.

mod agents;
mod conformance;
mod mcts;
mod reference;
mod rules;
mod search;
mod support;
mod tuned;
