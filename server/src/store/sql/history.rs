//! Writes to a room's history: the lessons and snapshots of its machine.
//!
//! They are stored in *runs*, which rooms share. A history is a list of *segments*, each the
//! beginning of one run. Only the last is open, and new lessons go to its run. So to copy a
//! history or to cut it back is to change a few segments, however many lessons it has.
//!
//! ```text
//! class     | run 7: 0..=900  | run 31: 901..          after a rewind to lesson 900
//! class.1   | run 7: 0..=1000       | run 8: 1001..    its archive
//! ```

use std::ops::Range;

use super::{Json, Sql, ToValue, drafts};
use crate::store::*;

/// The `last_lesson` of an open segment.
const OPEN: u64 = 1 << 62;

/// Trainers are counted in blocks of this many lessons, so that a count can end anywhere in a run.
pub const BLOCK: u64 = 1000;

/// An expression for the number of lessons of the room `rooms.id`.
pub const LESSON_COUNT: &str = "coalesce((
    SELECT coalesce((SELECT max(number) FROM lessons WHERE run = segments.run),
                    nullif(first_lesson, 0) - 1)
    FROM segments WHERE room = rooms.id ORDER BY first_lesson DESC LIMIT 1), 0)";

pub type RunId = u64;

pub struct Segment {
    pub run: RunId,
    pub last_lesson: u64,
    /// Its lessons came with a copy, and name the games of another room.
    pub inherited: bool,
}

/// A table of one row: the run that holds lesson `$2` of room `$1`. A deleted room has none.
const RUN_IN_A_ROOM: &str = "(SELECT run FROM segments WHERE room = $1 AND first_lesson <= $2
                              ORDER BY first_lesson DESC LIMIT 1) AS owner";

/// Far above any room's id, which is that of its first run.
pub fn new_run() -> RunId {
    rand::random_range(1 << 48..1 << 62)
}

/// Those that reach into the lessons from `first` to `last`, in order.
pub fn segments(db: &dyn Sql, room: RoomId, first: u64, last: u64) -> StoreResult<Vec<Segment>> {
    let sql = "SELECT * FROM segments WHERE room = $1 AND last_lesson >= $2 AND first_lesson <= $3
               ORDER BY first_lesson";
    db.all(sql, &[&room, &first, &last], |row| {
        Ok(Segment {
            run: row.get("run")?,
            last_lesson: row.get("last_lesson")?,
            inherited: row.get("inherited")?,
        })
    })
}

/// `None` if there is no such room.
pub fn lesson_count(db: &dyn Sql, room: RoomId) -> StoreResult<Option<u64>> {
    let sql = format!("SELECT {LESSON_COUNT} AS lessons FROM rooms WHERE id = $1");
    db.one(&sql, &[&room], |row| row.get("lessons"))
}

/// Opens the first run of a room that has just been added.
pub fn begin(db: &dyn Sql, room_name: &str, first_lesson: u64) -> StoreResult<()> {
    let sql = "INSERT INTO segments SELECT id, $2, $3, id, FALSE FROM rooms WHERE name = $1";
    db.run(sql, &[&room_name, &first_lesson, &OPEN])
}

/// Puts a draft in the place of that run.
pub fn begin_with(db: &dyn Sql, room_name: &str, draft: DraftId) -> StoreResult<()> {
    let sql = "UPDATE segments SET run = $2 WHERE room = (SELECT id FROM rooms WHERE name = $1)";
    db.run(sql, &[&room_name, &drafts::finish(db, draft)?])
}

pub fn add_lesson(db: &dyn Sql, room: RoomId, lesson: &LessonRow) -> StoreResult<()> {
    insert_lesson(db, RUN_IN_A_ROOM, &room, lesson)?;
    let LessonRow { number, table, visitor, .. } = lesson;
    if let Some(visitor) = visitor {
        let sql = format!(
            "INSERT INTO trainers SELECT run, $3, $4, 1 FROM {RUN_IN_A_ROOM} WHERE TRUE
             ON CONFLICT (run, block, visitor) DO UPDATE SET lessons = trainers.lessons + 1"
        );
        db.run(&sql, &[&room, number, &(number / BLOCK), visitor])?;
    }
    let sql = "UPDATE games SET lesson = $1, no_lesson = NULL
               WHERE room = $2 AND id = $3 AND lesson IS NULL";
    db.run(sql, &[number, &room, table])
}

/// Rooms that share a lesson share all before it, so any of them may save the snapshot for all.
pub fn save_snapshot(db: &dyn Sql, room: RoomId, machine: &MachineRow) -> StoreResult<()> {
    insert_snapshot(db, RUN_IN_A_ROOM, &room, machine)
}

