//! What outlives the process. Its types are its own, so the wire and the disk can change apart.

#[cfg(test)]
mod contract;
mod database;
pub mod journal;
mod postgres;
pub mod ratings;
mod rows;
mod sql;
mod sqlite;
mod tournaments;
pub mod wire;

use std::collections::BTreeSet;

pub use database::{Database, OpenError};
pub use postgres::{Lifeline, NodeId, Peer, Postgres, PostgresUrl, UrlError, Usage};
pub use rows::*;
pub use sqlite::Sqlite;
pub use tournaments::*;

pub type StoreResult<T> = Result<T, StoreError>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    #[error("that name or number is already stored")]
    Conflict,
    #[error("the room has passed to another node")]
    LeaseLost,
    #[error("{0}")]
    Failed(String),
}

impl StoreError {
    pub fn damaged(what: &str, cause: impl std::fmt::Display) -> StoreError {
        StoreError::Failed(format!("a stored {what} is damaged: {cause}"))
    }
}

/// One change. A commit makes all of its changes or none.
#[derive(Clone, Debug)]
pub enum Write {
    AddVisitor {
        visitor: VisitorRow,
        token_hash: SecretHash,
    },
    RenameVisitor(VisitorRow),
    /// Deletes a visitor and its ratings, and takes its name off its games and lessons.
    ForgetVisitor(VisitorId),
    AddRoom(RoomDefinition),
    SaveSettings {
        room: RoomId,
        settings: SettingsRow,
    },
    SaveTable {
        room: RoomId,
        table: TableRow,
    },
    /// Replaces a table by its game. `unseen_by` were not there to be told.
    Finish {
        room: RoomId,
        game: GameRow,
        unseen_by: Vec<VisitorId>,
    },
    /// Changes the ratings of a finished game's players, from whatever they are by then.
    Rate(RatedGame),
    MarkSeen {
        room: RoomId,
        visitor: VisitorId,
        through: u64,
    },
    /// Adds a lesson, and names it in its game.
    AddLesson {
        room: RoomId,
        lesson: LessonRow,
    },
    SaveMachine {
        room: RoomId,
        machine: MachineRow,
    },
    SaveMatch {
        room: RoomId,
        series: MatchRow,
    },
    RemoveMatch {
        room: RoomId,
        id: u64,
    },
    /// Makes game `number` the best of a visitor, or else of the machine, if it beats the last.
    KeepBest {
        room: RoomId,
        visitor: Option<VisitorId>,
        number: u64,
        best: BestRow,
    },
    /// Gives the room that this batch has added a machine to start from: its snapshot at lesson 0.
    SeedMachine {
        room_name: String,
        bytes: Vec<u8>,
    },
    /// Adds a milestone, or replaces the one of its lesson.
    SaveMilestone {
        room: RoomId,
        milestone: MilestoneRow,
    },
    SaveRoomState {
        room: RoomId,
        state: RoomState,
    },
    /// Saves a table whose setup has changed.
    SaveSetup {
        room: RoomId,
        table: TableRow,
    },
    /// Also for the room's archives.
    SetHostKey {
        room: RoomId,
        hash: SecretHash,
    },
    /// Adds a room with another's machine and lessons. A room keeps only its newest archives.
    CopyRoom {
        from: RoomId,
        to: RoomDefinition,
        is_archive: bool,
    },
    /// Removes all lessons after the first `kept`, and those pending. Without a number, also the seed.
    CutLessons {
        room: RoomId,
        kept: Option<u64>,
    },
    /// Deletes a room with all its data and archives.
    DeleteRoom(RoomId),
    SaveTournament {
        room: RoomId,
        tournament: TournamentRow,
    },
    /// Replaces the frozen machines of a room's tournament.
    SetTournamentMachines {
        room: RoomId,
        files: Vec<Vec<u8>>,
    },
    /// Adds game `number` to a tournament, with its pairing's results after it.
    ScoreTournamentGame {
        room: RoomId,
        tournament: u64,
        pairing: PairingRow,
        number: u64,
        fingerprint: i64,
    },
    SetStoredBytes {
        room: RoomId,
        bytes: u64,
    },
    /// Adds to what a visitor has stored.
    ChargeVisitor {
        visitor: VisitorId,
        bytes: u64,
    },
    /// Reaches the disk and changes nothing.
    Probe,
    /// Fails the batch unless the lease is still held, and keeps it so until the commit.
    CheckLease(Lease),
    /// Gives up a lease, if it is still held. A room that `needs_owner` is adopted by another node.
    ReleaseLease {
        lease: Lease,
        needs_owner: bool,
    },
}

