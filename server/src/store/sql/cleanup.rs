//! Deleting what nobody can see any more, a little in each commit.
//!
//! A write that would touch many rows only hides them, and queues their room, run or visitor in
//! `cleanups`. The entry stays until the last of them is gone, so a crash merely delays the work.

use std::time::{Duration, Instant};

use super::history::{BLOCK, RunId};
use super::{Json, Params, Sql, ToValue, drafts};
use crate::store::*;

/// No further step is begun after this long, as every room's next commit waits for this one.
const TIME_IN_A_COMMIT: Duration = Duration::from_millis(4);
const ROWS_IN_A_STEP: u32 = 100;

/// A table, and the columns that follow its owner's in one of its indexes.
type Table = (&'static str, &'static str);

/// Every table with a column `room`, but `segments` and `game_visitors`.
pub const TABLES_OF_A_ROOM: [Table; 14] = [
    ("best_results", "pegs, missed, helped, moves, number"),
    ("finished_matches", "id"),
    GAMES,
    ("invitations", "id"),
    ("levels", "lesson"),
    ("matches", "id"),
    ("milestones", "lesson"),
    ("move_log", "number"),
    ("pupils", "visitor"),
    ("tables", "id"),
    ("tournament_games", "tournament, number"),
    ("tournament_machines", "number"),
    ("tournament_pairings", "tournament, first, second"),
    ("tournaments", "id"),
];
const GAMES: Table = ("games", "number");

