//! The writes behind a host's actions: copying, cutting back and deleting.

use rusqlite::{Connection, Result, params};

use super::columns::{self, clamped};
use super::read::all;
use super::write::{add_room, run};
use crate::store::*;

const ARCHIVES_KEPT: u32 = 10;

/// A copy's lessons name no game, because the games stay behind.
pub fn copy_room(
    db: &Connection,
    from: RoomId,
    to: &RoomDefinition,
    is_archive: bool,
) -> Result<()> {
    add_room(db, to)?;
    let copy = db.last_insert_rowid();
    for sql in [
        "INSERT INTO lessons SELECT ?2, number, 0, visitor, moves, first_seat, second_seat, capacity,
             stand_in_moves, learned_at_ms FROM lessons WHERE room = ?1",
        "INSERT INTO machines SELECT ?2, lesson, tally, bytes FROM machines WHERE room = ?1",
        "INSERT INTO milestones SELECT ?2, lesson, tally, strength FROM milestones WHERE room = ?1",
        "INSERT INTO trainers SELECT ?2, visitor, lessons FROM trainers WHERE room = ?1",
    ] {
        run(db, sql, params![from, copy])?;
    }
    if !is_archive {
        return Ok(());
    }
    run(db, "UPDATE rooms SET archive_of = ? WHERE id = ?", params![from, copy])?;
    delete_archives(db, from, ARCHIVES_KEPT)
}

pub fn cut_lessons(db: &Connection, room: RoomId, kept: Option<u64>) -> Result<()> {
    for sql in [
        "UPDATE games SET lesson = NULL, no_lesson = 'undone'
         WHERE room = ?1 AND id IN (SELECT game FROM lessons WHERE room = ?1 AND number > ?2)",
        "DELETE FROM lessons WHERE room = ?1 AND number > ?2",
        "DELETE FROM machines WHERE room = ?1 AND lesson > ?2",
        "DELETE FROM milestones WHERE room = ?1 AND lesson > ?2",
    ] {
        run(db, sql, params![room, kept.map_or(-1, clamped)])?;
    }
    for sql in [
        "UPDATE games INDEXED BY pending_games SET no_lesson = 'undone' WHERE room = ? AND no_lesson = 'pending'",
        "DELETE FROM trainers WHERE room = ?",
        "INSERT INTO trainers SELECT room, visitor, count(*) FROM lessons
         WHERE room = ? AND visitor IS NOT NULL GROUP BY visitor",
    ] {
        run(db, sql, [room])?;
    }
    Ok(())
}

pub fn delete_room(db: &Connection, room: RoomId) -> Result<()> {
    delete_archives(db, room, 0)?;
    let with_room =
        "SELECT tables.name FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
                     WHERE tables.type = 'table' AND columns.name = 'room'";
    for table in all(db, with_room, [], |row| row.get::<_, String>(0))? {
        db.execute(&format!("DELETE FROM {table} WHERE room = ?"), [room])?;
    }
    let (kind, subject) = columns::subject_columns(&Subject::Machine(room));
    run(db, "DELETE FROM ratings WHERE kind = ? AND subject = ?", [kind, &subject])?;
    run(db, "DELETE FROM rooms WHERE id = ?", [room]).map(drop)
}

fn delete_archives(db: &Connection, room: RoomId, newest_kept: u32) -> Result<()> {
    let sql = "SELECT id FROM rooms WHERE archive_of = ? ORDER BY id DESC LIMIT -1 OFFSET ?";
    let archives = all(db, sql, params![room, newest_kept], |row| row.get(0))?;
    archives.into_iter().try_for_each(|archive| delete_room(db, archive))
}