/// One node's right to write one room. Every claim of a room makes a new epoch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lease {
    pub node: NodeId,
    pub epoch: u64,
}

/// What only the store could work out during a commit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Committed {
    pub ratings: Vec<RatingUpdate>,
}

/// Which of a room's games to list.
#[derive(Clone, Copy, Debug, Default)]
pub struct GameFilter {
    /// Lists upward from this number. Without it the list runs downward.
    pub after: Option<u64>,
    pub before: Option<u64>,
    /// Only the games that this visitor played or ordered.
    pub visitor: Option<VisitorId>,
    /// Only those of them whose result it has not been told.
    pub unseen: bool,
    pub limit: u32,
}

/// A database. Every call blocks, and reads see only what is committed.
pub trait Store: Send + Sync + std::fmt::Debug {
    /// Makes the batches durable in one transaction, and answers for each.
    fn commit(&self, batches: &[&[Write]]) -> StoreResult<Vec<Committed>>;

    fn visitor(&self, token_hash: &SecretHash) -> StoreResult<Option<VisitorRow>>;

    fn stored_bytes(&self, visitor: VisitorId) -> StoreResult<u64>;

    fn room(&self, name: &str) -> StoreResult<Option<RoomRow>>;

    /// Listed rooms after a name, each with its number of lessons.
    fn listed_rooms(&self, after: &str, limit: u32) -> StoreResult<Vec<(RoomRow, u64)>>;

    fn all_rooms(&self) -> StoreResult<Vec<RoomRow>>;

    /// The names of rooms with a game in progress, a match, a running tournament or a pending lesson.
    fn busy_rooms(&self) -> StoreResult<Vec<String>>;

    /// All that a room needs to run, with its last `recent` games.
    fn load_room(&self, room: RoomId, recent: u32) -> StoreResult<StoredRoom>;

    /// A machine after one of its lessons. If it has had fewer, the inner error says how many.
    fn machine_after(&self, room: RoomId, lesson: u64) -> StoreResult<Result<StoredMachine, u64>>;

    /// The lessons after which a snapshot was taken.
    fn snapshot_lessons(&self, room: RoomId) -> StoreResult<BTreeSet<u64>>;

    /// Lessons after a number, each with the name of its visitor.
    fn lessons(
        &self,
        room: RoomId,
        after: u64,
        limit: u32,
    ) -> StoreResult<Vec<(LessonRow, Option<String>)>>;

    fn first_lesson_by(&self, room: RoomId, visitor: VisitorId) -> StoreResult<Option<u64>>;

    /// A game that names a lesson which is missing or another's. A sound store has none.
    fn game_without_its_lesson(&self, room: RoomId) -> StoreResult<Option<TableId>>;

    /// Oldest first.
    fn milestones(&self, room: RoomId) -> StoreResult<Vec<MilestoneRow>>;

    /// The visitors with the most lessons in a room, each with that number.
    fn trainers(&self, room: RoomId, limit: u32) -> StoreResult<Vec<(VisitorRow, u64)>>;

    fn game(&self, room: RoomId, id: TableId) -> StoreResult<Option<GameRow>>;

    fn games(&self, room: RoomId, filter: GameFilter) -> StoreResult<Vec<GameRow>>;

    /// Each player's best attempt at peg solitaire: the best first, and of equals the earliest.
    fn best_results(&self, room: RoomId, limit: u32) -> StoreResult<Vec<(BestRow, GameRow)>>;

    fn rating(&self, game: &str, subject: &Subject) -> StoreResult<Option<RatingRow>>;

    /// The listed players of a game, best first, each with its name.
    fn leaderboard(&self, game: &str, offset: u32, limit: u32) -> StoreResult<Vec<StandingRow>>;

    /// A tournament of a room or, without an id, its latest.
    fn tournament(&self, room: RoomId, id: Option<u64>) -> StoreResult<Option<Scoresheet>>;

    /// Newest first.
    fn tournaments(&self, room: RoomId, before: u64, limit: u32)
    -> StoreResult<Vec<TournamentRow>>;

    /// A tournament's games after a number, rising.
    fn tournament_games(
        &self,
        room: RoomId,
        tournament: u64,
        after: u64,
        limit: u32,
    ) -> StoreResult<Vec<GameRow>>;
}
