//! Reads of a machine's life: its snapshots, lessons, milestones and trainers.

use std::collections::BTreeSet;

use super::read::visitor_row;
use super::{Json, Row, Sql};
use crate::store::*;

/// The machine after `lesson`, or after its last if it has had fewer.
pub fn through(db: &dyn Sql, room: RoomId, lesson: u64) -> StoreResult<StoredMachine> {
    let latest =
        "SELECT * FROM machines WHERE room = $1 AND lesson <= $2 ORDER BY lesson DESC LIMIT 1";
    let snapshot = db.one(latest, &[&room, &lesson], |row| {
        Ok(MachineRow { tally: row.json("tally")?, bytes: row.get("bytes")? })
    })?;
    let saved = snapshot.as_ref().map_or(0, |machine| machine.tally.games());
    let since =
        "SELECT * FROM lessons WHERE room = $1 AND number > $2 AND number <= $3 ORDER BY number";
    let measured = "SELECT * FROM milestones
                    WHERE room = $1 AND lesson <= $2 AND strength IS NOT NULL
                    ORDER BY lesson DESC LIMIT 1";
    Ok(StoredMachine {
        snapshot,
        lessons: db.all(since, &[&room, &saved, &lesson], lesson_row)?,
        measured: db.one(measured, &[&room, &lesson], milestone_row)?,
    })
}

impl Store {
    /// A machine after one of its lessons. If it has had fewer, the inner error says how many.
    pub fn machine_after(
        &self,
        room: RoomId,
        lesson: u64,
    ) -> StoreResult<Result<StoredMachine, u64>> {
        self.read_together(|db| {
            let sql = "SELECT number FROM lessons WHERE room = $1 ORDER BY number DESC LIMIT 1";
            match db.one(sql, &[&room], |row| row.get("number"))?.unwrap_or(0) {
                last if last < lesson => Ok(Err(last)),
                _ => through(db, room, lesson).map(Ok),
            }
        })
    }

    /// The lessons after which a snapshot was taken.
    pub fn snapshot_lessons(&self, room: RoomId) -> StoreResult<BTreeSet<u64>> {
        let sql = "SELECT lesson FROM machines WHERE room = $1";
        self.read(|db| db.all(sql, &[&room], |row| row.get("lesson")).map(BTreeSet::from_iter))
    }

    /// Lessons after a number, each with the name of its visitor.
    pub fn lessons(
        &self,
        room: RoomId,
        after: u64,
        limit: u32,
    ) -> StoreResult<Vec<(LessonRow, Option<String>)>> {
        let sql = "SELECT lessons.*, name FROM lessons LEFT JOIN visitors ON id = visitor
               WHERE room = $1 AND number > $2 ORDER BY number LIMIT $3";
        self.read(|db| {
            db.all(sql, &[&room, &after, &limit], |row| Ok((lesson_row(row)?, row.get("name")?)))
        })
    }

    pub fn first_lesson_by(&self, room: RoomId, visitor: VisitorId) -> StoreResult<Option<u64>> {
        let sql =
            "SELECT number FROM lessons WHERE room = $1 AND visitor = $2 ORDER BY number LIMIT 1";
        self.read(|db| db.one(sql, &[&room, &visitor], |row| row.get("number")))
    }

    /// A game that names a lesson which is missing or another's. A sound store has none.
    pub fn game_without_its_lesson(&self, room: RoomId) -> StoreResult<Option<TableId>> {
        let sql = "SELECT id FROM games
               LEFT JOIN lessons ON lessons.room = games.room AND lessons.number = lesson
               WHERE games.room = $1 AND lesson IS NOT NULL AND lessons.game IS DISTINCT FROM id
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
        let sql = "SELECT id, name, lessons FROM trainers JOIN visitors ON id = visitor
               WHERE room = $1 ORDER BY lessons DESC, name LIMIT $2";
        self.read(|db| {
            db.all(sql, &[&room, &limit], |row| Ok((visitor_row(row)?, row.get("lessons")?)))
        })
    }
}

fn milestone_row(row: &dyn Row) -> StoreResult<MilestoneRow> {
    let strength: Option<Json<StrengthRow>> = row.get("strength")?;
    Ok(MilestoneRow {
        tally: row.json("tally")?,
        strength: strength.map(|Json(strength)| strength),
    })
}

fn lesson_row(row: &dyn Row) -> StoreResult<LessonRow> {
    Ok(LessonRow {
        number: row.get("number")?,
        table: row.get("game")?,
        visitor: row.get("visitor")?,
        moves: row.get("moves")?,
        seats: [row.get("first_seat")?, row.get("second_seat")?],
        capacity: row.get("capacity")?,
        stand_in_moves: row.get("stand_in_moves")?,
        learned_at_ms: row.get("learned_at_ms")?,
    })
}
