use super::jumper::Jumper;
use super::{Holes, Pegs};
use crate::agents::{Agent, Limits, Rung, Searching, seat};
use crate::info::Module;
use crate::machine::Rule;
use crate::machine::patterns::Patterns;
use crate::training::Seating;
use crate::tuned::{Engine, General, Tuned};
use crate::{Effect, GameInfo, Move};

/// Up to this many, as in `pegs:cross`, position cups find the solution in a few hundred attempts.
const FEW_PEGS: usize = 9;

impl GameInfo for Pegs {
    fn title(&self) -> String {
        "Peg solitaire".to_owned()
    }

    fn has_points(&self) -> bool {
        false
    }

    fn default_rule(&self) -> Rule {
        Rule::classic()
    }

    fn default_seating(&self) -> Seating {
        Seating::First
    }

    fn default_examiner(&self) -> &'static str {
        "greedy"
    }

    fn count(&self, _position: &Holes) -> Option<u16> {
        None
    }

    fn pieces(&self, position: &Holes) -> u32 {
        position.len() as u32
    }

    fn effects(&self, _position: &Holes, _chosen: Move) -> Vec<Effect> {
        vec![Effect::Took(1)]
    }
}

impl Module for Pegs {
    fn room_rule(&self) -> Rule {
        if self.start.len() <= FEW_PEGS { Rule::classic() } else { Rule::thinker() }
    }

    fn patterns(&self) -> Option<&dyn Patterns<Holes>> {
        None
    }

    fn contains(&self, other: &Pegs) -> bool {
        self == other
    }
}

impl Tuned for Pegs {
    fn engine(&self) -> Box<dyn Engine<Pegs>> {
        Box::new(General)
    }

    fn specialist(&self, rung: Option<Rung>, limits: &Limits) -> Option<Box<dyn Agent>> {
        let jumper = match rung {
            Some(rung) => Jumper::on_ladder(self, limits.clone(), rung.budget, rung.slip),
            None => Jumper::perfect(self, limits.clone()),
        };
        Some(seat(self, Searching(jumper)))
    }
}
