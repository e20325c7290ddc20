use std::sync::Arc;

use rusqlite::{Connection, OptionalExtension, Params, Result, Row, params};
use serde::de::DeserializeOwned;

use super::columns::{self, Json, clamped};
use super::{machines, tournaments};
use crate::store::*;

pub fn visitor(db: &Connection, token_hash: &SecretHash) -> Result<Option<VisitorRow>> {
    one(db, "SELECT id, name FROM visitors WHERE token_hash = ?", [token_hash], |row| {
        Ok(VisitorRow { id: row.get("id")?, name: row.get("name")? })
    })
}

pub fn stored_bytes(db: &Connection, visitor: VisitorId) -> Result<u64> {
    one(db, "SELECT stored_bytes FROM visitors WHERE id = ?", [visitor], |row| row.get(0))
        .map(Option::unwrap_or_default)
}

pub fn room(db: &Connection, name: &str) -> Result<Option<RoomRow>> {
    one(db, "SELECT * FROM rooms WHERE name = ?", [name], room_row)
}

pub fn listed_rooms(db: &Connection, after: &str, limit: u32) -> Result<Vec<(RoomRow, u64)>> {
    let sql =
        "SELECT *, (SELECT coalesce(max(number), 0) FROM lessons WHERE room = rooms.id) AS lessons
               FROM rooms WHERE name > ? AND NOT unlisted ORDER BY name LIMIT ?";
    all(db, sql, params![after, limit], |row| Ok((room_row(row)?, row.get("lessons")?)))
}

pub fn busy_rooms(db: &Connection) -> Result<Vec<String>> {
    let sql = "SELECT name FROM rooms WHERE id IN (
                   SELECT room FROM tables UNION ALL SELECT room FROM matches
                   UNION ALL SELECT room FROM tournaments WHERE running
                   UNION ALL SELECT room FROM games WHERE no_lesson = 'pending')";
    all(db, sql, [], |row| row.get("name"))
}

pub fn whole_room(db: &Connection, room: RoomId, recent: u32) -> Result<StoredRoom> {
    let StoredMachine { snapshot, lessons, measured } = machines::through(db, room, u64::MAX)?;
    let pending =
        "SELECT * FROM games INDEXED BY pending_games WHERE room = ? AND no_lesson = 'pending'";
    let last_id = "SELECT max((SELECT coalesce(max(id), 0) FROM games WHERE room = ?1),
                              (SELECT coalesce(max(id), 0) FROM tables WHERE room = ?1),
                              (SELECT coalesce(max(id), 0) FROM matches WHERE room = ?1))";
    Ok(StoredRoom {
        machine: snapshot,
        lessons,
        measured,
        tables: all(db, "SELECT * FROM tables WHERE room = ? ORDER BY id", [room], table_row)?,
        matches: all(db, "SELECT state FROM matches WHERE room = ? ORDER BY id", [room], |row| {
            json(row, "state")
        })?,
        tournament: tournaments::latest(db, room)?,
        pending: all(db, pending, [room], game_row)?,
        recent: games(db, room, GameFilter { limit: recent, ..GameFilter::default() })?,
        last_id: db.prepare_cached(last_id)?.query_row([room], |row| row.get(0))?,
    })
}

pub fn game(db: &Connection, room: RoomId, id: TableId) -> Result<Option<GameRow>> {
    one(db, "SELECT * FROM games WHERE room = ? AND id = ?", params![room, clamped(id)], game_row)
}

pub fn games(db: &Connection, room: RoomId, filter: GameFilter) -> Result<Vec<GameRow>> {
    let source = match (filter.visitor, filter.unseen) {
        (None, _) => "games WHERE :visitor IS NULL",
        (Some(_), false) => {
            "game_visitors CROSS JOIN games USING (room, number) WHERE visitor = :visitor"
        }
        (Some(_), true) => {
            "game_visitors INDEXED BY unseen_games CROSS JOIN games USING (room, number)
             WHERE visitor = :visitor AND unseen"
        }
    };
    let direction = if filter.after.is_some() { "ASC" } else { "DESC" };
    let sql = format!(
        "SELECT games.* FROM {source} AND room = :room AND number > :after AND number < :before
         ORDER BY number {direction} LIMIT :limit"
    );
    let bounds = rusqlite::named_params! {
        ":visitor": filter.visitor,
        ":room": room,
        ":after": clamped(filter.after.unwrap_or(0)),
        ":before": clamped(filter.before.unwrap_or(u64::MAX)),
        ":limit": filter.limit,
    };
    all(db, &sql, bounds, game_row)
}

