//! Reads of finished games.

use std::sync::Arc;

use super::{Json, Row, Sql};
use crate::store::*;

/// The columns that [`game_row`] needs.
///
/// A game's row keeps the number that its lesson was first given. If the history has been revised
/// since, the lesson is looked up, and may have another number or be gone.
pub const GAME: &str = "
    games.*,
    CASE WHEN games.lesson IS NULL
              OR games.number > (SELECT revised_after FROM rooms WHERE rooms.id = games.room)
         THEN games.lesson
         ELSE (SELECT lessons.number FROM segments CROSS JOIN lessons
               WHERE segments.room = games.room AND NOT inherited AND lessons.run = segments.run
               AND lessons.game = games.id AND lessons.number <= last_lesson)
    END AS current_lesson,
    (SELECT string_agg(CAST(cleanups.id AS TEXT), ' ') FROM cleanups WHERE kind = 'visitor')
        AS being_forgotten";

impl Store {
    pub fn game(&self, room: RoomId, id: TableId) -> StoreResult<Option<GameRow>> {
        let sql = format!("SELECT {GAME} FROM games WHERE room = $1 AND id = $2");
        self.read(|db| db.one(&sql, &[&room, &id], game_row))
    }

    /// Each player's best attempt at a game with one seat: the best first, and of equals the earliest.
    pub fn best_results(&self, room: RoomId, limit: u32) -> StoreResult<Vec<(BestRow, GameRow)>> {
        let sql = format!(
            "SELECT pegs, missed, helped, moves, {GAME} FROM best_results JOIN games USING (room, number)
               WHERE room = $1 ORDER BY pegs, missed, helped, moves, best_results.number LIMIT $2"
        );
        self.read(|db| {
            db.all(&sql, &[&room, &limit], |row| {
                let best = BestRow {
                    pegs: row.get("pegs")?,
                    missed: row.get("missed")?,
                    helped: row.get("helped")?,
                    moves: row.get("moves")?,
                };
                Ok((best, game_row(row)?))
            })
        })
    }

    pub fn games(&self, room: RoomId, filter: GameFilter) -> StoreResult<Vec<GameRow>> {
        self.read(|db| games(db, room, filter))
    }
}

pub fn games(db: &dyn Sql, room: RoomId, filter: GameFilter) -> StoreResult<Vec<GameRow>> {
    let source = match (filter.visitor, filter.unseen) {
        (None, _) => "games WHERE CAST($1 AS BIGINT) IS NULL",
        (Some(_), false) => "game_visitors WHERE visitor = $1",
        (Some(_), true) => "game_visitors WHERE visitor = $1 AND unseen",
    };
    let order = if filter.after.is_some() { "ORDER BY number" } else { "ORDER BY number DESC" };
    // As a join, SQLite would go through all the room's games in search of the visitor's.
    let sql = format!(
        "SELECT {GAME} FROM games WHERE room = $2 AND number IN (
             SELECT number FROM {source} AND room = $2 AND number > $3 AND number < $4
             {order} LIMIT $5)
         {order}"
    );
    let (after, before) = (filter.after.unwrap_or(0), filter.before.unwrap_or(u64::MAX));
    db.all(&sql, &[&filter.visitor, &room, &after, &before, &filter.limit], game_row)
}

/// Those whose lesson is pending.
pub fn pending(db: &dyn Sql, room: RoomId) -> StoreResult<Vec<GameRow>> {
    let sql = format!("SELECT {GAME} FROM games WHERE room = $1 AND no_lesson = 'pending'");
    db.all(&sql, &[&room], game_row)
}

pub fn table_row(row: &dyn Row) -> StoreResult<TableRow> {
    Ok(TableRow {
        id: row.get("id")?,
        setup: Arc::new(row.json("setup")?),
        progress: row.json("progress")?,
    })
}

pub fn game_row(row: &dyn Row) -> StoreResult<GameRow> {
    let mut table = table_row(row)?;
    let being_forgotten: Option<String> = row.get("being_forgotten")?;
    for id in being_forgotten.iter().flat_map(|ids| ids.split(' ')).flat_map(str::parse) {
        Arc::make_mut(&mut table.setup).forget(VisitorId(id));
    }
    let (first, lesson): (Option<u64>, _) = (row.get("lesson")?, row.get("current_lesson")?);
    Ok(GameRow {
        table,
        number: row.get("number")?,
        result: row.json("result")?,
        lesson,
        no_lesson: match (first, lesson) {
            (Some(_), None) => Some(NoLesson::Undone),
            _ => row.get("no_lesson")?,
        },
        finished_at_ms: row.get("finished_at_ms")?,
        ratings: row.get::<Option<Json<_>>>("ratings")?.map(|Json(ratings)| ratings),
    })
}
