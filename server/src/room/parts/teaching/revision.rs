//! Putting another machine in the room's place: after a reset, a rewind, or undoing a visitor.
//!
//! The new machine is built from the store, away from the room, which plays on meanwhile.

use std::collections::{BTreeSet, VecDeque};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use cupmachine_engine::Seat;
use cupmachine_engine::training::Measurement;
use cupmachine_protocol::code;

use super::history::{History, last_milestone};
use super::{Learner, MachineView, Teaching, view};
use crate::common::{ConnectionId, Refusal, VisitorId};
use crate::room::context::Context;
use crate::store::{FinishedDraft, LessonRow, MachineRow, MilestoneRow, StoreResult, Write, wire};

/// A machine to take the place of the room's.
#[derive(Debug)]
pub struct Revision {
    /// The count of the room's earlier revisions when the store was read for this one.
    based_on: u32,
    /// How many lessons stay as they are. Without a number, not even a machine file does.
    kept: Option<u64>,
    learner: Learner,
    seat: Option<Seat>,
    undone: Option<VisitorId>,
    /// The last of the old lessons that has been learned again or left out, and those that come next.
    dealt_with: u64,
    queued: VecDeque<LessonRow>,
    /// The lessons after which the old curve has a strength, and the new one is to have one.
    curve: BTreeSet<u64>,
    /// For the last of `milestones`.
    measuring: Option<Measurement>,
    draft: Option<FinishedDraft>,
    /// Those that are not in the draft.
    relearned: Vec<LessonRow>,
    milestones: Vec<MilestoneRow>,
}

impl Revision {
    /// `learner` is the machine after the `kept` lessons.
    pub fn new(based_on: u32, kept: Option<u64>, learner: Learner, seat: Option<Seat>) -> Revision {
        Revision {
            based_on,
            kept,
            seat,
            undone: None,
            dealt_with: learner.tally().games(),
            learner,
            queued: VecDeque::new(),
            curve: BTreeSet::new(),
            measuring: None,
            draft: None,
            relearned: Vec::new(),
            milestones: Vec::new(),
        }
    }

    /// Makes it an undo, which learns again the later lessons of all but this visitor.
    pub fn leave_out(&mut self, visitor: VisitorId, old_curve: &[MilestoneRow]) {
        let measured = old_curve.iter().filter(|milestone| milestone.strength.is_some());
        self.curve = measured.map(|milestone| milestone.tally.games()).collect();
        self.undone = Some(visitor);
    }

    pub fn dealt_with(&self) -> u64 {
        self.dealt_with
    }

    pub fn queue(&mut self, old_lessons: impl IntoIterator<Item = LessonRow>) {
        self.queued.extend(old_lessons);
    }

    pub fn has_work(&self) -> bool {
        !self.queued.is_empty() || self.measuring.is_some()
    }

    /// Learns and measures for about this long. It stops early to give a snapshot that is due.
    pub fn work_for(&mut self, time: Duration) -> StoreResult<Option<MachineRow>> {
        let end = Instant::now() + time;
        while self.has_work() && Instant::now() < end {
            if let Some(measurement) = self.measuring.take() {
                self.measure(measurement);
            } else if self.learn_next()? && self.learner.claim_snapshot() {
                let (tally, bytes) = (self.learner.tally(), self.learner.machine().save());
                self.learner.saved(tally, bytes.len());
                return Ok(Some(MachineRow { tally, bytes }));
            }
        }
        Ok(None)
    }

    /// The lessons learned since the last call, to be written to a draft.
    pub fn take_relearned(&mut self) -> Vec<LessonRow> {
        std::mem::take(&mut self.relearned)
    }

    pub fn with_draft(self, draft: FinishedDraft) -> Revision {
        Revision { draft: Some(draft), ..self }
    }

