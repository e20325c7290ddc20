//! The statements of a commit, beside those of other nodes.
//!
//! A room's rows have one writer, by its lease. Visitors and ratings have many, so a commit first
//! locks those it will change, in one order for all nodes: none loses an update, and none waits in a circle.
//! Rooms share lessons, so the cleanup and the rare writes that affect it take turns, among all nodes.

use std::collections::{BTreeMap, BTreeSet};

use crate::store::ratings::NEWCOMER;
use crate::store::sql::{self, Json, Sql, subject_columns};
use crate::store::*;

/// The advisory lock by which they do.
const CLEANUP_LOCK: i64 = super::schema::LOCK + 1;

/// The columns `kind`, `subject` and `game`.
type RatingKey = (&'static str, String, String);

/// A statement costs far more than a row, so the commonest writes share one.
#[derive(Default)]
struct Gathered<'a> {
    tables: BTreeMap<(RoomId, TableId), &'a TableRow>,
    charges: BTreeMap<VisitorId, u64>,
}

pub fn apply(db: &dyn Sql, batches: &[&[Write]]) -> StoreResult<Vec<Committed>> {
    let writes = batches.iter().copied().flatten();
    if writes.clone().any(needs_a_turn) {
        db.run("SELECT pg_advisory_xact_lock($1)", &[&CLEANUP_LOCK])?;
    }
    for write in writes.clone() {
        if let Write::CheckLease(Lease { node, epoch }) = write {
            db.run("SELECT check_lease($1, $2)", &[node, epoch])?;
        }
    }
    lock_visitors(db, writes.clone())?;
    let mut ratings = lock_ratings(db, writes)?;
    let mut gathered = Gathered::default();
    let mut answers = Vec::with_capacity(batches.len());
    for batch in batches {
        let mut committed = Committed::default();
        for write in batch.iter().filter(|write| !gathered.takes(write)) {
            match write {
                Write::Rate(game) => committed.ratings.push(rate(db, game, &mut ratings)?),
                write => apply_one(db, write, &mut committed)?,
            }
        }
        answers.push(committed);
    }
    gathered.write(db).map(|()| answers)
}

/// Never waits for its turn, so that a frozen node holds up no other's journal.
pub fn clean_up(db: &dyn Sql) -> StoreResult<bool> {
    let sql = "SELECT pg_try_advisory_xact_lock($1) AS has_turn";
    match db.one(sql, &[&CLEANUP_LOCK], |row| row.get("has_turn"))? {
        Some(true) => sql::cleanup::clean_up(db),
        _ => Ok(true),
    }
}

/// Two entrants of one tournament may be forgotten at once, and both rewrite its row.
fn needs_a_turn(write: &Write) -> bool {
    write.affects_cleanup() || matches!(write, Write::ForgetEntrant { .. })
}

fn apply_one(db: &dyn Sql, write: &Write, committed: &mut Committed) -> StoreResult<()> {
    match write {
        // With a number, a transaction is written to the log even if it changes nothing.
        Write::Probe => db.run("SELECT pg_current_xact_id()", &[]),
        Write::ReleaseLease { lease: Lease { node, epoch }, needs_owner } => {
            let release =
                if *needs_owner { "UPDATE leases SET node = NULL" } else { "DELETE FROM leases" };
            db.run(&format!("{release} WHERE node = $1 AND epoch = $2"), &[node, epoch])
        }
        write => sql::write::apply(db, write, committed),
    }
}

impl<'a> Gathered<'a> {
    /// False if the write must also be carried out by itself.
    fn takes(&mut self, write: &'a Write) -> bool {
        match write {
            Write::SaveTable { room, table } | Write::SaveSetup { room, table } => {
                self.tables.insert((*room, table.id), table);
                return true;
            }
            Write::ChargeVisitor { visitor, bytes } => {
                *self.charges.entry(*visitor).or_default() += bytes;
                return true;
            }
            Write::Finish { room, game, .. } => _ = self.tables.remove(&(*room, game.table.id)),
            Write::DiscardTable { room, id } => _ = self.tables.remove(&(*room, *id)),
            Write::DeleteRoom(deleted) => self.tables.retain(|(room, _), _| room != deleted),
            _ => {}
        }
        false
    }

