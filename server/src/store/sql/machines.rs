//! Reads of a machine's life: its snapshots, lessons, milestones and trainers.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::history::{self, BLOCK};
use super::read::visitor_row;
use super::{Json, Row, Sql};
use crate::store::*;

/// The machine after `lesson`, or after its last if it has had fewer.
pub fn through(db: &dyn Sql, room: RoomId, lesson: u64) -> StoreResult<StoredMachine> {
    let snapshot = latest_snapshot(db, room, lesson)?;
    let saved = snapshot.as_ref().map_or(0, |machine| machine.tally.games());
    let since = lessons(db, room, saved.saturating_add(1)..=lesson, u32::MAX)?;
    let measured = "SELECT * FROM milestones
                    WHERE room = $1 AND lesson <= $2 AND strength IS NOT NULL
                    ORDER BY lesson DESC LIMIT 1";
    Ok(StoredMachine {
        snapshot,
        lessons: since.into_iter().map(|(lesson, _)| lesson).collect(),
        measured: db.one(measured, &[&room, &lesson], milestone_row)?,
    })
}

impl Store {
    pub fn last_lesson(&self, room: RoomId) -> StoreResult<u64> {
        self.read(|db| Ok(history::lesson_count(db, room)?.unwrap_or(0)))
    }

    /// A machine after one of its lessons. If it has had fewer, the inner error says how many.
    pub fn machine_after(
        &self,
        room: RoomId,
        lesson: u64,
    ) -> StoreResult<Result<StoredMachine, u64>> {
        self.read_together(|db| match history::lesson_count(db, room)?.unwrap_or(0) {
            last if last < lesson => Ok(Err(last)),
            _ => through(db, room, lesson).map(Ok),
        })
    }

    /// The lessons after which a snapshot was taken.
    pub fn snapshot_lessons(&self, room: RoomId) -> StoreResult<BTreeSet<u64>> {
        let sql = "SELECT lesson FROM segments JOIN machines USING (run)
                   WHERE room = $1 AND lesson <= last_lesson";
        self.read(|db| db.all(sql, &[&room], |row| row.get("lesson")).map(BTreeSet::from_iter))
    }

    /// Lessons after a number, each with the name of its visitor.
    pub fn lessons(
        &self,
        room: RoomId,
        after: u64,
        limit: u32,
    ) -> StoreResult<Vec<(LessonRow, Option<String>)>> {
        self.read_together(|db| lessons(db, room, after.saturating_add(1)..=u64::MAX, limit))
    }

    pub fn first_lesson_by(&self, room: RoomId, visitor: VisitorId) -> StoreResult<Option<u64>> {
        let sql = "SELECT min((SELECT min(number) FROM lessons
                               WHERE run = segments.run AND number <= last_lesson AND visitor = $2))
                   AS number FROM segments WHERE room = $1";
        self.read(|db| db.one(sql, &[&room, &visitor], |row| row.get("number")))
            .map(Option::flatten)
    }

    /// A game since the last revision that names a lesson which is missing or another's. A sound
    /// store has none.
    pub fn game_without_its_lesson(&self, room: RoomId) -> StoreResult<Option<TableId>> {
        let sql = "SELECT id FROM games
                   WHERE room = $1 AND number > (SELECT revised_after FROM rooms WHERE id = $1)
                   AND lesson IS NOT NULL AND id IS DISTINCT FROM (
                       SELECT game FROM lessons WHERE number = games.lesson AND run = (
                           SELECT run FROM segments WHERE room = $1
                           ORDER BY first_lesson DESC LIMIT 1))
                   LIMIT 1";
        self.read(|db| db.one(sql, &[&room], |row| row.get("id")))
    }

    /// Oldest first.
    pub fn milestones(&self, room: RoomId) -> StoreResult<Vec<MilestoneRow>> {
        self.read(|db| {
            db.all(
                "SELECT * FROM milestones WHERE room = $1 ORDER BY lesson",
                &[&room],
                milestone_row,
            )
        })
    }

    /// The visitors with the most lessons in a room, each with that number.
    pub fn trainers(&self, room: RoomId, limit: u32) -> StoreResult<Vec<(VisitorRow, u64)>> {
        let sql = format!(
            "SELECT id, name, lessons FROM ({}) AS counts JOIN visitors ON id = visitor
             ORDER BY lessons DESC, name LIMIT $2",
            lessons_by_visitor()
        );
        self.read(|db| {
            db.all(&sql, &[&room, &limit], |row| Ok((visitor_row(row)?, row.get("lessons")?)))
        })
    }

    pub fn lessons_by(&self, room: RoomId, visitor: VisitorId) -> StoreResult<u64> {
        let sql =
            format!("SELECT lessons FROM ({}) AS counts WHERE visitor = $2", lessons_by_visitor());
        self.read(|db| db.one(&sql, &[&room, &visitor], |row| row.get("lessons")))
            .map(Option::unwrap_or_default)
    }
}

