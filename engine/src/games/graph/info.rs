use super::{GraphGame, Token};
use crate::info::Module;
use crate::machine::Rule;
use crate::machine::patterns::Patterns;
use crate::machine::thinker::Features;
use crate::search::Heuristic;
use crate::training::Seating;
use crate::tuned::{Engine, General, Tuned};
use crate::{Effect, Game, GameInfo, Move};

impl GameInfo for GraphGame {
    fn title(&self) -> String {
        self.label()
    }

    fn has_points(&self) -> bool {
        false
    }

    fn default_rule(&self) -> Rule {
        Rule::classic()
    }

    fn default_seating(&self) -> Seating {
        Seating::Alternate
    }

    fn default_examiner(&self) -> &'static str {
        "perfect"
    }

    fn count(&self, _position: &Token) -> Option<u16> {
        None
    }

    fn pieces(&self, _position: &Token) -> u32 {
        1
    }

    fn effects(&self, _position: &Token, _chosen: Move) -> Vec<Effect> {
        Vec::new()
    }
}

impl Module for GraphGame {
    fn room_rule(&self) -> Rule {
        self.default_rule()
    }

    fn patterns(&self) -> Option<&dyn Patterns<Token>> {
        None
    }

    fn contains(&self, other: &GraphGame) -> bool {
        self == other
    }
}

impl Heuristic for GraphGame {
    fn estimate(&self, _position: &Token) -> i32 {
        0
    }

    fn key(&self, position: &Token) -> [u64; 2] {
        [position.vertex.into(), 0]
    }

    fn stake(&self, _position: &Token) -> i32 {
        1
    }

    fn positions_ahead(&self, _position: &Token) -> f64 {
        self.vertices().len() as f64
    }
}

impl Features for GraphGame {}

impl Tuned for GraphGame {
    fn engine(&self) -> Box<dyn Engine<GraphGame>> {
        Box::new(General)
    }
}
