//! Putting another machine in the room's place: after a reset, a rewind, or undoing a visitor.
//!
//! The new machine is built from the store, away from the room, which plays on meanwhile.

use std::sync::Arc;

use cupmachine_engine::Seat;
use cupmachine_protocol::{Event, Refusal, Reply, code, no_lesson};

use super::history::{Gauge, last_milestone};

use super::{Learner, Room, Showcase, Topics, showcase};
use crate::store::{LessonRow, MilestoneRow, RoomDefinition, StoreResult, VisitorId, Write, wire};

/// How many lessons may arrive while a revision is being built.
pub(super) const RECENT_LESSONS: usize = 1000;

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
        Revision { based_on, kept, learner, undone, relearned: Vec::new(), milestones: Vec::new() }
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
                let strength = Showcase::new(&self.learner, seat, None)
                    .exact_strength()
                    .map(showcase::strength_row);
                self.milestones.push(MilestoneRow { tally: self.learner.tally(), strength });
            }
            self.relearned.push(lesson);
        }
        self.learner.work_out_strength();
        Ok(())
    }
}

impl Room {
    pub(super) fn revise(&mut self, mut revision: Revision) -> Result<Reply, Refusal> {
        self.bring_up_to_date(&mut revision)?;
        let archive = self.archive_machine();
        let room = self.row.id;
        self.write(Write::CutLessons { room, kept: revision.kept });
        for lesson in revision.relearned {
            self.write(Write::AddLesson { room, lesson });
        }
        for milestone in revision.milestones {
            self.write(Write::SaveMilestone { room, milestone });
        }
        (self.learner, self.gauge) = (revision.learner, Gauge::default());
        self.recent_lessons.clear();
        self.resume_history();
        self.disown_games_begun();
        self.publish(Topics::ROOM, Event::MachineChanged(self.showcase().summary()));
        Ok(Reply::Archived { archive, machine: self.showcase().summary() })
    }

    fn bring_up_to_date(&self, revision: &mut Revision) -> Result<(), Refusal> {
        let dealt_with = revision.undone.map_or(u64::MAX, |(_, number)| number);
        let since: Vec<_> = self
            .recent_lessons
            .iter()
            .filter(|lesson| lesson.number > dealt_with)
            .cloned()
            .collect();
        let is_whole =
            since.len() as u64 == self.learner.tally().games().saturating_sub(dealt_with);
        if revision.based_on != self.row.state.revisions || !is_whole {
            return Err(Refusal::new(
                code::STALE_VERSION,
                "the machine changed too much meanwhile; pause the room and try again",
            ));
        }
        revision.relearn(self.settings.machine_seat, since).map_err(wire::storage_failed)
    }

    /// Copies the machine to an unlisted room of the same host, and gives that room's name.
    fn archive_machine(&mut self) -> String {
        self.row.state.revisions += 1;
        self.save_state();
        // No name that a visitor chooses has a dot, and the random part keeps this one unguessable.
        let name = format!(
            "{}.{}-{}",
            self.row.definition.name,
            self.row.state.revisions,
            &crate::common::secrets::new_secret()[..20]
        );
        let definition = RoomDefinition {
            name: name.clone(),
            unlisted: true,
            settings: self.settings.row(),
            ..self.row.definition.clone()
        };
        self.write(Write::CopyRoom { from: self.row.id, to: definition, is_archive: true });
        name
    }

    /// Their balls were drawn from cups that are gone.
    fn disown_games_begun(&mut self) {
        for (id, play_out) in std::mem::take(&mut self.play_outs) {
            self.discharge_visitors(id, &play_out.setup);
        }
        let teaching = self.tables.values_mut().filter(|table| table.setup.no_lesson.is_none());
        let disowned = teaching.map(|table| {
            Arc::make_mut(&mut table.setup).no_lesson = Some(no_lesson::UNDONE.to_owned());
            table.id
        });
        for id in disowned.collect::<Vec<_>>() {
            self.write(Write::SaveSetup { room: self.row.id, table: self.tables[&id].row() });
            self.publish_table(id, &[]);
        }
    }
}
