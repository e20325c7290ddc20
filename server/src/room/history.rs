//! What a room keeps of its machine's life: milestones with its strength, and snapshots.
//!
//! Whatever takes longer than a lesson runs on the thinking pool, on the machine as it was.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use cupmachine_engine::training::Measurement;

use super::effects::Thinking;
use super::{Room, Showcase, showcase};
use crate::store::{MachineRow, MilestoneRow, Tally, Write};

/// The first two digits of a milestone's lesson, so that each is at most a quarter past the last.
const ROUND: [u64; 15] = [10, 12, 14, 16, 18, 20, 25, 30, 35, 40, 50, 60, 70, 80, 90];
/// Copies of the machine wait to be measured only while they are small, and only this many.
const MOST_WAITING: usize = 8;
const MOST_CUPS_WAITING: usize = 10_000;

/// The measuring of a machine whose strength cannot be told at once.
#[derive(Debug, Default)]
pub(super) struct Gauge {
    /// The latest milestone that has a strength.
    pub latest: Option<MilestoneRow>,
    /// The lesson of the last measurement that was begun or queued.
    sampled: Option<u64>,
    is_busy: bool,
    waiting: VecDeque<(Tally, Measurement)>,
    /// Work on a machine that the host has replaced must never be stored.
    work: Thinking,
}

impl Gauge {
    pub fn after(latest: Option<MilestoneRow>) -> Gauge {
        Gauge { sampled: latest.as_ref().map(|row| row.tally.games()), latest, ..Gauge::default() }
    }
}

impl Room {
    pub(super) fn showcase(&self) -> Showcase<'_> {
        Showcase::new(&self.learner, self.settings.machine_seat, self.gauge.latest.as_ref())
    }

    /// Takes up whatever a restart interrupted, and gives a new room its first milestone.
    pub(super) fn resume_history(&mut self) {
        if self.gauge.sampled < Some(last_milestone(self.learner.tally().games())) {
            self.mark_milestone();
        }
        self.snapshot_if_due();
    }

    pub(super) fn note_lesson(&mut self) {
        let lesson = self.learner.tally().games();
        if lesson == last_milestone(lesson) {
            self.mark_milestone();
        }
        self.snapshot_if_due();
    }

    fn mark_milestone(&mut self) {
        let (tally, machine) = (self.learner.tally(), self.learner.machine());
        let strength = self.showcase().exact_strength().map(showcase::strength_row);
        // When lessons come faster than measurements, the curve gets a point at each doubling.
        let can_wait = self.gauge.waiting.len() < MOST_WAITING
            && self.gauge.sampled <= Some(tally.games() / 2)
            && machine.cups().len() <= MOST_CUPS_WAITING;
        if strength.is_some() {
            self.gauge.sampled = Some(tally.games());
        } else if !self.gauge.is_busy || can_wait {
            let seating = showcase::seating(self.settings.machine_seat);
            self.gauge.waiting.push_back((tally, Measurement::new(machine.clone(), seating)));
            self.gauge.sampled = Some(tally.games());
        }
        self.write(Write::SaveMilestone {
            room: self.row.id,
            milestone: MilestoneRow { tally, strength },
        });
        if !self.gauge.is_busy {
            self.measure_next();
        }
    }

    fn measure_next(&mut self) {
        let next = self.gauge.waiting.pop_front();
        self.gauge.is_busy = next.is_some();
        match next {
            Some((tally, measurement)) => self.measure(tally, measurement),
            None => self.resume_history(),
        }
    }

    fn measure(&mut self, tally: Tally, measurement: Measurement) {
        self.think(
            self.gauge.work.0.clone(),
            move || measurement.step(),
            move |room, step| match step {
                ControlFlow::Continue(rest) => room.measure(tally, rest),
                ControlFlow::Break(strength) => {
                    let milestone =
                        MilestoneRow { tally, strength: Some(showcase::strength_row(strength)) };
                    room.gauge.latest = Some(milestone.clone());
                    room.write(Write::SaveMilestone { room: room.row.id, milestone });
                    room.measure_next();
                }
            },
        );
    }

    fn snapshot_if_due(&mut self) {
        if !self.learner.claim_snapshot() {
            return;
        }
        let (tally, machine) = (self.learner.tally(), self.learner.machine().clone());
        self.think(
            self.gauge.work.0.clone(),
            move || machine.save(),
            move |room, bytes| {
                room.learner.saved(tally, bytes.len());
                room.write(Write::SaveMachine {
                    room: room.row.id,
                    machine: MachineRow { tally, bytes },
                });
            },
        );
    }
}

/// Every lesson up to the tenth is a milestone, and then fifteen in each power of ten.
pub(super) fn last_milestone(lesson: u64) -> u64 {
    let scale = 10u64.pow(lesson.max(10).ilog10() - 1);
    ROUND
        .iter()
        .map(|digits| digits * scale)
        .take_while(|round| *round <= lesson)
        .last()
        .unwrap_or(lesson)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn milestones_thin_out_with_age() {
        assert_eq!(
            [0, 7, 11, 24, 99, 100, 1234, 999_999].map(last_milestone),
            [0, 7, 10, 20, 90, 100, 1200, 900_000]
        );
    }
}
