//! The writes behind a host's actions: making, copying and deleting rooms.

use super::{Json, Sql, history, subject_columns};
use crate::store::*;

const ARCHIVES_KEPT: usize = 10;

pub fn add_room(db: &dyn Sql, definition: &RoomDefinition) -> StoreResult<()> {
    insert_room(db, definition)?;
    history::begin(db, &definition.name, 0)
}

pub fn copy_room(
    db: &dyn Sql,
    from: RoomId,
    to: &RoomDefinition,
    is_archive: bool,
) -> StoreResult<()> {
    insert_room(db, to)?;
    history::share(db, from, &to.name)?;
    if !is_archive {
        return Ok(());
    }
    db.run("UPDATE rooms SET archive_of = $1 WHERE name = $2", &[&from, &to.name])?;
    delete_archives(db, from, ARCHIVES_KEPT)
}

pub fn delete_room(db: &dyn Sql, room: RoomId) -> StoreResult<()> {
    delete_archives(db, room, 0)?;
    history::drop_from(db, room, 0)?;
    db.run("INSERT INTO cleanups VALUES ('room', $1) ON CONFLICT DO NOTHING", &[&room])?;
    let (kind, subject) = subject_columns(&Subject::Machine(room));
    db.run("DELETE FROM ratings WHERE kind = $1 AND subject = $2", &[&kind, &subject])?;
    db.run("DELETE FROM meetings WHERE first = $1 OR second = $1", &[&room])?;
    db.run("DELETE FROM rooms WHERE id = $1", &[&room])
}

fn delete_archives(db: &dyn Sql, room: RoomId, newest_kept: usize) -> StoreResult<()> {
    let sql = "SELECT id FROM rooms WHERE archive_of = $1 ORDER BY id DESC";
    let archives = db.all(sql, &[&room], |row| row.get("id"))?;
    archives.into_iter().skip(newest_kept).try_for_each(|archive| delete_room(db, archive))
}

fn insert_room(db: &dyn Sql, definition: &RoomDefinition) -> StoreResult<()> {
    let RoomDefinition { name, game, rule, host_hash, unlisted, settings } = definition;
    let sql = "INSERT INTO rooms (name, game, rule, host_hash, unlisted, settings)
               VALUES ($1, $2, $3, $4, $5, $6)";
    db.run(sql, &[name, game, rule, host_hash, unlisted, &Json(settings)])
}
