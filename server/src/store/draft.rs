//! A new end for a room's history, written in many small commits so that no other room waits.

use super::journal::Journal;
use super::{DraftId, LessonRow, MachineRow, StoreResult, Write};

/// So many keep a commit to a few milliseconds.
const LESSONS_IN_A_COMMIT: usize = 200;
/// About what a lesson's row and index entries take besides its moves.
const BYTES_OF_A_LESSON: usize = 60;

/// Unless it is finished, what it wrote is deleted once it is dropped.
#[derive(Debug)]
pub struct Draft<'a> {
    journal: &'a Journal,
    written: FinishedDraft,
    is_finished: bool,
}

/// A draft that waits for [`Write::CutLessons`] or [`Write::DiscardDraft`], and lapses after an hour.
#[derive(Clone, Copy, Debug)]
pub struct FinishedDraft {
    pub id: DraftId,
    /// About how much it takes.
    pub bytes: u64,
}

impl Draft<'_> {
    pub async fn begin(journal: &Journal) -> StoreResult<Draft<'_>> {
        let written = FinishedDraft { id: DraftId::random(), bytes: 0 };
        let mut draft = Draft { journal, written, is_finished: false };
        draft.write(Write::BeginDraft(written.id), 0).await.map(|()| draft)
    }

    /// They must follow on those that it has.
    pub async fn add_lessons(&mut self, lessons: &[LessonRow]) -> StoreResult<()> {
        for lessons in lessons.chunks(LESSONS_IN_A_COMMIT) {
            let bytes = lessons.iter().map(|lesson| BYTES_OF_A_LESSON + lesson.moves.len()).sum();
            let write = Write::DraftLessons { draft: self.written.id, lessons: lessons.to_vec() };
            self.write(write, bytes).await?;
        }
        Ok(())
    }

    /// The machine after one of the draft's own lessons.
    pub async fn add_snapshot(&mut self, machine: MachineRow) -> StoreResult<()> {
        let bytes = machine.bytes.len();
        self.write(Write::DraftSnapshot { draft: self.written.id, machine }, bytes).await
    }

    pub fn finish(mut self) -> FinishedDraft {
        self.is_finished = true;
        self.written
    }

    async fn write(&mut self, write: Write, bytes: usize) -> StoreResult<()> {
        self.written.bytes += bytes as u64;
        self.journal.commit(vec![write]).await.map(drop)
    }
}

impl Drop for Draft<'_> {
    fn drop(&mut self) {
        if !self.is_finished {
            drop(self.journal.commit(vec![Write::DiscardDraft(self.written.id)]));
        }
    }
}
