//! Matches that are over, and the games that rooms' machines play against each other.

use super::history::LESSON_COUNT;
use super::read::room_row;
use super::{Json, Sql};
use crate::store::*;

pub fn finish_match(db: &dyn Sql, room: RoomId, series: &MatchRow) -> StoreResult<()> {
    let id = series.order.id;
    // Nothing looks here for a visitor who is to be forgotten.
    let kept =
        MatchRow { order: Order { id, visitor: None, key: String::new() }, ..series.clone() };
    db.run("DELETE FROM matches WHERE room = $1 AND id = $2", &[&room, &id])?;
    db.run("INSERT INTO finished_matches VALUES ($1, $2, $3)", &[&room, &id, &Json(kept)])
}

pub fn save_meeting(db: &dyn Sql, meeting: &MeetingRow) -> StoreResult<()> {
    let [first, second] = &meeting.rooms;
    // Either room may have been deleted while they played.
    let sql = "INSERT INTO meetings
               SELECT one.id, other.id, $3 FROM rooms AS one, rooms AS other
               WHERE one.id = $1 AND other.id = $2
               ON CONFLICT (first, second) DO UPDATE SET state = $3";
    db.run(sql, &[first, second, &Json(meeting)])
}

impl Store {
    pub fn finished_match(&self, room: RoomId, id: MatchId) -> StoreResult<Option<MatchRow>> {
        let sql = "SELECT state FROM finished_matches WHERE room = $1 AND id = $2";
        self.read(|db| db.one(sql, &[&room, &id], |row| row.json("state")))
    }

    /// Each spelling of a game that a listed room has.
    pub fn listed_games(&self) -> StoreResult<Vec<String>> {
        let sql = "SELECT DISTINCT game FROM rooms WHERE NOT unlisted";
        self.read(|db| db.all(sql, &[], |row| row.get("game")))
    }

    /// The listed rooms with this spelling of a game whose machines have had most lessons, and at least one.
    pub fn trained_rooms(&self, game: &str, limit: u32) -> StoreResult<Vec<(RoomRow, u64)>> {
        let sql = format!(
            "SELECT * FROM (SELECT *, {LESSON_COUNT} AS lessons
                            FROM rooms WHERE game = $1 AND NOT unlisted) AS listed
             WHERE lessons > 0 ORDER BY lessons DESC, id LIMIT $2"
        );
        self.read(|db| {
            db.all(&sql, &[&game, &limit], |row| Ok((room_row(row)?, row.get("lessons")?)))
        })
    }

    /// The meetings in which one of these rooms has the lower id.
    pub fn meetings(&self, rooms: &[RoomId]) -> StoreResult<Vec<MeetingRow>> {
        let sql = "SELECT state FROM meetings WHERE first = $1";
        self.read_together(|db| {
            let each = rooms.iter().map(|room| db.all(sql, &[room], |row| row.json("state")));
            Ok(each.collect::<StoreResult<Vec<Vec<_>>>>()?.concat())
        })
    }
}
