//! Each [`Write`] as statements.

use super::{
    Json, Sql, drafts, history, hosting, invitations, levels, pupils, read, subject_columns,
    tournaments, watching,
};
use crate::common::time::system_time_ms;
use crate::store::{ratings, *};

/// The `visitor` of the machine's best result.
const THE_MACHINE: i64 = -1;

/// Carries out one write of a batch, inside a transaction.
pub fn apply(db: &dyn Sql, write: &Write, committed: &mut Committed) -> StoreResult<()> {
    match write {
        Write::AddVisitor { visitor: VisitorRow { id, name }, token_hash } => {
            db.run("INSERT INTO visitors VALUES ($1, $2, $3, 0)", &[id, token_hash, name])
        }
        Write::RenameVisitor(VisitorRow { id, name }) => {
            db.run("UPDATE visitors SET name = $1 WHERE id = $2", &[name, id])
        }
        Write::ForgetVisitor(visitor) => forget_visitor(db, *visitor),
        Write::ForgetEntrant { visitor, room, tournament } => {
            tournaments::forget(db, *visitor, *room, *tournament)
        }
        Write::AddRoom(definition) => hosting::add_room(db, definition),
        Write::SaveSettings { room, settings } => {
            db.run("UPDATE rooms SET settings = $1 WHERE id = $2", &[&Json(settings), room])
        }
        Write::SaveRoomState { room, state } => {
            db.run("UPDATE rooms SET state = $1 WHERE id = $2", &[&Json(state), room])
        }
        Write::SeedRoomState { room_name, state } => {
            db.run("UPDATE rooms SET state = $1 WHERE name = $2", &[&Json(state), room_name])
        }
        Write::SavePupil { room, pupil } => pupils::save(db, *room, pupil),
        Write::RemovePupil { room, visitor } => pupils::remove(db, *room, *visitor),
        Write::SetHostKey { room, hash } => db
            .run("UPDATE rooms SET host_hash = $1 WHERE id = $2 OR archive_of = $2", &[hash, room]),
        Write::CopyRoom { from, to, is_archive } => hosting::copy_room(db, *from, to, *is_archive),
        Write::CutLessons { room, kept, draft } => history::cut(db, *room, *kept, *draft),
        Write::BeginDraft(draft) => drafts::begin(db, *draft),
        Write::DraftLessons { draft, lessons } => drafts::add_lessons(db, *draft, lessons),
        Write::DraftSnapshot { draft, machine } => drafts::add_snapshot(db, *draft, machine),
        Write::DiscardDraft(draft) => drafts::discard(db, *draft),
        Write::DeleteRoom(room) => hosting::delete_room(db, *room),
        Write::SetStoredBytes { room, bytes } => {
            db.run("UPDATE rooms SET stored_bytes = $1 WHERE id = $2", &[bytes, room])
        }
        Write::ChargeVisitor { visitor, bytes } => {
            let sql = "UPDATE visitors SET stored_bytes = stored_bytes + $1 WHERE id = $2";
            db.run(sql, &[bytes, visitor])
        }
        Write::LogMoves { room, number, moves } => {
            db.run("INSERT INTO move_log VALUES ($1, $2, $3)", &[room, number, &moves.text])
        }
        Write::ClearMoveLog(room) => db.run("DELETE FROM move_log WHERE room = $1", &[room]),
        Write::SaveTable { room, table } | Write::SaveSetup { room, table } => {
            let sql = "INSERT INTO tables VALUES ($1, $2, $3, $4, $5, $6, $7)
                       ON CONFLICT (room, id) DO UPDATE SET setup = $3, progress = $4, due_ms = $7";
            let (setup, progress) = (Json(&*table.setup), Json(&table.progress));
            let [first, second, due_ms] = table.index_columns();
            db.run(sql, &[room, &table.id, &setup, &progress, &first, &second, &due_ms])
        }
        Write::Finish { room, game, unseen_by } => finish(db, *room, game, unseen_by),
        Write::Rate(game) => {
            let [first, second] =
                game.players.each_ref().map(|player| read::rating(db, &game.game, player));
            let before = [first?, second?].map(|rating| rating.unwrap_or(ratings::NEWCOMER));
            rate(db, game, before).map(|update| committed.ratings.push(update))
        }
        Write::MarkSeen { room, visitor, through } => {
            // Only a query makes SQLite use the index of unseen games.
            let sql = "UPDATE game_visitors SET unseen = FALSE
                       WHERE visitor = $1 AND room = $2 AND number IN (
                           SELECT number FROM game_visitors
                           WHERE visitor = $1 AND room = $2 AND number <= $3 AND unseen)";
            db.run(sql, &[visitor, room, through])
        }
        Write::AddLesson { room, lesson } => history::add_lesson(db, *room, lesson),
        Write::SaveMachine { room, machine } => history::save_snapshot(db, *room, machine),
        Write::DropSnapshots { room, lessons } => history::drop_snapshots(db, *room, lessons),
        Write::SaveLevel { room, level } => levels::save(db, *room, level),
        Write::SeedLessons { room_name, draft } => history::begin_with(db, room_name, *draft),
        Write::SeedMachine { room_name, bytes } => {
            let sql =
                "INSERT INTO machines VALUES ((SELECT id FROM rooms WHERE name = $1), 0, $2, $3)";
            db.run(sql, &[room_name, &Json(Tally::default()), bytes])
        }
        Write::SaveMilestone { room, milestone: MilestoneRow { tally, strength } } => {
            let sql = "INSERT INTO milestones VALUES ($1, $2, $3, $4)
                       ON CONFLICT (room, lesson) DO UPDATE SET tally = $3, strength = $4";
            db.run(sql, &[room, &tally.games(), &Json(tally), &strength.as_ref().map(Json)])
        }
        Write::SaveMatch { room, series } => {
            let sql = "INSERT INTO matches VALUES ($1, $2, $3)
                       ON CONFLICT (room, id) DO UPDATE SET state = $3";
            db.run(sql, &[room, &series.order.id, &Json(series)])
        }
        Write::FinishMatch { room, series } => watching::finish_match(db, *room, series),
        Write::DiscardTable { room, id } => {
            db.run("DELETE FROM tables WHERE room = $1 AND id = $2", &[room, id])
        }
        Write::SaveMeeting(meeting) => watching::save_meeting(db, meeting),
        Write::KeepBest {
            room,
            visitor,
            number,
            best: BestRow { pegs, missed, helped, moves },
        } => {
            let sql = "INSERT INTO best_results AS kept VALUES ($1, $2, $3, $4, $5, $6, $7)
                       ON CONFLICT (visitor, room)
                       DO UPDATE SET number = $3, pegs = $4, moves = $5, missed = $6, helped = $7
                       WHERE ($4, $6, $7, $5) < (kept.pegs, kept.missed, kept.helped, kept.moves)";
            let visitor = visitor.map_or(THE_MACHINE, |visitor| visitor.0.cast_signed());
            let [missed, helped] = [*missed, *helped].map(u32::from);
            db.run(sql, &[&visitor, room, number, pegs, moves, &missed, &helped])
        }
        Write::SaveInvitation { room, invitation } => invitations::save(db, *room, invitation),
        Write::RemoveInvitation { room, id } => invitations::remove(db, *room, *id),
        Write::RemoveLapsedInvitations { room, date_ms } => db.run(
            "DELETE FROM invitations WHERE room = $1 AND lapses_at_ms <= $2",
            &[room, date_ms],
        ),
        Write::SaveGameSetup { room, table } => {
            let sql = "UPDATE games SET setup = $1 WHERE room = $2 AND id = $3";
            db.run(sql, &[&Json(&*table.setup), room, &table.id])
        }
        Write::SaveTournament { room, tournament } => tournaments::save(db, *room, tournament),
        Write::SetTournamentMachines { room, files } => tournaments::set_machines(db, *room, files),
        Write::ScoreTournamentGame { room, tournament, pairing, number, fingerprint } => {
            tournaments::score(db, (*room, *tournament), pairing, *number, *fingerprint)
        }
        #[cfg(test)]
        Write::Panic => panic!("a fault in the store"),
        // These are for each database to carry out in its own way.
        Write::Probe | Write::CheckLease(_) | Write::ReleaseLease { .. } => Ok(()),
    }
}

