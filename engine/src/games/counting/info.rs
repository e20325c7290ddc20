use super::{Count, Inverted, Sticks};
use crate::info::Module;
use crate::machine::Rule;
use crate::machine::patterns::Patterns;
use crate::machine::thinker::Features;
use crate::training::Seating;
use crate::tuned::{Engine, General, Tuned};
use crate::{Effect, GameInfo, Move};

impl GameInfo for Sticks {
    fn title(&self) -> String {
        if *self == Sticks::takeaway() { "Takeaway" } else { "Sticks" }.to_owned()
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
        "perfect"
    }

    fn count(&self, position: &Count) -> Option<u16> {
        Some(position.number)
    }

    fn pieces(&self, position: &Count) -> u32 {
        position.number.into()
    }

    fn effects(&self, _position: &Count, chosen: Move) -> Vec<Effect> {
        vec![Effect::Took(chosen.index().into())]
    }
}

impl Module for Sticks {
    fn room_rule(&self) -> Rule {
        self.default_rule()
    }

    fn patterns(&self) -> Option<&dyn Patterns<Count>> {
        None
    }

    fn contains(&self, other: &Sticks) -> bool {
        self.heap >= other.heap && (self.takes, self.misere) == (other.takes, other.misere)
    }
}

impl Features for Sticks {}

impl Tuned for Sticks {
    fn engine(&self) -> Box<dyn Engine<Sticks>> {
        Box::new(General)
    }
}

impl GameInfo for Inverted {
    fn title(&self) -> String {
        "Inverted".to_owned()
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

    fn count(&self, position: &Count) -> Option<u16> {
        Some(position.number)
    }

    fn pieces(&self, position: &Count) -> u32 {
        position.number.into()
    }

    fn effects(&self, _position: &Count, chosen: Move) -> Vec<Effect> {
        vec![Effect::Added(chosen.index().into())]
    }
}

impl Module for Inverted {
    fn room_rule(&self) -> Rule {
        self.default_rule()
    }

    fn patterns(&self) -> Option<&dyn Patterns<Count>> {
        None
    }

    fn contains(&self, other: &Inverted) -> bool {
        self == other
    }
}

impl Features for Inverted {}

impl Tuned for Inverted {
    fn engine(&self) -> Box<dyn Engine<Inverted>> {
        Box::new(General)
    }
}
