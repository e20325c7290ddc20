use std::sync::Arc;

use super::{Choice, Effort, Machine, Thought};
use crate::agents::{Agent, Decision};
use crate::{AnyPosition, Random};

/// A machine as an agent. It draws as always and learns nothing. Its clones share the cups.
#[derive(Clone, Debug)]
pub struct Frozen(Arc<Machine>);

impl Frozen {
    /// Stops a machine's learning.
    pub fn new(machine: Machine) -> Frozen {
        Frozen(Arc::new(machine))
    }
}

impl Agent for Frozen {
    fn decide(&mut self, position: &AnyPosition, random: &mut Random) -> Option<Decision> {
        let (machine, effort) = (&self.0, Effort::default());
        let Thought { draw, value, line, depth, positions, .. } =
            machine.learner().think(machine.situation(position, None, &effort), random)?;
        Some(Decision { value, depth, nodes: positions, line, ..Decision::of(draw.chosen) })
    }

    /// The moves by their share of the draw, largest first.
    fn analyse(&mut self, position: &AnyPosition, random: &mut Random) -> Vec<Decision> {
        let Some(drawn) = self.decide(position, &mut random.clone()) else { return Vec::new() };
        let choices = self.0.choices(position).into_iter();
        choices
            .map(|Choice { chosen, value, line, .. }| Decision {
                chosen,
                value,
                line,
                ..drawn.clone()
            })
            .collect()
    }
}
