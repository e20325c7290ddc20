//! Reads of visitors, rooms and ratings.

use sha2::{Digest, Sha256};
use std::time::Duration;

use super::games::{self, games, table_row};
use super::history::LESSON_COUNT;
use super::{
    Row, Sql, invitations, levels, machines, pupils, subject_columns, tournaments, waiting,
};
use crate::common::time::system_time_ms;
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

    pub fn visitor_by_id(&self, id: VisitorId) -> StoreResult<Option<VisitorRow>> {
        self.read(|db| db.one("SELECT id, name FROM visitors WHERE id = $1", &[&id], visitor_row))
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
        let sql = format!(
            "SELECT *, {LESSON_COUNT} AS lessons
             FROM rooms WHERE name > $1 AND NOT unlisted ORDER BY name LIMIT $2"
        );
        self.read(|db| {
            db.all(&sql, &[&after, &limit], |row| Ok((room_row(row)?, row.get("lessons")?)))
        })
    }

    pub fn all_rooms(&self) -> StoreResult<Vec<RoomRow>> {
        self.read(|db| db.all("SELECT * FROM rooms ORDER BY name", &[], room_row))
    }

    /// The rooms with a game in progress, a match, a running tournament or a pending lesson.
    /// A slow game does not count: see [`Store::rooms_due`].
    pub fn busy_rooms(&self) -> StoreResult<Vec<RoomRow>> {
        self.rooms_busy_with("%", 0)
    }

    /// Those in which a visitor has a part in any of these or in a slow game, and perhaps a few others.
    pub fn rooms_awaiting(&self, visitor: VisitorId) -> StoreResult<Vec<RoomRow>> {
        self.rooms_busy_with(&format!("%{visitor}%"), u64::MAX)
    }

    fn rooms_busy_with(&self, pattern: &str, due_by_ms: u64) -> StoreResult<Vec<RoomRow>> {
        let sql = "SELECT * FROM rooms WHERE id IN (
                   SELECT room FROM tables WHERE setup LIKE $1 AND due_ms <= $2
                   UNION ALL SELECT room FROM matches WHERE state LIKE $1
                   UNION ALL SELECT room FROM tournaments WHERE running AND state LIKE $1
                   UNION ALL SELECT room FROM games WHERE no_lesson = 'pending' AND setup LIKE $1)";
        self.read(|db| db.all(sql, &[&pattern, &due_by_ms], room_row))
    }

    /// All that a room needs to run, with its last `recent` games.
    pub fn load_room(&self, room: RoomId, recent: u32) -> StoreResult<StoredRoom> {
        self.read_together(|db| {
            let StoredMachine { snapshot, lessons, measured } =
                machines::through(db, room, u64::MAX)?;
            let matches = "SELECT state FROM matches WHERE room = $1 ORDER BY id";
            let last_id = "SELECT coalesce(max(id), 0) AS id FROM (
                       SELECT max(id) AS id FROM games WHERE room = $1
                       UNION ALL SELECT max(id) FROM tables WHERE room = $1
                       UNION ALL SELECT max(id) FROM finished_matches WHERE room = $1
                       UNION ALL SELECT max(id) FROM matches WHERE room = $1) AS highest";
            let tables = "SELECT * FROM tables WHERE room = $1 ORDER BY id";
            let mut tables = db.all(tables, &[&room], table_row)?;
            let logged = waiting::apply_move_log(db, room, &mut tables)?;
            Ok(StoredRoom {
                machine: snapshot,
                lessons,
                measured,
                level: levels::latest(db, room)?,
                tables,
                logged,
                invitations: invitations::of_room(db, room)?,
                pupils: pupils::of_room(db, room)?,
                matches: db.all(matches, &[&room], |row| row.json("state"))?,
                tournament: tournaments::latest(db, room)?,
                pending: games::pending(db, room)?,
                recent: games(db, room, GameFilter { limit: recent, ..GameFilter::default() })?,
                last_id: db.one(last_id, &[&room], |row| row.get("id"))?.unwrap_or_default(),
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
            db.all(sql, &[&rating_key(game), &limit, &offset], |row| {
                Ok(StandingRow {
                    subject: subject(row)?,
                    name: row.get("name")?,
                    rating: rating_row(row)?,
                })
            })
        })
    }

    pub fn rating(&self, game: &str, subject: &Subject) -> StoreResult<Option<RatingRow>> {
        self.read(|db| rating(db, game, subject))
    }
}

/// A spec that holds a whole file is too long for PostgreSQL to index, so its hash stands for it.
pub fn rating_key(spec: &str) -> String {
    const LONGEST_KEPT: usize = 400;
    match spec.len() {
        ..=LONGEST_KEPT => spec.to_owned(),
        _ => format!("sha256:{}", hex::encode(Sha256::digest(spec))),
    }
}

pub fn rating(db: &dyn Sql, game: &str, subject: &Subject) -> StoreResult<Option<RatingRow>> {
    let (kind, subject) = subject_columns(subject);
    let sql = "SELECT * FROM ratings WHERE kind = $1 AND subject = $2 AND game = $3";
    db.one(sql, &[&kind, &subject, &rating_key(game)], rating_row)
}

pub fn visitor_row(row: &dyn Row) -> StoreResult<VisitorRow> {
    Ok(VisitorRow { id: row.get("id")?, name: row.get("name")? })
}

pub fn room_row(row: &dyn Row) -> StoreResult<RoomRow> {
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

pub fn subject(row: &dyn Row) -> StoreResult<Subject> {
    let (kind, subject): (String, String) = (row.get("kind")?, row.get("subject")?);
    Ok(match (&*kind, subject.parse()) {
        ("visitor", Ok(id)) => Subject::Visitor(VisitorId(id)),
        ("machine", Ok(room)) => Subject::Machine(RoomId(room)),
        _ => Subject::Agent(subject),
    })
}

/// As it stands now, after its player's absence.
pub fn rating_row(row: &dyn Row) -> StoreResult<RatingRow> {
    let stored = RatingRow {
        value: row.get("value")?,
        deviation: row.get("deviation")?,
        volatility: row.get("volatility")?,
        games: row.get("games")?,
    };
    let absence_ms = system_time_ms().saturating_sub(row.get("played_at_ms")?);
    Ok(ratings::after_absence(stored, Duration::from_millis(absence_ms)))
}