pub fn best_results(db: &Connection, room: RoomId, limit: u32) -> Result<Vec<(BestRow, GameRow)>> {
    let sql = "SELECT pegs, moves, games.* FROM best_results CROSS JOIN games USING (room, number)
               WHERE room = ? ORDER BY pegs, moves, best_results.number LIMIT ?";
    all(db, sql, params![room, limit], |row| {
        Ok((BestRow { pegs: row.get("pegs")?, moves: row.get("moves")? }, game_row(row)?))
    })
}

pub fn rating(db: &Connection, game: &str, subject: &Subject) -> Result<Option<RatingRow>> {
    let (kind, subject) = columns::subject_columns(subject);
    one(
        db,
        "SELECT * FROM ratings WHERE kind = ? AND subject = ? AND game = ?",
        [kind, &subject, game],
        rating_row,
    )
}

pub fn leaderboard(
    db: &Connection,
    game: &str,
    offset: u32,
    limit: u32,
) -> Result<Vec<StandingRow>> {
    let sql = "SELECT ratings.*, coalesce(visitors.name, rooms.name, subject) AS name FROM ratings
               LEFT JOIN visitors ON kind = 'visitor' AND visitors.id = CAST(subject AS INTEGER)
               LEFT JOIN rooms ON kind = 'machine' AND rooms.id = CAST(subject AS INTEGER)
               WHERE ratings.game = ? AND NOT coalesce(rooms.unlisted, 0)
               ORDER BY value DESC LIMIT ? OFFSET ?";
    all(db, sql, params![game, limit, offset], |row| {
        Ok(StandingRow {
            subject: columns::subject(row.get_ref("kind")?.as_str()?, row.get("subject")?),
            name: row.get("name")?,
            rating: rating_row(row)?,
        })
    })
}

pub fn one<T>(
    db: &Connection,
    sql: &str,
    params: impl Params,
    read: impl FnOnce(&Row) -> Result<T>,
) -> Result<Option<T>> {
    db.prepare_cached(sql)?.query_row(params, read).optional()
}

pub fn all<T>(
    db: &Connection,
    sql: &str,
    params: impl Params,
    read: impl FnMut(&Row) -> Result<T>,
) -> Result<Vec<T>> {
    db.prepare_cached(sql)?.query_map(params, read)?.collect()
}

pub fn json<T: DeserializeOwned>(row: &Row, column: &str) -> Result<T> {
    row.get(column).map(|Json(value)| value)
}

pub fn room_row(row: &Row) -> Result<RoomRow> {
    let definition = RoomDefinition {
        name: row.get("name")?,
        game: row.get("game")?,
        rule: row.get("rule")?,
        host_hash: row.get("host_hash")?,
        unlisted: row.get("unlisted")?,
        settings: json(row, "settings")?,
    };
    Ok(RoomRow {
        id: row.get("id")?,
        definition,
        state: json(row, "state")?,
        archive_of: row.get("archive_of")?,
        stored_bytes: row.get("stored_bytes")?,
    })
}

fn table_row(row: &Row) -> Result<TableRow> {
    Ok(TableRow {
        id: row.get("id")?,
        setup: Arc::new(json(row, "setup")?),
        progress: json(row, "progress")?,
    })
}

pub fn game_row(row: &Row) -> Result<GameRow> {
    Ok(GameRow {
        table: table_row(row)?,
        number: row.get("number")?,
        result: json(row, "result")?,
        lesson: row.get("lesson")?,
        no_lesson: row.get("no_lesson")?,
        finished_at_ms: row.get("finished_at_ms")?,
    })
}

fn rating_row(row: &Row) -> Result<RatingRow> {
    Ok(RatingRow {
        value: row.get("value")?,
        deviation: row.get("deviation")?,
        volatility: row.get("volatility")?,
        games: row.get("games")?,
    })
}
