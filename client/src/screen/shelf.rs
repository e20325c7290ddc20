//! The room's machine, as the screen follows it.

use cupmachine_protocol::{BallDrawn, Cup, CupChange, MachineSummary, Milestone, Trainer};

use crate::narration::Narrator;

#[derive(Debug)]
pub struct Shelf {
    pub machine: MachineSummary,
    /// The first of its cups or, if it `is_whole`, all that the game can have, in order of play.
    pub cups: Vec<Cup>,
    pub is_whole: bool,
    /// The balls drawn in the game on show.
    pub draws: Vec<BallDrawn>,
    /// What became of them.
    pub changes: Vec<CupChange>,
    pub milestones: Vec<Milestone>,
    pub trainers: Vec<Trainer>,
}

impl Shelf {
    pub fn new(machine: MachineSummary) -> Shelf {
        Shelf {
            machine,
            cups: Vec::new(),
            is_whole: false,
            draws: Vec::new(),
            changes: Vec::new(),
            milestones: Vec::new(),
            trainers: Vec::new(),
        }
    }

    pub fn restock(&mut self, narrator: &Narrator, machine: MachineSummary, cups: Vec<Cup>) {
        let whole = narrator.whole_shelf(&machine, &cups);
        self.is_whole = whole.is_some();
        self.cups = whole.unwrap_or(cups);
        self.note(machine);
    }

    pub fn recall(&mut self, milestones: Vec<Milestone>, trainers: Vec<Trainer>) {
        (self.milestones, self.trainers) = (milestones, trainers);
    }

    /// Takes the machine's new state. Its last one joins the milestones, if none of them is near.
    pub fn note(&mut self, machine: MachineSummary) {
        let MachineSummary { games, wins, draws, losses, strength, .. } =
            std::mem::replace(&mut self.machine, machine);
        self.milestones.retain(|milestone| milestone.games <= self.machine.games);
        let is_far = self.milestones.last().is_none_or(|last| games > last.games + last.games / 32);
        if is_far && games < self.machine.games {
            self.milestones.push(Milestone { games, wins, draws, losses, strength });
        }
    }

    /// Its strength, from 0 to 1, after so many lessons, in order.
    pub fn curve(&self) -> Vec<(u64, f64)> {
        let known = self
            .milestones
            .iter()
            .map(|milestone| &milestone.strength)
            .chain([&self.machine.strength]);
        let mut points: Vec<_> =
            known.flatten().map(|strength| (strength.lesson, strength.value)).collect();
        points.sort_by_key(|(lesson, _)| *lesson);
        points
    }

    pub fn replace(&mut self, changed: &Cup) {
        if let Some(cup) = self.cups.iter_mut().find(|cup| cup.position == changed.position) {
            cup.clone_from(changed);
        }
    }

    pub fn put_balls_back(&mut self) {
        self.draws.clear();
        self.changes.clear();
    }
}