/// Only in the run that goes on after them. A room that shares one of them replays more lessons.
pub fn drop_snapshots(db: &dyn Sql, room: RoomId, lessons: &Range<u64>) -> StoreResult<()> {
    let sql = format!(
        "DELETE FROM machines
         WHERE run = (SELECT run FROM {RUN_IN_A_ROOM}) AND lesson < $2 AND lesson >= $3"
    );
    db.run(&sql, &[&room, &lessons.end, &lessons.start])
}

/// `run` is a table that gives the run, from `owner` as `$1` and the lesson's number as `$2`.
pub fn insert_lesson(
    db: &dyn Sql,
    run: &str,
    owner: &dyn ToValue,
    lesson: &LessonRow,
) -> StoreResult<()> {
    let LessonRow {
        number,
        table,
        visitor,
        moves,
        seats,
        capacity,
        stand_in_moves,
        learned_at_ms,
        forfeited,
    } = lesson;
    let [first, second] = seats;
    db.run(
        &format!(
            "INSERT INTO lessons SELECT run, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11 FROM {run}"
        ),
        &[
            owner,
            number,
            table,
            visitor,
            moves,
            first,
            second,
            capacity,
            stand_in_moves,
            learned_at_ms,
            forfeited,
        ],
    )
}

/// `run` and `owner` are as for [`insert_lesson`].
pub fn insert_snapshot(
    db: &dyn Sql,
    run: &str,
    owner: &dyn ToValue,
    machine: &MachineRow,
) -> StoreResult<()> {
    let sql = format!(
        "INSERT INTO machines SELECT run, $2, $3, $4 FROM {run} WHERE TRUE
         ON CONFLICT (run, lesson) DO UPDATE SET tally = $3, bytes = $4"
    );
    db.run(&sql, &[owner, &machine.tally.games(), &Json(&machine.tally), &machine.bytes])
}

/// Gives a room that has just been added the history of another, as it now stands.
pub fn share(db: &dyn Sql, from: RoomId, to_name: &str) -> StoreResult<()> {
    let Some(count) = lesson_count(db, from)? else { return begin(db, to_name, 0) };
    for sql in [
        "INSERT INTO segments
         SELECT id, first_lesson, CASE WHEN last_lesson < $3 THEN last_lesson ELSE $3 END, run, TRUE
         FROM rooms, segments WHERE name = $2 AND room = $1 AND first_lesson <= $3",
        // Milestones are few, and depend on the room's settings, so each room has its own.
        "INSERT INTO milestones SELECT id, lesson, tally, strength
         FROM rooms, milestones WHERE name = $2 AND room = $1 AND lesson <= $3",
        "INSERT INTO levels SELECT id, lesson, merit, level
         FROM rooms, levels WHERE name = $2 AND room = $1 AND lesson <= $3",
    ] {
        db.run(sql, &[&from, &to_name, &count])?;
    }
    begin(db, to_name, count + 1)
}

/// Keeps the first `kept` lessons, and goes on with a draft or else a new run.
pub fn cut(
    db: &dyn Sql,
    room: RoomId,
    kept: Option<u64>,
    draft: Option<DraftId>,
) -> StoreResult<()> {
    let first_new = kept.map_or(0, |kept| kept + 1);
    drop_from(db, room, first_new)?;
    let run = draft.map_or_else(|| Ok(new_run()), |draft| drafts::finish(db, draft))?;
    db.run(
        "INSERT INTO segments VALUES ($1, $2, $3, $4, FALSE)",
        &[&room, &first_new, &OPEN, &run],
    )?;
    for sql in [
        "UPDATE games SET no_lesson = 'undone' WHERE room = $1 AND no_lesson = 'pending'",
        "UPDATE rooms SET revised_after = (SELECT coalesce(max(number), 0) FROM games WHERE room = $1)
         WHERE id = $1",
    ] {
        db.run(sql, &[&room])?;
    }
    Ok(())
}

/// Lets go of a lesson and all later ones. The cleanup deletes those that no other room has.
pub fn drop_from(db: &dyn Sql, room: RoomId, lesson: u64) -> StoreResult<()> {
    for sql in [
        "INSERT INTO cleanups SELECT 'run', run FROM segments WHERE room = $1 AND last_lesson >= $2
         ON CONFLICT DO NOTHING",
        "DELETE FROM segments WHERE room = $1 AND first_lesson >= $2",
        "UPDATE segments SET last_lesson = CAST($2 AS BIGINT) - 1 WHERE room = $1 AND last_lesson >= $2",
        "DELETE FROM milestones WHERE room = $1 AND lesson >= $2",
        "DELETE FROM levels WHERE room = $1 AND lesson >= $2",
    ] {
        db.run(sql, &[&room, &lesson])?;
    }
    Ok(())
}
