use rusqlite::{Connection, Params, Result, params};

use super::columns::{self, Json};
use super::{hosting, read, tournaments};
use crate::ratings;
use crate::store::*;

pub fn batch(db: &Connection, writes: &[Write]) -> Result<Committed> {
    let mut committed = Committed::default();
    for write in writes {
        match write {
            Write::AddVisitor { visitor, token_hash } => {
                run(
                    db,
                    "INSERT INTO visitors VALUES (?, ?, ?, 0)",
                    params![visitor.id, token_hash, visitor.name],
                )?;
            }
            Write::RenameVisitor(VisitorRow { id, name }) => {
                run(db, "UPDATE visitors SET name = ? WHERE id = ?", params![name, id])?;
            }
            Write::ForgetVisitor(visitor) => forget_visitor(db, *visitor)?,
            Write::AddRoom(definition) => add_room(db, definition)?,
            Write::SaveSettings { room, settings } => {
                run(
                    db,
                    "UPDATE rooms SET settings = ? WHERE id = ?",
                    params![Json(settings), room],
                )?;
            }
            Write::SaveRoomState { room, state } => {
                run(db, "UPDATE rooms SET state = ? WHERE id = ?", params![Json(state), room])?;
            }
            Write::SetHostKey { room, hash } => {
                run(
                    db,
                    "UPDATE rooms SET host_hash = ?1 WHERE id = ?2 OR archive_of = ?2",
                    params![hash, room],
                )?;
            }
            Write::CopyRoom { from, to, is_archive } => {
                hosting::copy_room(db, *from, to, *is_archive)?
            }
            Write::CutLessons { room, kept } => hosting::cut_lessons(db, *room, *kept)?,
            Write::DeleteRoom(room) => hosting::delete_room(db, *room)?,
            Write::SaveSetup { room, table } => save_whole_table(db, *room, table)?,
            Write::SetStoredBytes { room, bytes } => {
                run(db, "UPDATE rooms SET stored_bytes = ? WHERE id = ?", [bytes, room])?;
            }
            Write::ChargeVisitor { visitor, bytes } => {
                run(
                    db,
                    "UPDATE visitors SET stored_bytes = stored_bytes + ? WHERE id = ?",
                    [bytes, visitor],
                )?;
            }
            Write::Probe => super::open::sign(db)?,
            Write::SaveTable { room, table } => save_table(db, *room, table)?,
            Write::Finish { room, game, unseen_by } => finish(db, *room, game, unseen_by)?,
            Write::Rate(game) => committed.ratings.push(rate(db, game)?),
            Write::MarkSeen { room, visitor, through } => {
                let sql = "UPDATE game_visitors INDEXED BY unseen_games SET unseen = 0
                           WHERE visitor = ? AND room = ? AND number <= ? AND unseen";
                run(db, sql, [visitor, room, through])?;
            }
            Write::AddLesson { room, lesson } => add_lesson(db, *room, lesson)?,
            Write::SaveMachine { room, machine: MachineRow { tally, bytes } } => {
                run(
                    db,
                    "REPLACE INTO machines VALUES (?, ?, ?, ?)",
                    params![room, tally.games(), Json(tally), bytes],
                )?;
            }
            Write::SeedMachine { room_name, bytes } => {
                let sql = "INSERT INTO machines SELECT id, 0, ?, ? FROM rooms WHERE name = ?";
                run(db, sql, params![Json(Tally::default()), bytes, room_name])?;
            }
            Write::SaveMilestone { room, milestone: MilestoneRow { tally, strength } } => {
                let values = params![room, tally.games(), Json(tally), strength.as_ref().map(Json)];
                run(db, "REPLACE INTO milestones VALUES (?, ?, ?, ?)", values)?;
            }
            Write::SaveMatch { room, series } => {
                run(
                    db,
                    "REPLACE INTO matches VALUES (?, ?, ?)",
                    params![room, series.order.id, Json(series)],
                )?;
            }
            Write::KeepBest { room, visitor, number, best: BestRow { pegs, moves } } => {
                let sql = "INSERT INTO best_results VALUES (coalesce(?1, -1), ?2, ?3, ?4, ?5)
                           ON CONFLICT DO UPDATE SET number = ?3, pegs = ?4, moves = ?5
                           WHERE (?4, ?5) < (pegs, moves)";
                run(db, sql, params![visitor, room, number, pegs, moves])?;
            }
            Write::SaveTournament { room, tournament } => tournaments::save(db, *room, tournament)?,
            Write::SetTournamentMachines { room, files } => {
                tournaments::set_machines(db, *room, files)?
            }
            Write::ScoreTournamentGame { room, tournament, pairing, number, fingerprint } => {
                tournaments::score(db, (*room, *tournament), pairing, *number, *fingerprint)?
            }
            Write::RemoveMatch { room, id } => {
                run(db, "DELETE FROM matches WHERE room = ? AND id = ?", [room, id])?;
            }
        }
    }
    Ok(committed)
}

/// Answers how many rows it changed.
pub fn run(db: &Connection, sql: &str, params: impl Params) -> Result<usize> {
    db.prepare_cached(sql)?.execute(params)
}