/// A query for each visitor's number of lessons in room `$1`.
fn lessons_by_visitor() -> String {
    // Where a segment ends within a block, the lessons of that block are counted one by one.
    format!(
        "SELECT visitor, CAST(sum(lessons) AS BIGINT) AS lessons FROM (
             SELECT visitor, lessons FROM segments JOIN trainers USING (run)
             WHERE room = $1 AND block < (last_lesson + 1) / {BLOCK}
             UNION ALL SELECT visitor, 1 FROM segments JOIN lessons USING (run)
             WHERE room = $1
             AND number BETWEEN (last_lesson + 1) / {BLOCK} * {BLOCK} AND last_lesson
         ) AS parts GROUP BY visitor"
    )
}

fn latest_snapshot(db: &dyn Sql, room: RoomId, lesson: u64) -> StoreResult<Option<MachineRow>> {
    let sql = "SELECT * FROM machines WHERE run = $1 AND lesson <= $2 ORDER BY lesson DESC LIMIT 1";
    let segments = history::segments(db, room, 0, lesson)?;
    let latest_in_each = segments.iter().rev().map(|segment| {
        db.one(sql, &[&segment.run, &lesson.min(segment.last_lesson)], |row| {
            Ok(MachineRow { tally: row.json("tally")?, bytes: row.get("bytes")? })
        })
    });
    latest_in_each.filter_map(Result::transpose).next().transpose()
}

fn lessons(
    db: &dyn Sql,
    room: RoomId,
    numbers: RangeInclusive<u64>,
    limit: u32,
) -> StoreResult<Vec<(LessonRow, Option<String>)>> {
    let sql = "SELECT lessons.*, name,
                   EXISTS (SELECT 1 FROM cleanups WHERE kind = 'visitor' AND cleanups.id = visitor)
                       AS is_forgotten
               FROM lessons LEFT JOIN visitors ON visitors.id = visitor
               WHERE run = $1 AND number >= $2 AND number <= $3 ORDER BY number LIMIT $4";
    let ((first, last), mut found) = (numbers.into_inner(), Vec::new());
    for segment in history::segments(db, room, first, last)? {
        let wanted = limit as usize - found.len();
        if wanted == 0 {
            break;
        }
        found.extend(db.all(
            sql,
            &[&segment.run, &first, &last.min(segment.last_lesson), &wanted],
            |row| Ok((lesson_row(row, segment.inherited)?, row.get("name")?)),
        )?);
    }
    Ok(found)
}

fn milestone_row(row: &dyn Row) -> StoreResult<MilestoneRow> {
    let strength: Option<Json<StrengthRow>> = row.get("strength")?;
    Ok(MilestoneRow {
        tally: row.json("tally")?,
        strength: strength.map(|Json(strength)| strength),
    })
}

/// An `inherited` lesson names no game, because a room's games are not copied with it.
fn lesson_row(row: &dyn Row, inherited: bool) -> StoreResult<LessonRow> {
    Ok(LessonRow {
        number: row.get("number")?,
        table: if inherited { TableId(0) } else { row.get("game")? },
        visitor: if row.get("is_forgotten")? { None } else { row.get("visitor")? },
        moves: row.get("moves")?,
        seats: [row.get("first_seat")?, row.get("second_seat")?],
        capacity: row.get("capacity")?,
        stand_in_moves: row.get("stand_in_moves")?,
        forfeited: row.get("forfeited")?,
        learned_at_ms: row.get("learned_at_ms")?,
    })
}
