//! The statements behind a [`Draft`]: a run that is in no room's history yet.

use std::time::Duration;

use super::Sql;
use super::history::{self, BLOCK, RunId};
use crate::common::time::system_time_ms;
use crate::store::*;

/// A draft that is left alone for this long has lost its job, perhaps with its node.
const LIFETIME: Duration = Duration::from_secs(3600);

const RUN_OF_A_DRAFT: &str = "(SELECT CAST($1 AS BIGINT) AS run) AS owner";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DraftId(RunId);

impl DraftId {
    pub fn random() -> DraftId {
        DraftId(history::new_run())
    }
}

pub fn begin(db: &dyn Sql, DraftId(run): DraftId) -> StoreResult<()> {
    db.run("INSERT INTO drafts VALUES ($1, $2)", &[&run, &lapses_at_ms()])
}

pub fn add_lessons(db: &dyn Sql, DraftId(run): DraftId, lessons: &[LessonRow]) -> StoreResult<()> {
    renew(db, run)?;
    lessons
        .iter()
        .try_for_each(|lesson| history::insert_lesson(db, RUN_OF_A_DRAFT, &run, lesson))?;
    let count_trainers = format!(
        "INSERT INTO trainers SELECT run, number / {BLOCK}, visitor, count(*) FROM lessons
         WHERE run = $1 AND number >= $2 AND visitor IS NOT NULL GROUP BY 1, 2, 3
         ON CONFLICT (run, block, visitor) DO UPDATE SET lessons = trainers.lessons + excluded.lessons"
    );
    // A visitor may have been forgotten since these lessons were read.
    let forget_again = "INSERT INTO cleanups SELECT DISTINCT 'visitor', visitor FROM lessons
                        WHERE run = $1 AND number >= $2 AND visitor IS NOT NULL
                        AND NOT EXISTS (SELECT 1 FROM visitors WHERE id = visitor)
                        ON CONFLICT DO NOTHING";
    let first = lessons.first().map(|lesson| lesson.number);
    [&count_trainers, forget_again].into_iter().try_for_each(|sql| db.run(sql, &[&run, &first]))
}

pub fn add_snapshot(db: &dyn Sql, DraftId(run): DraftId, machine: &MachineRow) -> StoreResult<()> {
    renew(db, run)?;
    history::insert_snapshot(db, RUN_OF_A_DRAFT, &run, machine)
}

pub fn discard(db: &dyn Sql, DraftId(run): DraftId) -> StoreResult<()> {
    db.run("UPDATE drafts SET lapses_at_ms = 0 WHERE run = $1", &[&run])
}

/// Gives its run, which must be put in a history by the same commit.
pub fn finish(db: &dyn Sql, DraftId(run): DraftId) -> StoreResult<RunId> {
    let sql = "DELETE FROM drafts WHERE run = $1 RETURNING run";
    db.one(sql, &[&run], |row| row.get("run"))?.ok_or(StoreError::Conflict)
}

/// Hands the drafts that were discarded or left alone to the cleanup.
pub fn drop_lapsed(db: &dyn Sql) -> StoreResult<()> {
    let now_ms = system_time_ms();
    db.run(
        "INSERT INTO cleanups SELECT 'run', run FROM drafts WHERE lapses_at_ms <= $1",
        &[&now_ms],
    )?;
    db.run("DELETE FROM drafts WHERE lapses_at_ms <= $1", &[&now_ms])
}

/// Fails if the draft is gone, as part of it may then be deleted.
fn renew(db: &dyn Sql, run: RunId) -> StoreResult<()> {
    let sql = "UPDATE drafts SET lapses_at_ms = $2 WHERE run = $1 RETURNING run";
    db.one(sql, &[&run, &lapses_at_ms()], |_| Ok(()))?.ok_or(StoreError::Conflict)
}

fn lapses_at_ms() -> u64 {
    system_time_ms() + LIFETIME.as_millis() as u64
}