/// Works for a few milliseconds. True if there may be more to do.
pub fn clean_up(db: &dyn Sql) -> StoreResult<bool> {
    let started = Instant::now();
    drafts::drop_lapsed(db)?;
    while step(db)? {
        if started.elapsed() >= TIME_IN_A_COMMIT {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Changes a bounded number of rows. False if nothing was queued.
pub fn step(db: &dyn Sql) -> StoreResult<bool> {
    // Visitors come first and rooms last.
    let next = "SELECT kind, id FROM cleanups ORDER BY kind DESC, id DESC LIMIT 1";
    let next = db.one(next, &[], |row| Ok((row.get::<String>("kind")?, row.get("id")?)))?;
    let Some((kind, id)) = next else { return Ok(false) };
    let changed_any = match &*kind {
        "visitor" => forget_in_games(db, VisitorId(id))? || forget_in_lessons(db, VisitorId(id))?,
        "room" => delete_games(db, RoomId(id))? || delete_other_rows(db, RoomId(id))?,
        _ => trim_run(db, id)?,
    };
    if !changed_any {
        db.run("DELETE FROM cleanups WHERE kind = $1 AND id = $2", &[&kind, &id])?;
    }
    Ok(true)
}

fn forget_in_games(db: &dyn Sql, visitor: VisitorId) -> StoreResult<bool> {
    let sql = "SELECT room, number, setup FROM game_visitors LEFT JOIN games USING (room, number)
               WHERE visitor = $1 ORDER BY room, number LIMIT $2";
    let games = games_and_setups(db, sql, &[&visitor, &ROWS_IN_A_STEP])?;
    let found_any = !games.is_empty();
    for (room, number, setup) in games {
        if let Some(mut setup) = setup {
            setup.forget(visitor);
            let sql = "UPDATE games SET setup = $1 WHERE room = $2 AND number = $3";
            db.run(sql, &[&Json(setup), &room, &number])?;
        }
        unlist_game(db, visitor, room, number)?;
    }
    Ok(found_any)
}

fn forget_in_lessons(db: &dyn Sql, visitor: VisitorId) -> StoreResult<bool> {
    let sql = "SELECT run, block FROM trainers WHERE visitor = $1 LIMIT 1";
    let found = db.one(sql, &[&visitor], |row| Ok((row.get("run")?, row.get("block")?)))?;
    let Some((run, block)): Option<(RunId, u64)> = found else { return Ok(false) };
    let sql = "UPDATE lessons SET visitor = NULL
               WHERE visitor = $1 AND run = $2 AND number >= $3 AND number < $4";
    db.run(sql, &[&visitor, &run, &(block * BLOCK), &((block + 1) * BLOCK)])?;
    let sql = "DELETE FROM trainers WHERE visitor = $1 AND run = $2 AND block = $3";
    db.run(sql, &[&visitor, &run, &block]).map(|()| true)
}

/// A game's setup is the only way to its rows in `game_visitors`, which has no index by room.
fn delete_games(db: &dyn Sql, room: RoomId) -> StoreResult<bool> {
    let sql = "SELECT room, number, setup FROM games WHERE room = $1 ORDER BY number LIMIT $2";
    for (_, number, setup) in games_and_setups(db, sql, &[&room, &ROWS_IN_A_STEP])? {
        let mut visitors = setup.iter().flat_map(Setup::visitors);
        visitors.try_for_each(|visitor| unlist_game(db, visitor, room, number))?;
    }
    delete_first(db, GAMES, "room = $1", &[&room])
}

fn delete_other_rows(db: &dyn Sql, room: RoomId) -> StoreResult<bool> {
    for table in TABLES_OF_A_ROOM {
        if delete_first(db, table, "room = $1", &[&room])? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Deletes the part of a run that is in no room's history.
fn trim_run(db: &dyn Sql, run: RunId) -> StoreResult<bool> {
    let sql = "SELECT coalesce(max(last_lesson) + 1, 0) AS unused FROM segments WHERE run = $1";
    let unused: u64 = db.one(sql, &[&run], |row| row.get("unused"))?.unwrap_or_default();
    let (lessons, blocks): (Params, Params) = (&[&run, &unused], &[&run, &unused.div_ceil(BLOCK)]);
    Ok(delete_first(db, ("lessons", "number"), "run = $1 AND number >= $2", lessons)?
        || delete_first(db, ("machines", "lesson"), "run = $1 AND lesson >= $2", lessons)?
        || delete_first(db, ("trainers", "block, visitor"), "run = $1 AND block >= $2", blocks)?)
}

/// Deletes a step's worth of rows, as one range of an index. False if none met the condition.
fn delete_first(
    db: &dyn Sql,
    (table, key): Table,
    condition: &str,
    params: Params,
) -> StoreResult<bool> {
    // One machine may take megabytes.
    let limit = if table.ends_with("machines") { 1 } else { ROWS_IN_A_STEP };
    let sql = format!("SELECT {key} FROM {table} WHERE {condition} ORDER BY {key} LIMIT {limit}");
    let mut keys: Vec<Vec<i64>> =
        db.all(&sql, params, |row| key.split(", ").map(|column| row.get(column)).collect())?;
    let Some(last) = keys.pop() else { return Ok(false) };
    let mut params = params.to_vec();
    let places = last.iter().map(|value| {
        params.push(value as &dyn ToValue);
        format!("${}", params.len())
    });
    let places = places.collect::<Vec<_>>().join(", ");
    let sql = format!("DELETE FROM {table} WHERE {condition} AND ({key}) <= ({places})");
    db.run(&sql, &params).map(|()| true)
}

/// A setup that is missing or damaged is `None`, so that it does not hold up the queue for ever.
fn games_and_setups(
    db: &dyn Sql,
    sql: &str,
    params: Params,
) -> StoreResult<Vec<(RoomId, u64, Option<Setup>)>> {
    db.all(sql, params, |row| Ok((row.get("room")?, row.get("number")?, row.json("setup").ok())))
}

fn unlist_game(db: &dyn Sql, visitor: VisitorId, room: RoomId, number: u64) -> StoreResult<()> {
    let sql = "DELETE FROM game_visitors WHERE visitor = $1 AND room = $2 AND number = $3";
    db.run(sql, &[&visitor, &room, &number])
}