fn finish(db: &dyn Sql, room: RoomId, game: &GameRow, unseen_by: &[VisitorId]) -> StoreResult<()> {
    let GameRow { table, number, result, lesson, no_lesson, finished_at_ms, ratings: _ } = game;
    let (id, setup, progress) = (&table.id, Json(&*table.setup), Json(&table.progress));
    db.run("DELETE FROM tables WHERE room = $1 AND id = $2", &[&room, id])?;
    db.run(
        "INSERT INTO games VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, NULL)",
        &[&room, id, number, &setup, &progress, &Json(result), lesson, no_lesson, finished_at_ms],
    )?;
    table.setup.visitors().try_for_each(|visitor| {
        let sql = "INSERT INTO game_visitors VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING";
        db.run(sql, &[&visitor, &room, number, &unseen_by.contains(&visitor)])
    })
}

/// Stores the ratings that a game's players have after it.
pub fn rate(db: &dyn Sql, game: &RatedGame, before: [RatingRow; 2]) -> StoreResult<RatingUpdate> {
    let after = ratings::after_game(before, game.winner);
    for (player, RatingRow { value, deviation, volatility, games }) in
        game.players.iter().zip(&after)
    {
        let (kind, subject) = subject_columns(player);
        let sql = "INSERT INTO ratings VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
                   ON CONFLICT (kind, subject, game) DO UPDATE
                   SET value = $4, deviation = $5, volatility = $6, games = $7, played_at_ms = $8";
        db.run(
            sql,
            &[
                &kind,
                &subject,
                &read::rating_key(&game.game),
                value,
                deviation,
                volatility,
                games,
                &system_time_ms(),
            ],
        )?;
    }
    let update = RatingUpdate { game: game.clone(), before, after };
    let sql = "UPDATE games SET ratings = $1 WHERE room = $2 AND id = $3";
    db.run(sql, &[&Json(update.changes()), &game.room, &game.table])?;
    Ok(update)
}

/// The cleanup takes its name off games and lessons, and until then each read does.
fn forget_visitor(db: &dyn Sql, visitor: VisitorId) -> StoreResult<()> {
    let (kind, subject) = subject_columns(&Subject::Visitor(visitor));
    db.run("DELETE FROM ratings WHERE kind = $1 AND subject = $2", &[&kind, &subject])?;
    for sql in [
        "INSERT INTO cleanups VALUES ('visitor', $1) ON CONFLICT DO NOTHING",
        "DELETE FROM best_results WHERE visitor = $1",
        "DELETE FROM invitations WHERE maker = $1 OR invitee = $1",
        "DELETE FROM pupils WHERE visitor = $1",
        "DELETE FROM visitors WHERE id = $1",
    ] {
        db.run(sql, &[&visitor])?;
    }
    Ok(())
}