    fn write(self, db: &dyn Sql) -> StoreResult<()> {
        if !self.tables.is_empty() {
            let (rooms, ids): (Vec<_>, Vec<_>) = self.tables.keys().copied().unzip();
            let (setups, progress): (Vec<_>, Vec<_>) =
                self.tables.values().map(|row| (Json(&*row.setup), Json(&row.progress))).unzip();
            let [first, second, due_ms] = [0, 1, 2].map(|column| {
                Vec::from_iter(self.tables.values().map(|row| row.index_columns()[column]))
            });
            let sql = "INSERT INTO tables
                       SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::text[], $4::text[],
                                            $5::bigint[], $6::bigint[], $7::bigint[])
                       ON CONFLICT (room, id) DO UPDATE
                       SET setup = excluded.setup, progress = excluded.progress, due_ms = excluded.due_ms";
            db.run(sql, &[&rooms, &ids, &setups, &progress, &first, &second, &due_ms])?;
        }
        if !self.charges.is_empty() {
            let (visitors, bytes): (Vec<_>, Vec<_>) = self.charges.into_iter().unzip();
            let sql = "UPDATE visitors
                       SET stored_bytes = stored_bytes + ($2::bigint[])[array_position($1::bigint[], id)]
                       WHERE id = ANY($1::bigint[])";
            db.run(sql, &[&visitors, &bytes])?;
        }
        Ok(())
    }
}

fn lock_visitors<'a>(db: &dyn Sql, writes: impl Iterator<Item = &'a Write>) -> StoreResult<()> {
    let changed = writes.filter_map(|write| match write {
        Write::ChargeVisitor { visitor: id, .. }
        | Write::RenameVisitor(VisitorRow { id, .. })
        | Write::ForgetVisitor(id) => Some(*id),
        _ => None,
    });
    match changed.collect::<Vec<_>>() {
        none if none.is_empty() => Ok(()),
        ids => db.run("SELECT FROM visitors WHERE id = ANY($1) ORDER BY id FOR UPDATE", &[&ids]),
    }
}

/// Gives a newcomer its row, so that there is one to lock, and reads them all.
fn lock_ratings<'a>(
    db: &dyn Sql,
    writes: impl Iterator<Item = &'a Write>,
) -> StoreResult<BTreeMap<RatingKey, RatingRow>> {
    let games =
        writes.filter_map(|write| if let Write::Rate(game) = write { Some(game) } else { None });
    let keys: BTreeSet<RatingKey> = games.flat_map(rating_keys).collect();
    if keys.is_empty() {
        return Ok(BTreeMap::new());
    }
    let (kinds, subjects, games): (Vec<_>, Vec<_>, Vec<_>) = keys.into_iter().collect();
    let RatingRow { value, deviation, volatility, .. } = &NEWCOMER;
    let sql = "INSERT INTO ratings
               SELECT *, $4::float8, $5::float8, $6::float8, 0
               FROM unnest($1::text[], $2::text[], $3::text[])
               ON CONFLICT (kind, subject, game) DO UPDATE SET games = ratings.games RETURNING *";
    let found = db.all(sql, &[&kinds, &subjects, &games, value, deviation, volatility], |row| {
        Ok((rating_key(&sql::subject(row)?, row.get("game")?), sql::rating_row(row)?))
    });
    found.map(BTreeMap::from_iter)
}

fn rate(
    db: &dyn Sql,
    game: &RatedGame,
    ratings: &mut BTreeMap<RatingKey, RatingRow>,
) -> StoreResult<RatingUpdate> {
    let keys = rating_keys(game);
    let before = keys.each_ref().map(|key| ratings.get(key).copied().unwrap_or(NEWCOMER));
    let update = sql::write::rate(db, game, before)?;
    ratings.extend(keys.into_iter().zip(update.after));
    Ok(update)
}

fn rating_keys(game: &RatedGame) -> [RatingKey; 2] {
    game.players.each_ref().map(|player| rating_key(player, game.game.clone()))
}

fn rating_key(player: &Subject, game: String) -> RatingKey {
    let (kind, subject) = subject_columns(player);
    (kind, subject, game)
}
