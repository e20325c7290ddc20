//! The embedded store: one file, one writer, one reader beside it.

mod columns;
mod hosting;
mod inspect;
mod machines;
mod open;
mod read;
mod tournaments;
mod write;

use std::fs::File;

use parking_lot::Mutex;
use rusqlite::{Connection, TransactionBehavior, ffi};

pub use open::OpenError;

use super::*;

#[derive(Debug)]
pub struct Sqlite {
    reader: Mutex<Connection>,
    writer: Mutex<Connection>,
    /// Keeps other servers out. It comes last, so that it is released after the connections close.
    _lock: Option<File>,
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> StoreError {
        match error.sqlite_error().map(|cause| cause.extended_code) {
            Some(ffi::SQLITE_CONSTRAINT_UNIQUE | ffi::SQLITE_CONSTRAINT_PRIMARYKEY) => {
                StoreError::Conflict
            }
            _ => StoreError::Failed(error.to_string()),
        }
    }
}

impl Store for Sqlite {
    fn commit(&self, batches: &[&[Write]]) -> StoreResult<Vec<Committed>> {
        let mut writer = self.writer.lock();
        let transaction = writer.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let committed = batches.iter().map(|batch| write::batch(&transaction, batch));
        let committed = committed.collect::<Result<_, _>>()?;
        transaction.commit()?;
        Ok(committed)
    }

    fn visitor(&self, token_hash: &SecretHash) -> StoreResult<Option<VisitorRow>> {
        Ok(read::visitor(&self.reader.lock(), token_hash)?)
    }

    fn stored_bytes(&self, visitor: VisitorId) -> StoreResult<u64> {
        Ok(read::stored_bytes(&self.reader.lock(), visitor)?)
    }

    fn room(&self, name: &str) -> StoreResult<Option<RoomRow>> {
        Ok(read::room(&self.reader.lock(), name)?)
    }

    fn listed_rooms(&self, after: &str, limit: u32) -> StoreResult<Vec<(RoomRow, u64)>> {
        Ok(read::listed_rooms(&self.reader.lock(), after, limit)?)
    }

    fn busy_rooms(&self) -> StoreResult<Vec<String>> {
        Ok(read::busy_rooms(&self.reader.lock())?)
    }

    fn load_room(&self, room: RoomId, recent: u32) -> StoreResult<StoredRoom> {
        Ok(read::whole_room(&*self.reader.lock().transaction()?, room, recent)?)
    }

    fn machine_after(&self, room: RoomId, lesson: u64) -> StoreResult<Result<StoredMachine, u64>> {
        Ok(machines::after(&*self.reader.lock().transaction()?, room, lesson)?)
    }

    fn lessons(
        &self,
        room: RoomId,
        after: u64,
        limit: u32,
    ) -> StoreResult<Vec<(LessonRow, Option<String>)>> {
        Ok(machines::lessons(&self.reader.lock(), room, after, limit)?)
    }

    fn first_lesson_by(&self, room: RoomId, visitor: VisitorId) -> StoreResult<Option<u64>> {
        Ok(machines::first_lesson_by(&self.reader.lock(), room, visitor)?)
    }

    fn milestones(&self, room: RoomId) -> StoreResult<Vec<MilestoneRow>> {
        Ok(machines::milestones(&self.reader.lock(), room)?)
    }

    fn trainers(&self, room: RoomId, limit: u32) -> StoreResult<Vec<(VisitorRow, u64)>> {
        Ok(machines::trainers(&self.reader.lock(), room, limit)?)
    }

    fn game(&self, room: RoomId, id: TableId) -> StoreResult<Option<GameRow>> {
        Ok(read::game(&self.reader.lock(), room, id)?)
    }

    fn games(&self, room: RoomId, filter: GameFilter) -> StoreResult<Vec<GameRow>> {
        Ok(read::games(&self.reader.lock(), room, filter)?)
    }

    fn best_results(&self, room: RoomId, limit: u32) -> StoreResult<Vec<(BestRow, GameRow)>> {
        Ok(read::best_results(&self.reader.lock(), room, limit)?)
    }

    fn rating(&self, game: &str, subject: &Subject) -> StoreResult<Option<RatingRow>> {
        Ok(read::rating(&self.reader.lock(), game, subject)?)
    }

    fn leaderboard(&self, game: &str, offset: u32, limit: u32) -> StoreResult<Vec<StandingRow>> {
        Ok(read::leaderboard(&self.reader.lock(), game, offset, limit)?)
    }

    fn tournament(&self, room: RoomId, id: Option<u64>) -> StoreResult<Option<Scoresheet>> {
        Ok(tournaments::scoresheet(&*self.reader.lock().transaction()?, room, id)?)
    }

    fn tournaments(
        &self,
        room: RoomId,
        before: u64,
        limit: u32,
    ) -> StoreResult<Vec<TournamentRow>> {
        Ok(tournaments::list(&self.reader.lock(), room, before, limit)?)
    }

    fn tournament_games(
        &self,
        room: RoomId,
        tournament: u64,
        after: u64,
        limit: u32,
    ) -> StoreResult<Vec<GameRow>> {
        Ok(tournaments::games(&self.reader.lock(), (room, tournament), after, limit)?)
    }
}
