//! The room's machine: its summary, its cups and its history.

use cupmachine_protocol::{
    BallDrawn, Cup, CupChange, CupKind, Insight, Lesson, Level, MachineSummary, Milestone, Request,
    Trainer,
};

use crate::narration::Narrator;

/// Only the room can change it, since it lends it out read-only.
#[derive(Debug)]
pub struct MachineState {
    pub summary: MachineSummary,
    pub cup_kind: CupKind,
    /// The first of its cups or, if it `has_all_cups`, all that the game can have, in order of play.
    pub cups: Vec<Cup>,
    pub has_all_cups: bool,
    /// The balls drawn at the current table.
    pub draws: Vec<BallDrawn>,
    /// What that game's lesson did to their cups.
    pub changes: Vec<CupChange>,
    pub milestones: Vec<Milestone>,
    pub trainers: Vec<Trainer>,
    /// Oldest first.
    pub levels: Vec<Level>,
    pub unpractised: u64,
    /// How many lessons the visitor has given it.
    pub own_lessons: u64,
    /// One thing that the current table's game taught it.
    pub insight: Option<Insight>,
    /// The number of that game's lesson.
    pub(super) lesson: Option<u64>,
}

impl MachineState {
    pub(super) fn new(summary: MachineSummary, cup_kind: CupKind) -> MachineState {
        MachineState {
            summary,
            cup_kind,
            cups: Vec::new(),
            has_all_cups: false,
            draws: Vec::new(),
            changes: Vec::new(),
            milestones: Vec::new(),
            trainers: Vec::new(),
            levels: Vec::new(),
            unpractised: 0,
            own_lessons: 0,
            insight: None,
            lesson: None,
        }
    }

    pub(super) fn set_cups(
        &mut self,
        narrator: &Narrator,
        summary: MachineSummary,
        cups: Vec<Cup>,
    ) {
        let all = narrator.all_cups(&summary, &cups);
        self.has_all_cups = all.is_some();
        self.cups = all.unwrap_or(cups);
        self.set_summary(summary);
    }

    /// The summary that it replaces becomes a milestone, unless the last milestone is close to it.
    pub(super) fn set_summary(&mut self, summary: MachineSummary) {
        let MachineSummary { games, wins, draws, losses, strength, .. } =
            std::mem::replace(&mut self.summary, summary);
        self.milestones.retain(|milestone| milestone.games <= self.summary.games);
        let is_far = self.milestones.last().is_none_or(|last| games > last.games + last.games / 32);
        if is_far && games < self.summary.games {
            self.milestones.push(Milestone { games, wins, draws, losses, strength });
        }
    }

    pub(super) fn add_level(&mut self, level: &Level) {
        self.levels.retain(|earlier| earlier.lesson < level.lesson);
        self.levels.push(level.clone());
    }

    /// The level that stands in for a strength which is only measured.
    pub fn level(&self) -> Option<&Level> {
        self.levels.last().filter(|_| self.summary.seats.is_empty())
    }

    /// Whether its strength is exact, or no older than its last milestone.
    pub fn has_recent_strength(&self) -> bool {
        let last = self.milestones.last().map_or(0, |milestone| milestone.games);
        let measured = self.summary.strength.as_ref().map(|strength| strength.lesson);
        !self.summary.seats.is_empty() || self.unpractised == 0 && measured >= Some(last)
    }

    /// The request for what the current table's game taught, if that is not told cup by cup.
    pub fn insight_request(&self) -> Option<Request> {
        let lesson = self.lesson.filter(|_| self.cup_kind == CupKind::Patterns)?;
        Some(Request::GetInsight { lesson })
    }

    /// A lesson can arrive twice: with its game's result, and as news of the machine.
    pub fn has_learned(&self, lesson: &Lesson) -> bool {
        lesson.number <= self.summary.games
    }

    /// Its strength, from 0 to 1, after so many lessons, in order.
    pub fn curve(&self) -> Vec<(u64, f64)> {
        let known = self
            .milestones
            .iter()
            .map(|milestone| &milestone.strength)
            .chain([&self.summary.strength]);
        let mut points: Vec<_> =
            known.flatten().map(|strength| (strength.lesson, strength.value)).collect();
        points.sort_by_key(|(lesson, _)| *lesson);
        points
    }

    pub(super) fn replace_cup(&mut self, changed: &Cup) {
        if let Some(cup) = self.cups.iter_mut().find(|cup| cup.position == changed.position) {
            cup.clone_from(changed);
        }
    }
}
