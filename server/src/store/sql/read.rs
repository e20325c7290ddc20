//! Reads of visitors, rooms, games and ratings.

use std::sync::Arc;

use super::{Row, Sql, machines, subject_columns, tournaments};
use crate::store::*;

impl Store {
    pub fn visitor(&self, token_hash: &SecretHash) -> StoreResult<Option<VisitorRow>> {
        self.read(|db| {
            db.one(
                "SELECT id, name FROM visitors WHERE token_hash = $1",
                &[token_hash],
                visitor_row,
            )
        })
    }

    pub fn stored_bytes(&self, visitor: VisitorId) -> StoreResult<u64> {
        let sql = "SELECT stored_bytes FROM visitors WHERE id = $1";
        self.read(|db| {
            db.one(sql, &[&visitor], |row| row.get("stored_bytes")).map(Option::unwrap_or_default)
        })
    }

    pub fn room(&self, name: &str) -> StoreResult<Option<RoomRow>> {
        self.read(|db| db.one("SELECT * FROM rooms WHERE name = $1", &[&name], room_row))
    }

    /// Listed rooms after a name, each with its number of lessons.
    pub fn listed_rooms(&self, after: &str, limit: u32) -> StoreResult<Vec<(RoomRow, u64)>> {
        let sql =
        "SELECT *, (SELECT coalesce(max(number), 0) FROM lessons WHERE room = rooms.id) AS lessons
         FROM rooms WHERE name > $1 AND NOT unlisted ORDER BY name LIMIT $2";
        self.read(|db| {
            db.all(sql, &[&after, &limit], |row| Ok((room_row(row)?, row.get("lessons")?)))
        })
    }

    pub fn all_rooms(&self) -> StoreResult<Vec<RoomRow>> {
        self.read(|db| db.all("SELECT * FROM rooms ORDER BY name", &[], room_row))
    }

    /// The names of rooms with a game in progress, a match, a running tournament or a pending lesson.
    pub fn busy_rooms(&self) -> StoreResult<Vec<String>> {
        let sql = "SELECT name FROM rooms WHERE id IN (
                   SELECT room FROM tables UNION ALL SELECT room FROM matches
                   UNION ALL SELECT room FROM tournaments WHERE running
                   UNION ALL SELECT room FROM games WHERE no_lesson = 'pending')";
        self.read(|db| db.all(sql, &[], |row| row.get("name")))
    }

    /// All that a room needs to run, with its last `recent` games.
    pub fn load_room(&self, room: RoomId, recent: u32) -> StoreResult<StoredRoom> {
        self.read_together(|db| {
            let StoredMachine { snapshot, lessons, measured } =
                machines::through(db, room, u64::MAX)?;
            let matches = "SELECT state FROM matches WHERE room = $1 ORDER BY id";
            let pending = "SELECT * FROM games WHERE room = $1 AND no_lesson = 'pending'";
            let last_id = "SELECT coalesce(max(id), 0) AS id FROM (
                       SELECT max(id) AS id FROM games WHERE room = $1
                       UNION ALL SELECT max(id) FROM tables WHERE room = $1
                       UNION ALL SELECT max(id) FROM matches WHERE room = $1) AS highest";
            Ok(StoredRoom {
                machine: snapshot,
                lessons,
                measured,
                tables: db.all(
                    "SELECT * FROM tables WHERE room = $1 ORDER BY id",
                    &[&room],
                    table_row,
                )?,
                matches: db.all(matches, &[&room], |row| row.json("state"))?,
                tournament: tournaments::latest(db, room)?,
                pending: db.all(pending, &[&room], game_row)?,
                recent: games(db, room, GameFilter { limit: recent, ..GameFilter::default() })?,
                last_id: db.one(last_id, &[&room], |row| row.get("id"))?.unwrap_or_default(),
            })
        })
    }

    pub fn game(&self, room: RoomId, id: TableId) -> StoreResult<Option<GameRow>> {
        self.read(|db| {
            db.one("SELECT * FROM games WHERE room = $1 AND id = $2", &[&room, &id], game_row)
        })
    }

    /// Each player's best attempt at peg solitaire: the best first, and of equals the earliest.
    pub fn best_results(&self, room: RoomId, limit: u32) -> StoreResult<Vec<(BestRow, GameRow)>> {
        let sql = "SELECT pegs, moves, games.* FROM best_results JOIN games USING (room, number)
               WHERE room = $1 ORDER BY pegs, moves, best_results.number LIMIT $2";
        self.read(|db| {
            db.all(sql, &[&room, &limit], |row| {
                Ok((BestRow { pegs: row.get("pegs")?, moves: row.get("moves")? }, game_row(row)?))
            })
        })
    }

    /// The listed players of a game, best first, each with its name.
    pub fn leaderboard(
        &self,
        game: &str,
        offset: u32,
        limit: u32,
    ) -> StoreResult<Vec<StandingRow>> {
        let sql =
            "SELECT ratings.*, coalesce(visitors.name, rooms.name, subject) AS name FROM ratings
               LEFT JOIN visitors
                   ON visitors.id = CASE kind WHEN 'visitor' THEN CAST(subject AS BIGINT) END
               LEFT JOIN rooms
                   ON rooms.id = CASE kind WHEN 'machine' THEN CAST(subject AS BIGINT) END
               WHERE ratings.game = $1 AND NOT coalesce(rooms.unlisted, FALSE)
               ORDER BY value DESC LIMIT $2 OFFSET $3";
        self.read(|db| {
            db.all(sql, &[&game, &limit, &offset], |row| {
                Ok(StandingRow {
                    subject: subject(row)?,
                    name: row.get("name")?,
                    rating: rating_row(row)?,
                })
            })
        })
    }

    pub fn games(&self, room: RoomId, filter: GameFilter) -> StoreResult<Vec<GameRow>> {
        self.read(|db| games(db, room, filter))
    }

    pub fn rating(&self, game: &str, subject: &Subject) -> StoreResult<Option<RatingRow>> {
        self.read(|db| rating(db, game, subject))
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
        "SELECT * FROM games WHERE room = $2 AND number IN (
             SELECT number FROM {source} AND room = $2 AND number > $3 AND number < $4
             {order} LIMIT $5)
         {order}"
    );
    let (after, before) = (filter.after.unwrap_or(0), filter.before.unwrap_or(u64::MAX));
    db.all(&sql, &[&filter.visitor, &room, &after, &before, &filter.limit], game_row)
}

