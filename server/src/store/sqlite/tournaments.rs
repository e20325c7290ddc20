//! Reading and writing tournaments.

use rusqlite::{Connection, Result, params};

use super::columns::{Json, clamped};
use super::read::{all, game_row, json, one};
use super::write::run;
use crate::store::*;

pub fn save(db: &Connection, room: RoomId, row: &TournamentRow) -> Result<()> {
    let values = params![room, row.id, row.phase == Phase::Running, Json(row)];
    run(db, "REPLACE INTO tournaments VALUES (?, ?, ?, ?)", values).map(drop)
}

pub fn set_machines(db: &Connection, room: RoomId, files: &[Vec<u8>]) -> Result<()> {
    run(db, "DELETE FROM tournament_machines WHERE room = ?", [room])?;
    for (number, file) in files.iter().enumerate() {
        run(db, "INSERT INTO tournament_machines VALUES (?, ?, ?)", params![room, number, file])?;
    }
    Ok(())
}

pub fn score(
    db: &Connection,
    (room, tournament): (RoomId, u64),
    pairing: &PairingRow,
    number: u64,
    fingerprint: i64,
) -> Result<()> {
    let [first, second] = pairing.entrants;
    let values = params![room, tournament, first, second, Json(pairing)];
    run(db, "REPLACE INTO tournament_pairings VALUES (?, ?, ?, ?, ?)", values)?;
    let values = params![room, tournament, number, fingerprint];
    run(db, "INSERT INTO tournament_games VALUES (?, ?, ?, ?)", values).map(drop)
}

pub fn forget(db: &Connection, visitor: VisitorId) -> Result<()> {
    let sql = "SELECT room, state FROM tournaments WHERE instr(state, ?)";
    let found: Vec<(RoomId, TournamentRow)> =
        all(db, sql, [visitor.to_string()], |row| Ok((row.get("room")?, json(row, "state")?)))?;
    found.into_iter().try_for_each(|(room, mut row)| {
        row.forget(visitor);
        save(db, room, &row)
    })
}

pub fn list(db: &Connection, room: RoomId, before: u64, limit: u32) -> Result<Vec<TournamentRow>> {
    let sql = "SELECT state FROM tournaments WHERE room = ? AND id < ? ORDER BY id DESC LIMIT ?";
    all(db, sql, params![room, clamped(before), limit], |row| json(row, "state"))
}

pub fn scoresheet(db: &Connection, room: RoomId, id: Option<u64>) -> Result<Option<Scoresheet>> {
    let sql = "SELECT state FROM tournaments WHERE room = ? AND id = coalesce(?, id)
               ORDER BY id DESC LIMIT 1";
    let found = one(db, sql, params![room, id.map(clamped)], |row| json(row, "state"))?;
    let Some(row): Option<TournamentRow> = found else { return Ok(None) };
    let sql = "SELECT results FROM tournament_pairings WHERE room = ? AND tournament = ?";
    let pairings = all(db, sql, [room, row.id], |row| json(row, "results"))?;
    Ok(Some(Scoresheet { row, pairings }))
}

pub fn latest(db: &Connection, room: RoomId) -> Result<Option<StoredTournament>> {
    let Some(sheet) = scoresheet(db, room, None)? else { return Ok(None) };
    let sql = "SELECT bytes FROM tournament_machines WHERE room = ? ORDER BY number";
    let machines = all(db, sql, [room], |row| row.get(0))?;
    let sql = "SELECT fingerprint FROM tournament_games WHERE room = ? AND tournament = ?";
    let fingerprints = match sheet.row.phase {
        Phase::Running => all(db, sql, [room, sheet.row.id], |row| row.get(0))?,
        _ => Vec::new(),
    };
    Ok(Some(StoredTournament { sheet, machines, fingerprints }))
}

pub fn games(
    db: &Connection,
    (room, tournament): (RoomId, u64),
    after: u64,
    limit: u32,
) -> Result<Vec<GameRow>> {
    let sql = "SELECT games.* FROM tournament_games CROSS JOIN games USING (room, number)
               WHERE room = ? AND tournament = ? AND number > ?
               ORDER BY tournament_games.number LIMIT ?";
    all(db, sql, params![room, clamped(tournament), clamped(after), limit], game_row)
}
