use super::{Discs, Reversi};
use crate::info::Module;
use crate::machine::Rule;
use crate::machine::patterns::Patterns;
use crate::training::Seating;
use crate::{Effect, Game, GameInfo, Move};

impl GameInfo for Reversi {
    fn title(&self) -> String {
        "Reversi".to_owned()
    }

    fn has_points(&self) -> bool {
        true
    }

    fn default_rule(&self) -> Rule {
        if self.size <= 4 { Rule::classic() } else { Rule::patterns() }
    }

    fn default_seating(&self) -> Seating {
        Seating::Alternate
    }

    fn default_examiner(&self) -> &'static str {
        "greedy"
    }

    fn count(&self, _position: &Discs) -> Option<u16> {
        None
    }

    fn pieces(&self, position: &Discs) -> u32 {
        (position.own | position.other).count_ones()
    }

    fn effects(&self, position: &Discs, chosen: Move) -> Vec<Effect> {
        if chosen == Reversi::PASS {
            return vec![Effect::Passed];
        }
        let turned = position.other ^ self.play(position, chosen).own;
        vec![Effect::Placed(1), Effect::Turned(turned.count_ones())]
    }
}

impl Module for Reversi {
    fn room_rule(&self) -> Rule {
        Rule::thinker()
    }

    fn patterns(&self) -> Option<&dyn Patterns<Discs>> {
        Some(self)
    }

    fn contains(&self, other: &Reversi) -> bool {
        self.size >= other.size
    }
}