    /// Learns the next old lesson under a new number. False if it was left out.
    fn learn_next(&mut self) -> StoreResult<bool> {
        let Some(lesson) = self.renumber_next() else { return Ok(false) };
        let number = lesson.number;
        self.learner.repeat(&lesson)?;
        self.relearned.push(lesson);
        if number == last_milestone(number) {
            self.learner.work_out_strength();
            let exact = MachineView::new(&self.learner, self.seat, None).exact_strength();
            self.measuring = (exact.is_none() && self.curve.contains(&number)).then(|| {
                Measurement::new(self.learner.machine().clone(), view::seating(self.seat))
            });
            let (tally, strength) = (self.learner.tally(), exact.map(view::strength_row));
            self.milestones.push(MilestoneRow { tally, strength });
        }
        Ok(true)
    }

    /// The same for the room's task, which leaves a thinker's practice for later.
    fn catch_up_on_next(&mut self) -> StoreResult<()> {
        if !self.learner.machine().rule().thinks() {
            return self.learn_next().map(drop);
        }
        let Some(lesson) = self.renumber_next() else { return Ok(()) };
        self.learner.catch_up(&lesson).map(|()| self.relearned.push(lesson))
    }

    fn renumber_next(&mut self) -> Option<LessonRow> {
        let lesson = self.queued.pop_front()?;
        self.dealt_with = lesson.number;
        let number = self.learner.tally().games() + 1;
        (lesson.visitor != self.undone).then_some(LessonRow { number, ..lesson })
    }

    fn measure(&mut self, measurement: Measurement) {
        match (measurement.step(), self.milestones.last_mut()) {
            (ControlFlow::Continue(rest), _) => self.measuring = Some(rest),
            (ControlFlow::Break(strength), Some(milestone)) => {
                milestone.strength = Some(view::strength_row(strength))
            }
            (ControlFlow::Break(_), None) => {}
        }
    }
}

impl Teaching {
    /// Makes a revision ready and charges for its draft, or else refuses it and discards that.
    pub fn accept(
        &self,
        cx: &mut Context,
        host: ConnectionId,
        revision: &mut Revision,
    ) -> Result<(), Refusal> {
        let Some(FinishedDraft { id, bytes }) = revision.draft else {
            return self.bring_up_to_date(cx, revision);
        };
        let checked = cx.check_quotas(host).and_then(|()| self.bring_up_to_date(cx, revision));
        checked.inspect_err(|_| cx.out.write(Write::DiscardDraft(id)))?;
        cx.out.charge(bytes);
        cx.out.write(Write::ChargeVisitor { visitor: cx.members.get(host)?.id, bytes });
        Ok(())
    }

    /// Has a revision learn the lessons that came while it was being built.
    fn bring_up_to_date(&self, cx: &Context, revision: &mut Revision) -> Result<(), Refusal> {
        let dealt_with = revision.undone.map_or(u64::MAX, |_| revision.dealt_with);
        let since = self.recent_lessons.iter().filter(|lesson| lesson.number > dealt_with);
        let missed = self.learner.tally().games().saturating_sub(dealt_with);
        if revision.based_on != cx.hosting.row().state.revisions
            || since.clone().count() as u64 != missed
        {
            let why = "the machine changed too much meanwhile; pause the room and try again";
            return Err(Refusal::new(code::STALE_VERSION, why).because("machine_changed"));
        }
        revision.queue(since.cloned());
        for _ in 0..missed {
            revision.catch_up_on_next().map_err(wire::storage_failed)?;
        }
        revision.learner.work_out_strength();
        Ok(())
    }

    pub fn replace_machine(&mut self, cx: &mut Context, revision: Revision) {
        let room = cx.out.room;
        let draft = revision.draft.map(|draft| draft.id);
        cx.out.write(Write::CutLessons { room, kept: revision.kept, draft });
        for lesson in revision.relearned {
            cx.out.write(Write::AddLesson { room, lesson });
        }
        let measured = revision.milestones.iter().rfind(|row| row.strength.is_some()).cloned();
        for milestone in revision.milestones {
            cx.out.write(Write::SaveMilestone { room, milestone });
        }
        (self.learner, self.history) = (revision.learner, History::after(measured));
        (self.recent_lessons, self.play_outs) = Default::default();
        (self.practice, self.levels) = Default::default();
        self.resume(cx);
    }
}
