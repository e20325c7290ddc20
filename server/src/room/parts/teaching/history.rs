//! What a room keeps of its machine's life: milestones with its strength, and snapshots.
//!
//! Whatever takes longer than a lesson runs on the thinking pool, on the machine as it was.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use cupmachine_engine::training::{Measurement, Strength};

use super::learner::THINKERS_LESSONS_BETWEEN_SNAPSHOTS;
use super::view::{self, MachineView};
use super::{Learner, TeachingResult};
use crate::room::context::Context;
use crate::room::jobs::{JobGuard, JobResult, Priority};
use crate::store::{MachineRow, MilestoneRow, Tally, Write};

/// The first two digits of a milestone's lesson, so that each is at most a quarter past the last.
const ROUND: [u64; 15] = [10, 12, 14, 16, 18, 20, 25, 30, 35, 40, 50, 60, 70, 80, 90];
/// Copies of the machine wait to be measured only while they are small, and only this many.
const MOST_WAITING: usize = 8;
const MOST_CUPS_WAITING: usize = 10_000;
/// A thinker's lessons are slow to repeat, so it is saved more often than its snapshots are kept:
/// after this many, or after a few once its room is empty and about to leave memory.
const MOST_UNSAVED: u64 = 100;
pub(super) const MOST_UNSAVED_AT_REST: u64 = 10;

#[derive(Debug, Default)]
pub struct History {
    /// The latest milestone that has a strength.
    latest: Option<MilestoneRow>,
    /// The lesson of the last measurement that was begun or queued.
    sampled: Option<u64>,
    is_measuring: bool,
    waiting: VecDeque<(Tally, Measurement)>,
    /// Work on a machine that the host has replaced must never be stored.
    jobs: JobGuard,
}

#[derive(Debug)]
pub enum HistoryResult {
    Measured(Tally, ControlFlow<Strength, Measurement>),
    Saved(MachineRow),
}

impl History {
    pub fn after(latest: Option<MilestoneRow>) -> History {
        History {
            sampled: latest.as_ref().map(|row| row.tally.games()),
            latest,
            ..History::default()
        }
    }

    pub fn latest(&self) -> Option<&MilestoneRow> {
        self.latest.as_ref()
    }

    /// Takes up whatever a restart interrupted, and gives a new room its first milestone.
    pub fn resume(&mut self, cx: &mut Context, learner: &mut Learner) {
        if self.sampled < Some(last_milestone(learner.practised().games())) {
            self.mark_milestone(cx, learner);
        }
        self.snapshot_if_due(cx, learner);
    }

    pub fn note_lesson(&mut self, cx: &mut Context, learner: &mut Learner) {
        let lesson = learner.practised().games();
        // After a restart, a thinker may practise lessons again whose milestones it has passed.
        if lesson == last_milestone(lesson) && self.sampled < Some(lesson) {
            self.mark_milestone(cx, learner);
        }
        self.snapshot_if_due(cx, learner);
    }

    pub fn take(&mut self, cx: &mut Context, learner: &mut Learner, result: HistoryResult) {
        match result {
            HistoryResult::Measured(tally, ControlFlow::Continue(rest)) => {
                self.measure(cx, tally, rest)
            }
            HistoryResult::Measured(tally, ControlFlow::Break(strength)) => {
                let milestone =
                    MilestoneRow { tally, strength: Some(view::strength_row(strength)) };
                self.latest = Some(milestone.clone());
                cx.out.write(Write::SaveMilestone { room: cx.out.room, milestone });
                self.measure_next(cx, learner);
            }
            HistoryResult::Saved(machine) => {
                store_snapshot(cx, learner, machine);
                self.snapshot_if_due(cx, learner);
            }
        }
    }

    fn mark_milestone(&mut self, cx: &mut Context, learner: &mut Learner) {
        let (tally, machine, seat) =
            (learner.practised(), learner.machine(), cx.settings.machine_seat);
        let strength =
            MachineView::new(learner, seat, None).exact_strength().map(view::strength_row);
        // When lessons come faster than measurements, the curve gets a point at each doubling.
        let can_wait = self.waiting.len() < MOST_WAITING
            && self.sampled <= Some(tally.games() / 2)
            && machine.cups().len() <= MOST_CUPS_WAITING;
        if strength.is_some() {
            self.sampled = Some(tally.games());
        } else if !self.is_measuring || can_wait {
            self.waiting.push_back((tally, Measurement::new(machine.clone(), view::seating(seat))));
            self.sampled = Some(tally.games());
        }
        let milestone = MilestoneRow { tally, strength };
        cx.out.write(Write::SaveMilestone { room: cx.out.room, milestone });
        if !self.is_measuring {
            self.measure_next(cx, learner);
        }
    }

    fn measure_next(&mut self, cx: &mut Context, learner: &mut Learner) {
        let next = self.waiting.pop_front();
        self.is_measuring = next.is_some();
        match next {
            Some((tally, measurement)) => self.measure(cx, tally, measurement),
            None => self.resume(cx, learner),
        }
    }

    fn measure(&self, cx: &mut Context, tally: Tally, measurement: Measurement) {
        self.start(cx, move || HistoryResult::Measured(tally, measurement.step()));
    }

    pub fn snapshot_if_due(&self, cx: &mut Context, learner: &mut Learner) {
        let is_at_rest = cx.members.visitors().len() == 0 && learner.unpractised().is_empty();
        let most_unsaved = match learner.machine().rule().thinks() {
            true if is_at_rest => MOST_UNSAVED_AT_REST,
            true => MOST_UNSAVED,
            false => u64::MAX,
        };
        if learner.claim_snapshot_within(most_unsaved) {
            let (tally, machine) = (learner.practised(), learner.machine().clone());
            self.start(cx, move || {
                HistoryResult::Saved(MachineRow { tally, bytes: machine.save() })
            });
        }
    }

    fn start(&self, cx: &mut Context, work: impl FnOnce() -> HistoryResult + Send + 'static) {
        cx.out.start(self.jobs.job(Priority::BackgroundLong, || {
            JobResult::Teaching(TeachingResult::History(work()))
        }));
    }
}

/// Of a thinker's snapshots, only the last in each block of lessons stays.
fn store_snapshot(cx: &mut Context, learner: &mut Learner, machine: MachineRow) {
    let (room, lesson, bytes) = (cx.out.room, machine.tally.games(), machine.bytes.len());
    let block = (lesson - lesson % THINKERS_LESSONS_BETWEEN_SNAPSHOTS).max(1)..lesson;
    let last = learner.saved(machine.tally, bytes);
    if learner.machine().rule().thinks() && block.contains(&last) {
        cx.out.write(Write::DropSnapshots { room, lessons: block });
    } else {
        cx.out.charge(bytes as u64);
    }
    cx.out.write(Write::SaveMachine { room, machine });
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
