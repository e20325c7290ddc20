use std::sync::Arc;

use super::{Machine, Memory};
use crate::agents::{Agent, Decision};
use crate::{AnyPosition, Move, Random};

/// A machine as an agent. It draws as always and learns nothing. Its clones share the cups.
#[derive(Clone, Debug)]
pub struct Frozen(Arc<Machine>);

impl Frozen {
    /// Stops a machine's learning.
    pub fn new(machine: Machine) -> Frozen {
        Frozen(Arc::new(machine))
    }

    fn decision(&self, position: &AnyPosition, chosen: Move) -> Decision {
        let value = match &self.0.memory {
            Memory::Positions(_) => None,
            Memory::Patterns(cups) => Some(cups.expected_margin(&self.0.game, position, chosen)),
        };
        Decision { value, depth: value.is_some().into(), ..Decision::of(chosen) }
    }
}

impl Agent for Frozen {
    fn decide(&mut self, position: &AnyPosition, random: &mut Random) -> Option<Decision> {
        self.0.draw_at(position, 0, random).map(|draw| self.decision(position, draw.chosen))
    }

    /// The moves by their share of the draw, largest first.
    fn analyse(&mut self, position: &AnyPosition, _: &mut Random) -> Vec<Decision> {
        self.0
            .choices(position)
            .iter()
            .map(|choice| self.decision(position, choice.chosen))
            .collect()
    }
}