pub fn add_room(db: &Connection, definition: &RoomDefinition) -> Result<()> {
    let RoomDefinition { name, game, rule, host_hash, unlisted, settings } = definition;
    let sql = "INSERT INTO rooms (name, game, rule, host_hash, unlisted, settings) VALUES (?, ?, ?, ?, ?, ?)";
    run(db, sql, params![name, game, rule, host_hash, unlisted, Json(settings)]).map(drop)
}

fn save_table(db: &Connection, room: RoomId, table: &TableRow) -> Result<()> {
    let sql = "UPDATE tables SET progress = ? WHERE room = ? AND id = ?";
    match run(db, sql, params![Json(&table.progress), room, table.id])? {
        0 => save_whole_table(db, room, table),
        _ => Ok(()),
    }
}

fn save_whole_table(db: &Connection, room: RoomId, table: &TableRow) -> Result<()> {
    let values = params![room, table.id, Json(&*table.setup), Json(&table.progress)];
    run(db, "REPLACE INTO tables VALUES (?, ?, ?, ?)", values).map(drop)
}

fn finish(db: &Connection, room: RoomId, game: &GameRow, unseen_by: &[VisitorId]) -> Result<()> {
    let GameRow {
        table: TableRow { id, setup, progress },
        number,
        result,
        lesson,
        no_lesson,
        finished_at_ms,
    } = game;
    run(db, "DELETE FROM tables WHERE room = ? AND id = ?", [room, *id])?;
    run(
        db,
        "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            room,
            id,
            number,
            Json(&**setup),
            Json(progress),
            Json(result),
            lesson,
            no_lesson,
            finished_at_ms
        ],
    )?;
    for visitor in setup.visitors() {
        let unseen = unseen_by.contains(&visitor);
        run(
            db,
            "INSERT OR IGNORE INTO game_visitors VALUES (?, ?, ?, ?)",
            params![visitor, room, number, unseen],
        )?;
    }
    Ok(())
}

fn add_lesson(db: &Connection, room: RoomId, lesson: &LessonRow) -> Result<()> {
    let LessonRow { number, table, visitor, moves, seats, capacity, stand_in_moves, learned_at_ms } =
        lesson;
    run(
        db,
        "INSERT INTO lessons VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            room,
            number,
            table,
            visitor,
            moves,
            seats[0],
            seats[1],
            capacity,
            stand_in_moves,
            learned_at_ms
        ],
    )?;
    if let Some(visitor) = visitor {
        let sql =
            "INSERT INTO trainers VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET lessons = lessons + 1";
        run(db, sql, [room, *visitor])?;
    }
    let sql = "UPDATE games SET lesson = ?, no_lesson = NULL WHERE room = ? AND id = ? AND lesson IS NULL";
    run(db, sql, [*number, room, *table]).map(drop)
}

fn rate(db: &Connection, game: &RatedGame) -> Result<RatingUpdate> {
    let rating_of = |seat: usize| read::rating(db, &game.game, &game.players[seat]);
    let before = [rating_of(0)?, rating_of(1)?].map(|rating| rating.unwrap_or(ratings::NEWCOMER));
    let after = ratings::after_game(before, game.winner);
    for (player, rating) in game.players.iter().zip(after) {
        let (kind, subject) = columns::subject_columns(player);
        let RatingRow { value, deviation, volatility, games } = rating;
        let sql = "REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?)";
        run(db, sql, params![kind, subject, game.game, value, deviation, volatility, games])?;
    }
    Ok(RatingUpdate { game: game.clone(), before, after })
}

fn forget_visitor(db: &Connection, visitor: VisitorId) -> Result<()> {
    let sql = "SELECT room, id, setup FROM game_visitors CROSS JOIN games USING (room, number) WHERE visitor = ?";
    let games: Vec<(RoomId, TableId, Setup)> = read::all(db, sql, [visitor], |row| {
        Ok((row.get("room")?, row.get("id")?, read::json(row, "setup")?))
    })?;
    for (room, id, mut setup) in games {
        setup.forget(visitor);
        run(
            db,
            "UPDATE games SET setup = ? WHERE room = ? AND id = ?",
            params![Json(setup), room, id],
        )?;
    }
    let sql = "UPDATE lessons SET visitor = NULL
               WHERE visitor = ?1 AND room IN (SELECT room FROM trainers WHERE visitor = ?1)";
    run(db, sql, [visitor])?;
    tournaments::forget(db, visitor)?;
    run(db, "DELETE FROM trainers WHERE visitor = ?", [visitor])?;
    let (kind, subject) = columns::subject_columns(&Subject::Visitor(visitor));
    run(db, "DELETE FROM ratings WHERE kind = ? AND subject = ?", [kind, &subject])?;
    run(db, "DELETE FROM best_results WHERE visitor = ?", [visitor])?;
    run(db, "DELETE FROM game_visitors WHERE visitor = ?", [visitor])?;
    run(db, "DELETE FROM visitors WHERE id = ?", [visitor]).map(drop)
}
