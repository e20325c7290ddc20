//! Reads of a machine's life: its snapshots, lessons, milestones and trainers.

use rusqlite::{Connection, Result, Row, params};

use super::columns::{Json, clamped};
use super::read::{all, json, one};
use crate::store::*;

/// The machine after `lesson`, or after its last if it has had fewer.
pub fn through(db: &Connection, room: RoomId, lesson: u64) -> Result<StoredMachine> {
    let lesson = clamped(lesson);
    let latest =
        "SELECT * FROM machines WHERE room = ? AND lesson <= ? ORDER BY lesson DESC LIMIT 1";
    let snapshot = one(db, latest, params![room, lesson], |row| {
        Ok(MachineRow { tally: json(row, "tally")?, bytes: row.get("bytes")? })
    })?;
    let saved = snapshot.as_ref().map_or(0, |machine| machine.tally.games());
    let since =
        "SELECT * FROM lessons WHERE room = ? AND number > ? AND number <= ? ORDER BY number";
    let measured =
        "SELECT * FROM milestones WHERE room = ? AND lesson <= ? AND strength IS NOT NULL
                    ORDER BY lesson DESC LIMIT 1";
    Ok(StoredMachine {
        snapshot,
        lessons: all(db, since, params![room, saved, lesson], lesson_row)?,
        measured: one(db, measured, params![room, lesson], milestone_row)?,
    })
}

pub fn after(db: &Connection, room: RoomId, lesson: u64) -> Result<Result<StoredMachine, u64>> {
    let sql = "SELECT coalesce(max(number), 0) FROM lessons WHERE room = ?";
    match db.prepare_cached(sql)?.query_row([room], |row| row.get(0))? {
        last if last < lesson => Ok(Err(last)),
        _ => through(db, room, lesson).map(Ok),
    }
}

pub fn lessons(
    db: &Connection,
    room: RoomId,
    after: u64,
    limit: u32,
) -> Result<Vec<(LessonRow, Option<String>)>> {
    let sql = "SELECT lessons.*, name FROM lessons LEFT JOIN visitors ON id = visitor
               WHERE room = ? AND number > ? ORDER BY number LIMIT ?";
    all(db, sql, params![room, clamped(after), limit], |row| {
        Ok((lesson_row(row)?, row.get("name")?))
    })
}

pub fn first_lesson_by(db: &Connection, room: RoomId, visitor: VisitorId) -> Result<Option<u64>> {
    let sql = "SELECT number FROM lessons WHERE room = ? AND visitor = ? ORDER BY number LIMIT 1";
    one(db, sql, params![room, clamped(visitor)], |row| row.get(0))
}

pub fn milestones(db: &Connection, room: RoomId) -> Result<Vec<MilestoneRow>> {
    all(db, "SELECT * FROM milestones WHERE room = ? ORDER BY lesson", [room], milestone_row)
}

pub fn trainers(db: &Connection, room: RoomId, limit: u32) -> Result<Vec<(VisitorRow, u64)>> {
    let sql = "SELECT id, name, lessons FROM trainers CROSS JOIN visitors ON id = visitor
               WHERE room = ? ORDER BY lessons DESC, name LIMIT ?";
    all(db, sql, params![room, limit], |row| {
        Ok((VisitorRow { id: row.get("id")?, name: row.get("name")? }, row.get("lessons")?))
    })
}

fn milestone_row(row: &Row) -> Result<MilestoneRow> {
    let strength: Option<Json<StrengthRow>> = row.get("strength")?;
    Ok(MilestoneRow {
        tally: json(row, "tally")?,
        strength: strength.map(|Json(strength)| strength),
    })
}

fn lesson_row(row: &Row) -> Result<LessonRow> {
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
