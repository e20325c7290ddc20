use super::{Boxes, Dots};
use crate::info::Module;
use crate::machine::Rule;
use crate::machine::patterns::Patterns;
use crate::training::Seating;
use crate::{Effect, Game, GameInfo, Move};

/// It has position cups up to this many lines, as in `dots:2x2`.
const MAX_LINES: usize = 12;

impl GameInfo for Dots {
    fn title(&self) -> String {
        "Dots and Boxes".to_owned()
    }

    fn has_points(&self) -> bool {
        true
    }

    fn default_rule(&self) -> Rule {
        if self.grid.ends.len() <= MAX_LINES { Rule::classic() } else { Rule::patterns() }
    }

    fn default_seating(&self) -> Seating {
        Seating::Alternate
    }

    fn default_examiner(&self) -> &'static str {
        "greedy"
    }

    fn count(&self, _position: &Boxes) -> Option<u16> {
        None
    }

    fn pieces(&self, position: &Boxes) -> u32 {
        position.drawn.count_ones()
    }

    fn effects(&self, position: &Boxes, chosen: Move) -> Vec<Effect> {
        let me = position.mover.index();
        let closed = self.play(position, chosen).owned[me] ^ position.owned[me];
        Effect::list(
            self,
            position,
            chosen,
            [Effect::Placed(1), Effect::Closed(closed.count_ones())],
        )
    }
}

impl Module for Dots {
    fn room_rule(&self) -> Rule {
        Rule::thinker()
    }

    fn patterns(&self) -> Option<&dyn Patterns<Boxes>> {
        Some(self)
    }

    fn contains(&self, other: &Dots) -> bool {
        self.rows() >= other.rows() && self.columns() >= other.columns()
    }
}
