//! Reading and writing tournaments.

use super::games::{GAME, game_row};
use super::{Json, Sql};
use crate::store::*;

pub fn save(db: &dyn Sql, room: RoomId, row: &TournamentRow) -> StoreResult<()> {
    let sql = "INSERT INTO tournaments VALUES ($1, $2, $3, $4)
               ON CONFLICT (room, id) DO UPDATE SET running = $3, state = $4";
    db.run(sql, &[&room, &row.id, &(row.phase == Phase::Running), &Json(row)])
}

pub fn set_machines(db: &dyn Sql, room: RoomId, files: &[Vec<u8>]) -> StoreResult<()> {
    db.run("DELETE FROM tournament_machines WHERE room = $1", &[&room])?;
    files.iter().enumerate().try_for_each(|(number, file)| {
        db.run("INSERT INTO tournament_machines VALUES ($1, $2, $3)", &[&room, &number, file])
    })
}

pub fn score(
    db: &dyn Sql,
    (room, tournament): (RoomId, u64),
    pairing: &PairingRow,
    number: u64,
    fingerprint: i64,
) -> StoreResult<()> {
    let [first, second] = pairing.entrants;
    let sql = "INSERT INTO tournament_pairings VALUES ($1, $2, $3, $4, $5)
               ON CONFLICT (room, tournament, first, second) DO UPDATE SET results = $5";
    db.run(sql, &[&room, &tournament, &first, &second, &Json(pairing)])?;
    let sql = "INSERT INTO tournament_games VALUES ($1, $2, $3, $4)";
    db.run(sql, &[&room, &tournament, &number, &fingerprint])
}

pub fn forget(db: &dyn Sql, visitor: VisitorId, room: RoomId, id: u64) -> StoreResult<()> {
    let sql = "SELECT state FROM tournaments WHERE room = $1 AND id = $2";
    let found = db.one(sql, &[&room, &id], |row| Ok((row.get("state")?, row.json("state")?)))?;
    let Some((as_read, mut row)): Option<(String, TournamentRow)> = found else { return Ok(()) };
    row.forget(visitor);
    // Never over what the room's own node has saved since.
    let sql = "UPDATE tournaments SET state = $1 WHERE room = $2 AND id = $3 AND state = $4";
    db.run(sql, &[&Json(&row), &room, &id, &as_read])
}

impl Store {
    /// The writes that forget a visitor, in order. They may be committed a few at a time.
    pub fn writes_to_forget(&self, visitor: VisitorId) -> StoreResult<Vec<Write>> {
        // This goes through every tournament, which a commit must not.
        let sql = "SELECT room, id FROM tournaments WHERE state LIKE $1";
        let entries = self.read(|db| {
            db.all(sql, &[&format!("%{visitor}%")], |row| {
                Ok(Write::ForgetEntrant {
                    visitor,
                    room: row.get("room")?,
                    tournament: row.get("id")?,
                })
            })
        })?;
        Ok(entries.into_iter().chain([Write::ForgetVisitor(visitor)]).collect())
    }

    /// Newest first.
    pub fn tournaments(
        &self,
        room: RoomId,
        before: u64,
        limit: u32,
    ) -> StoreResult<Vec<TournamentRow>> {
        let sql =
            "SELECT state FROM tournaments WHERE room = $1 AND id < $2 ORDER BY id DESC LIMIT $3";
        self.read(|db| db.all(sql, &[&room, &before, &limit], |row| row.json("state")))
    }

    /// A tournament's games after a number, rising: all of them, or those `between` two entrants.
    pub fn tournament_games(
        &self,
        (room, tournament): (RoomId, u64),
        between: Option<[u32; 2]>,
        after: u64,
        limit: u32,
    ) -> StoreResult<Vec<GameRow>> {
        let sql = format!(
            "SELECT {GAME} FROM tournament_games JOIN games USING (room, number)
               WHERE room = $1 AND tournament = $2 AND number > $3 AND (setup LIKE $5 OR setup LIKE $6)
               ORDER BY tournament_games.number LIMIT $4"
        );
        let [one_way, other_way] = between.map_or(["%"; 2].map(String::from), |[a, b]| {
            [[a, b], [b, a]].map(|[a, b]| format!(r#"%"entrants":[{a},{b}]%"#))
        });
        let params: super::Params = &[&room, &tournament, &after, &limit, &one_way, &other_way];
        self.read(|db| db.all(&sql, params, game_row))
    }

    /// A tournament of a room or, without an id, its latest.
    pub fn tournament(&self, room: RoomId, id: Option<u64>) -> StoreResult<Option<Scoresheet>> {
        self.read_together(|db| scoresheet(db, room, id))
    }
}

fn scoresheet(db: &dyn Sql, room: RoomId, id: Option<u64>) -> StoreResult<Option<Scoresheet>> {
    let sql = "SELECT state FROM tournaments WHERE room = $1 AND id = coalesce($2, id)
               ORDER BY id DESC LIMIT 1";
    let found = db.one(sql, &[&room, &id], |row| row.json("state"))?;
    let Some(row): Option<TournamentRow> = found else { return Ok(None) };
    let sql = "SELECT results FROM tournament_pairings WHERE room = $1 AND tournament = $2
               ORDER BY first, second";
    let pairings = db.all(sql, &[&room, &row.id], |row| row.json("results"))?;
    Ok(Some(Scoresheet { row, pairings }))
}

pub fn latest(db: &dyn Sql, room: RoomId) -> StoreResult<Option<StoredTournament>> {
    let Some(sheet) = scoresheet(db, room, None)? else { return Ok(None) };
    let sql = "SELECT bytes FROM tournament_machines WHERE room = $1 ORDER BY number";
    let machines = db.all(sql, &[&room], |row| row.get("bytes"))?;
    let sql = "SELECT fingerprint FROM tournament_games WHERE room = $1 AND tournament = $2";
    let fingerprints = match sheet.row.phase {
        Phase::Running => db.all(sql, &[&room, &sheet.row.id], |row| row.get("fingerprint"))?,
        _ => Vec::new(),
    };
    Ok(Some(StoredTournament { sheet, machines, fingerprints }))
}
