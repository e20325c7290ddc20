//! Tests of the games, the agents and the search tools. One executable keeps linking short.

mod agents;
mod conformance;
mod graphs;
mod mcts;
mod records;
mod reference;
mod rules;
mod rules_files;
mod search;
mod support;
mod trees;
mod tuned;
