//! What backing up and checking need, beyond the [`Store`] of a running server.

use std::collections::BTreeSet;
use std::path::Path;

use super::Sqlite;
use super::read::{all, one, room_row};
use crate::store::*;

impl Sqlite {
    /// `target` must be an empty file.
    pub fn copy_into(&self, target: &Path) -> StoreResult<()> {
        self.writer.lock().execute("VACUUM INTO ?", [target.to_string_lossy()])?;
        Ok(())
    }

    /// The first thing that SQLite finds wrong with the file.
    pub fn damage(&self) -> StoreResult<Option<String>> {
        let found = one(&self.reader.lock(), "PRAGMA integrity_check(1)", [], |row| {
            row.get::<_, String>(0)
        });
        Ok(found.unwrap_or_else(|error| Some(error.to_string())).filter(|found| found != "ok"))
    }

    pub fn all_rooms(&self) -> StoreResult<Vec<RoomRow>> {
        Ok(all(&self.reader.lock(), "SELECT * FROM rooms ORDER BY name", [], room_row)?)
    }

    pub fn snapshot_lessons(&self, room: RoomId) -> StoreResult<BTreeSet<u64>> {
        let lessons = all(
            &self.reader.lock(),
            "SELECT lesson FROM machines WHERE room = ?",
            [room],
            |row| row.get(0),
        )?;
        Ok(lessons.into_iter().collect())
    }

    pub fn game_without_its_lesson(&self, room: RoomId) -> StoreResult<Option<TableId>> {
        let sql = "SELECT id FROM games LEFT JOIN lessons ON lessons.room = games.room AND lessons.number = lesson
                   WHERE games.room = ? AND lesson IS NOT NULL AND lessons.game IS NOT id LIMIT 1";
        Ok(one(&self.reader.lock(), sql, [room], |row| row.get(0))?)
    }
}