pub fn rating(db: &dyn Sql, game: &str, subject: &Subject) -> StoreResult<Option<RatingRow>> {
    let (kind, subject) = subject_columns(subject);
    let sql = "SELECT * FROM ratings WHERE kind = $1 AND subject = $2 AND game = $3";
    db.one(sql, &[&kind, &subject, &game], rating_row)
}

pub fn visitor_row(row: &dyn Row) -> StoreResult<VisitorRow> {
    Ok(VisitorRow { id: row.get("id")?, name: row.get("name")? })
}

fn room_row(row: &dyn Row) -> StoreResult<RoomRow> {
    let definition = RoomDefinition {
        name: row.get("name")?,
        game: row.get("game")?,
        rule: row.get("rule")?,
        host_hash: row.get("host_hash")?,
        unlisted: row.get("unlisted")?,
        settings: row.json("settings")?,
    };
    Ok(RoomRow {
        id: row.get("id")?,
        definition,
        state: row.json("state")?,
        archive_of: row.get("archive_of")?,
        stored_bytes: row.get("stored_bytes")?,
    })
}

fn table_row(row: &dyn Row) -> StoreResult<TableRow> {
    Ok(TableRow {
        id: row.get("id")?,
        setup: Arc::new(row.json("setup")?),
        progress: row.json("progress")?,
    })
}

pub fn game_row(row: &dyn Row) -> StoreResult<GameRow> {
    Ok(GameRow {
        table: table_row(row)?,
        number: row.get("number")?,
        result: row.json("result")?,
        lesson: row.get("lesson")?,
        no_lesson: row.get("no_lesson")?,
        finished_at_ms: row.get("finished_at_ms")?,
    })
}

pub fn subject(row: &dyn Row) -> StoreResult<Subject> {
    let (kind, subject): (String, String) = (row.get("kind")?, row.get("subject")?);
    Ok(match (&*kind, subject.parse()) {
        ("visitor", Ok(id)) => Subject::Visitor(VisitorId(id)),
        ("machine", Ok(room)) => Subject::Machine(RoomId(room)),
        _ => Subject::Agent(subject),
    })
}

pub fn rating_row(row: &dyn Row) -> StoreResult<RatingRow> {
    Ok(RatingRow {
        value: row.get("value")?,
        deviation: row.get("deviation")?,
        volatility: row.get("volatility")?,
        games: row.get("games")?,
    })
}
