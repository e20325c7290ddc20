//! The levels that machines have reached.

use super::{Json, Row, Sql};
use crate::store::*;

/// An expression for the latest level of the room `rooms.id`.
const LATEST: &str =
    "(SELECT level FROM levels WHERE room = rooms.id ORDER BY lesson DESC LIMIT 1)";

pub fn save(db: &dyn Sql, room: RoomId, level: &LevelRow) -> StoreResult<()> {
    let solved = || level.record.iter().map(|(_, [wins, ..])| f64::from(*wins)).sum();
    let sql = "INSERT INTO levels VALUES ($1, $2, $3, $4)
               ON CONFLICT (room, lesson) DO UPDATE SET merit = $3, level = $4";
    db.run(sql, &[&room, &level.lesson, &level.rating.unwrap_or_else(solved), &Json(level)])
}

pub fn latest(db: &dyn Sql, room: RoomId) -> StoreResult<Option<LevelRow>> {
    let sql = format!("SELECT {LATEST} AS level FROM rooms WHERE id = $1");
    db.one(&sql, &[&room], level_row).map(Option::flatten)
}

impl Store {
    /// Oldest first.
    pub fn levels(&self, room: RoomId) -> StoreResult<Vec<LevelRow>> {
        let sql = "SELECT level FROM levels WHERE room = $1 ORDER BY lesson";
        self.read(|db| db.all(sql, &[&room], |row| row.json("level")))
    }

    /// The latest levels of the rooms that [`Store::listed_rooms`] gives, by their names.
    pub fn listed_levels(&self, after: &str, limit: u32) -> StoreResult<Vec<(String, LevelRow)>> {
        let sql = format!(
            "SELECT name, {LATEST} AS level
             FROM rooms WHERE name > $1 AND NOT unlisted ORDER BY name LIMIT $2"
        );
        self.named_levels(&sql, &[&after, &limit])
    }

    /// The listed rooms of a game, in either spelling, whose trained machines are strongest.
    pub fn best_levels(
        &self,
        [one, other]: &[String; 2],
        limit: u32,
    ) -> StoreResult<Vec<(String, LevelRow)>> {
        let sql = "SELECT name, level FROM rooms JOIN levels ON room = rooms.id
                       AND lesson = (SELECT max(lesson) FROM levels WHERE room = rooms.id)
                   WHERE game IN ($1, $2) AND NOT unlisted AND lesson > 0
                   ORDER BY merit DESC, name LIMIT $3";
        self.named_levels(sql, &[one, other, &limit])
    }

    fn named_levels(
        &self,
        sql: &str,
        params: super::Params,
    ) -> StoreResult<Vec<(String, LevelRow)>> {
        let named = |row: &dyn Row| Ok(Some(row.get("name")?).zip(level_row(row)?));
        self.read(|db| Ok(db.all(sql, params, named)?.into_iter().flatten().collect()))
    }
}

fn level_row(row: &dyn Row) -> StoreResult<Option<LevelRow>> {
    Ok(row.get::<Option<Json<LevelRow>>>("level")?.map(|Json(level)| level))
}
