//! The [`Store`] in SQL, written once for every database.
//!
//! Statements keep to what SQLite and PostgreSQL both understand, with parameters `?1`, `?2` and so
//! on. `CROSS JOIN` and `INDEXED BY` are hints to SQLite's planner, which PostgreSQL is not shown.

mod hosting;
mod machines;
mod read;
mod tournaments;
mod values;
pub mod write;

use std::collections::BTreeSet;

pub use hosting::TABLES_OF_A_ROOM;
pub use read::{busy_rooms, rating_row, subject};
pub use values::{Json, Row, ToValue, Value, subject_columns};

use super::*;

pub type Params<'a> = &'a [&'a dyn ToValue];

/// One connection.
pub trait Sql {
    /// The statement may be held back until the next query or the commit, and then fails that.
    fn run(&self, sql: &str, params: Params) -> StoreResult<()>;

    fn for_each_row(
        &self,
        sql: &str,
        params: Params,
        visit: &mut dyn FnMut(&dyn Row) -> StoreResult<()>,
    ) -> StoreResult<()>;
}

impl dyn Sql + '_ {
    pub fn all<T>(
        &self,
        sql: &str,
        params: Params,
        mut read: impl FnMut(&dyn Row) -> StoreResult<T>,
    ) -> StoreResult<Vec<T>> {
        let mut found = Vec::new();
        self.for_each_row(sql, params, &mut |row| read(row).map(|item| found.push(item)))?;
        Ok(found)
    }

    /// For a query that finds one row at most.
    pub fn one<T>(
        &self,
        sql: &str,
        params: Params,
        read: impl FnMut(&dyn Row) -> StoreResult<T>,
    ) -> StoreResult<Option<T>> {
        Ok(self.all(sql, params, read)?.pop())
    }
}

/// All that a database must do in its own way to be a [`Store`].
pub trait Backend: Send + Sync + std::fmt::Debug {
    /// [`Store::commit`].
    fn transact(&self, batches: &[&[Write]]) -> StoreResult<Vec<Committed>>;

    /// For a single query.
    fn read<T>(&self, read: impl FnOnce(&dyn Sql) -> StoreResult<T>) -> StoreResult<T>;

    /// For several queries, which must all see the same moment.
    fn read_together<T>(&self, read: impl FnOnce(&dyn Sql) -> StoreResult<T>) -> StoreResult<T>;
}

impl<B: Backend> Store for B {
    fn commit(&self, batches: &[&[Write]]) -> StoreResult<Vec<Committed>> {
        self.transact(batches)
    }

    fn visitor(&self, token_hash: &SecretHash) -> StoreResult<Option<VisitorRow>> {
        self.read(|db| read::visitor(db, token_hash))
    }

    fn stored_bytes(&self, visitor: VisitorId) -> StoreResult<u64> {
        self.read(|db| read::stored_bytes(db, visitor))
    }

    fn room(&self, name: &str) -> StoreResult<Option<RoomRow>> {
        self.read(|db| read::room(db, name))
    }

    fn listed_rooms(&self, after: &str, limit: u32) -> StoreResult<Vec<(RoomRow, u64)>> {
        self.read(|db| read::listed_rooms(db, after, limit))
    }

    fn all_rooms(&self) -> StoreResult<Vec<RoomRow>> {
        self.read(read::all_rooms)
    }

    fn busy_rooms(&self) -> StoreResult<Vec<String>> {
        self.read(read::busy_rooms)
    }

    fn load_room(&self, room: RoomId, recent: u32) -> StoreResult<StoredRoom> {
        self.read_together(|db| read::whole_room(db, room, recent))
    }

    fn machine_after(&self, room: RoomId, lesson: u64) -> StoreResult<Result<StoredMachine, u64>> {
        self.read_together(|db| machines::after(db, room, lesson))
    }

    fn snapshot_lessons(&self, room: RoomId) -> StoreResult<BTreeSet<u64>> {
        self.read(|db| machines::snapshot_lessons(db, room))
    }

    fn lessons(
        &self,
        room: RoomId,
        after: u64,
        limit: u32,
    ) -> StoreResult<Vec<(LessonRow, Option<String>)>> {
        self.read(|db| machines::lessons(db, room, after, limit))
    }

    fn first_lesson_by(&self, room: RoomId, visitor: VisitorId) -> StoreResult<Option<u64>> {
        self.read(|db| machines::first_lesson_by(db, room, visitor))
    }

    fn game_without_its_lesson(&self, room: RoomId) -> StoreResult<Option<TableId>> {
        self.read(|db| machines::game_without_its_lesson(db, room))
    }

    fn milestones(&self, room: RoomId) -> StoreResult<Vec<MilestoneRow>> {
        self.read(|db| machines::milestones(db, room))
    }

    fn trainers(&self, room: RoomId, limit: u32) -> StoreResult<Vec<(VisitorRow, u64)>> {
        self.read(|db| machines::trainers(db, room, limit))
    }

    fn game(&self, room: RoomId, id: TableId) -> StoreResult<Option<GameRow>> {
        self.read(|db| read::game(db, room, id))
    }

    fn games(&self, room: RoomId, filter: GameFilter) -> StoreResult<Vec<GameRow>> {
        self.read(|db| read::games(db, room, filter))
    }

    fn best_results(&self, room: RoomId, limit: u32) -> StoreResult<Vec<(BestRow, GameRow)>> {
        self.read(|db| read::best_results(db, room, limit))
    }

    fn rating(&self, game: &str, subject: &Subject) -> StoreResult<Option<RatingRow>> {
        self.read(|db| read::rating(db, game, subject))
    }

    fn leaderboard(&self, game: &str, offset: u32, limit: u32) -> StoreResult<Vec<StandingRow>> {
        self.read(|db| read::leaderboard(db, game, offset, limit))
    }

    fn tournament(&self, room: RoomId, id: Option<u64>) -> StoreResult<Option<Scoresheet>> {
        self.read_together(|db| tournaments::scoresheet(db, room, id))
    }

    fn tournaments(
        &self,
        room: RoomId,
        before: u64,
        limit: u32,
    ) -> StoreResult<Vec<TournamentRow>> {
        self.read(|db| tournaments::list(db, room, before, limit))
    }

    fn tournament_games(
        &self,
        room: RoomId,
        tournament: u64,
        after: u64,
        limit: u32,
    ) -> StoreResult<Vec<GameRow>> {
        self.read(|db| tournaments::games(db, (room, tournament), after, limit))
    }
}
