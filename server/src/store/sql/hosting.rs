//! The writes behind a host's actions: copying, cutting back and deleting.

use super::write::add_room;
use super::{Sql, subject_columns};
use crate::store::*;

const ARCHIVES_KEPT: usize = 10;

/// Every table with a room's id in its column `room`.
pub const TABLES_OF_A_ROOM: [&str; 13] = [
    "best_results",
    "game_visitors",
    "games",
    "lessons",
    "machines",
    "matches",
    "milestones",
    "tables",
    "tournament_games",
    "tournament_machines",
    "tournament_pairings",
    "tournaments",
    "trainers",
];

/// A copy's lessons name no game, because the games stay behind.
pub fn copy_room(
    db: &dyn Sql,
    from: RoomId,
    to: &RoomDefinition,
    is_archive: bool,
) -> StoreResult<()> {
    add_room(db, to)?;
    for (table, columns) in [
        (
            "lessons",
            "number, 0, visitor, moves, first_seat, second_seat, capacity, stand_in_moves, learned_at_ms",
        ),
        ("machines", "lesson, tally, bytes"),
        ("milestones", "lesson, tally, strength"),
        ("trainers", "visitor, lessons"),
    ] {
        let sql = format!(
            "INSERT INTO {table} SELECT (SELECT id FROM rooms WHERE name = $2), {columns}
             FROM {table} WHERE room = $1"
        );
        db.run(&sql, &[&from, &to.name])?;
    }
    if !is_archive {
        return Ok(());
    }
    db.run("UPDATE rooms SET archive_of = $1 WHERE name = $2", &[&from, &to.name])?;
    delete_archives(db, from, ARCHIVES_KEPT)
}

pub fn cut_lessons(db: &dyn Sql, room: RoomId, kept: Option<u64>) -> StoreResult<()> {
    let kept = kept.map_or(-1, |kept| kept.try_into().unwrap_or(i64::MAX));
    for sql in [
        "UPDATE games SET lesson = NULL, no_lesson = 'undone'
         WHERE room = $1 AND id IN (SELECT game FROM lessons WHERE room = $1 AND number > $2)",
        "DELETE FROM lessons WHERE room = $1 AND number > $2",
        "DELETE FROM machines WHERE room = $1 AND lesson > $2",
        "DELETE FROM milestones WHERE room = $1 AND lesson > $2",
    ] {
        db.run(sql, &[&room, &kept])?;
    }
    for sql in [
        "UPDATE games SET no_lesson = 'undone'
         WHERE room = $1 AND no_lesson = 'pending'",
        "DELETE FROM trainers WHERE room = $1",
        "INSERT INTO trainers SELECT room, visitor, count(*) FROM lessons
         WHERE room = $1 AND visitor IS NOT NULL GROUP BY room, visitor",
    ] {
        db.run(sql, &[&room])?;
    }
    Ok(())
}

pub fn delete_room(db: &dyn Sql, room: RoomId) -> StoreResult<()> {
    delete_archives(db, room, 0)?;
    for table in TABLES_OF_A_ROOM {
        db.run(&format!("DELETE FROM {table} WHERE room = $1"), &[&room])?;
    }
    let (kind, subject) = subject_columns(&Subject::Machine(room));
    db.run("DELETE FROM ratings WHERE kind = $1 AND subject = $2", &[&kind, &subject])?;
    db.run("DELETE FROM rooms WHERE id = $1", &[&room])
}

fn delete_archives(db: &dyn Sql, room: RoomId, newest_kept: usize) -> StoreResult<()> {
    let sql = "SELECT id FROM rooms WHERE archive_of = $1 ORDER BY id DESC";
    let archives = db.all(sql, &[&room], |row| row.get("id"))?;
    archives.into_iter().skip(newest_kept).try_for_each(|archive| delete_room(db, archive))
}
