//! Putting another machine in the room's place: after a reset, a rewind, or undoing a visitor.
//!
//! The new machine is built from the store, away from the room, which plays on meanwhile.

use cupmachine_engine::Seat;
use cupmachine_protocol::{Refusal, code};

use super::history::{History, last_milestone};
use super::{Learner, MachineView, Teaching, view};
use crate::common::{ConnectionId, VisitorId};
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
    /// The visitor to leave out, and the last of the old lessons that has been dealt with.
    undone: Option<(VisitorId, u64)>,
    draft: Option<FinishedDraft>,
    /// Those that are not in the draft.
    relearned: Vec<LessonRow>,
    milestones: Vec<MilestoneRow>,
}

impl Revision {
    /// `learner` is the machine after the `kept` lessons.
    pub fn new(
        based_on: u32,
        kept: Option<u64>,
        learner: Learner,
        undone: Option<VisitorId>,
    ) -> Revision {
        let undone = undone.map(|visitor| (visitor, learner.tally().games()));
        Revision {
            based_on,
            kept,
            learner,
            undone,
            draft: None,
            relearned: Vec::new(),
            milestones: Vec::new(),
        }
    }

    /// The lessons learned since the last call, to be written to a draft.
    pub fn take_relearned(&mut self) -> Vec<LessonRow> {
        std::mem::take(&mut self.relearned)
    }

    /// The machine after the last of those lessons, if a snapshot is due.
    pub fn snapshot_if_due(&mut self) -> Option<MachineRow> {
        (!self.relearned.is_empty() && self.learner.claim_snapshot()).then(|| {
            let (tally, bytes) = (self.learner.tally(), self.learner.machine().save());
            self.learner.saved(tally, bytes.len());
            MachineRow { tally, bytes }
        })
    }

    pub fn with_draft(self, draft: FinishedDraft) -> Revision {
        Revision { draft: Some(draft), ..self }
    }

    /// Learns the old lessons that come next, under new numbers, leaving out the undone visitor's.
    pub fn relearn(
        &mut self,
        seat: Option<Seat>,
        lessons: impl IntoIterator<Item = LessonRow>,
    ) -> StoreResult<()> {
        let Some((visitor, dealt_with)) = &mut self.undone else { return Ok(()) };
        for lesson in lessons {
            *dealt_with = lesson.number;
            if lesson.visitor == Some(*visitor) {
                continue;
            }
            let lesson = LessonRow { number: self.learner.tally().games() + 1, ..lesson };
            self.learner.repeat(&lesson)?;
            if lesson.number == last_milestone(lesson.number) {
                self.learner.work_out_strength();
                let strength = MachineView::new(&self.learner, seat, None)
                    .exact_strength()
                    .map(view::strength_row);
                self.milestones.push(MilestoneRow { tally: self.learner.tally(), strength });
            }
            self.relearned.push(lesson);
        }
        self.learner.work_out_strength();
        Ok(())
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
        let dealt_with = revision.undone.map_or(u64::MAX, |(_, number)| number);
        let since = self.recent_lessons.iter().filter(|lesson| lesson.number > dealt_with);
        let missed = self.learner.tally().games().saturating_sub(dealt_with);
        if revision.based_on != cx.hosting.row().state.revisions
            || since.clone().count() as u64 != missed
        {
            let why = "the machine changed too much meanwhile; pause the room and try again";
            return Err(Refusal::new(code::STALE_VERSION, why));
        }
        revision.relearn(cx.settings.machine_seat, since.cloned()).map_err(wire::storage_failed)
    }

    pub fn replace_machine(&mut self, cx: &mut Context, revision: Revision) {
        let room = cx.out.room;
        let draft = revision.draft.map(|draft| draft.id);
        cx.out.write(Write::CutLessons { room, kept: revision.kept, draft });
        for lesson in revision.relearned {
            cx.out.write(Write::AddLesson { room, lesson });
        }
        for milestone in revision.milestones {
            cx.out.write(Write::SaveMilestone { room, milestone });
        }
        (self.learner, self.history) = (revision.learner, History::default());
        (self.recent_lessons, self.play_outs) = Default::default();
        self.history.resume(cx, &mut self.learner);
    }
}
