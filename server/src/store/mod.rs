//! What outlives the process. Its types are its own, so the wire and the disk can change apart.

pub mod blocking;
mod class;
#[cfg(test)]
mod contract;
mod database;
mod draft;
mod invitations;
pub mod journal;
mod move_log;
mod pool;
mod postgres;
pub mod ratings;
mod rows;
mod sql;
mod sqlite;
mod tournaments;
mod watching;
pub mod wire;

use std::sync::Arc;

pub use class::*;
pub use database::{Database, OpenError};
pub use draft::{Draft, FinishedDraft};
pub use invitations::*;
pub use move_log::MoveLog;
pub use postgres::{Membership, NodeId, Peer, Postgres, PostgresUrl, UrlError, Usage};
pub use rows::*;
use sql::Sql;
pub use sql::{DraftId, RoomAgenda};
pub use sqlite::{Sqlite, log_of};
pub use tournaments::*;
pub use watching::*;

/// About what [`Write::CopyRoom`] adds, most of it milestones. The lessons and snapshots are shared.
pub const BYTES_OF_A_COPY: u64 = 16 << 10;

pub type StoreResult<T> = Result<T, StoreError>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    #[error("that name or number is already stored")]
    Conflict,
    #[error("the room has passed to another node")]
    LeaseLost,
    #[error("a write could not be carried out, by a fault in cupmachine")]
    Panicked,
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
    /// Takes its name off one tournament. See [`Store::writes_to_forget`].
    ForgetEntrant {
        visitor: VisitorId,
        room: RoomId,
        tournament: u64,
    },
    AddRoom(RoomDefinition),
    SaveSettings {
        room: RoomId,
        settings: SettingsRow,
    },
    /// `number` is larger than that of any row in the room's log.
    LogMoves {
        room: RoomId,
        number: u64,
        moves: MoveLog,
    },
    /// Each open table that has a move in the log must be saved whole by the same batch.
    ClearMoveLog(RoomId),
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
    /// Deletes the snapshots of these lessons, which a later one has made needless.
    DropSnapshots {
        room: RoomId,
        lessons: std::ops::Range<u64>,
    },
    SaveLevel {
        room: RoomId,
        level: LevelRow,
    },
    SaveMatch {
        room: RoomId,
        series: MatchRow,
    },
    /// Keeps only its players and its score, for whoever has its link.
    FinishMatch {
        room: RoomId,
        series: MatchRow,
    },
    /// Deletes a table and keeps no game of it. The same batch must clear the room's log of moves.
    DiscardTable {
        room: RoomId,
        id: TableId,
    },
    SaveMeeting(MeetingRow),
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
    /// Gives the room that this batch has added the lessons of a draft.
    SeedLessons {
        room_name: String,
        draft: DraftId,
    },
    /// Adds a milestone, or replaces the one of its lesson.
    SaveMilestone {
        room: RoomId,
        milestone: MilestoneRow,
    },
    SaveRoomState {
        room: RoomId,
        state: Box<RoomState>,
    },
    /// The same for a room that this batch has added.
    SeedRoomState {
        room_name: String,
        state: Box<RoomState>,
    },
    SavePupil {
        room: RoomId,
        pupil: Box<PupilRow>,
    },
    RemovePupil {
        room: RoomId,
        visitor: VisitorId,
    },
    /// Saves a table whose setup has changed.
    SaveSetup {
        room: RoomId,
        table: TableRow,
    },
    /// The same for a finished game.
    SaveGameSetup {
        room: RoomId,
        table: TableRow,
    },
    SaveInvitation {
        room: RoomId,
        invitation: InvitationRow,
    },
    RemoveInvitation {
        room: RoomId,
        id: SeekId,
    },
    RemoveLapsedInvitations {
        room: RoomId,
        date_ms: u64,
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
        /// The lessons to take their place.
        draft: Option<DraftId>,
    },
    /// This and the next three are how a [`Draft`] writes.
    BeginDraft(DraftId),
    DraftLessons {
        draft: DraftId,
        lessons: Vec<LessonRow>,
    },
    DraftSnapshot {
        draft: DraftId,
        machine: MachineRow,
    },
    DiscardDraft(DraftId),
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
    #[cfg(test)]
    Panic,
    /// Fails the batch unless the lease is still held, and keeps it so until the commit.
    CheckLease(Lease),
    /// Gives up a lease, if it is still held. A room that `needs_owner` is adopted by another node.
    ReleaseLease {
        lease: Lease,
        needs_owner: bool,
    },
}

impl Write {
    /// Whether it changes which rows are in use, and so may leave work for [`Store::clean_up`].
    fn affects_cleanup(&self) -> bool {
        use Write::*;
        matches!(
            self,
            ForgetVisitor(_)
                | CopyRoom { .. }
                | CutLessons { .. }
                | SeedLessons { .. }
                | DeleteRoom(_)
                | DraftLessons { .. }
                | DraftSnapshot { .. }
                | DiscardDraft(_)
        )
    }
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
#[derive(Debug)]
pub enum Store {
    Sqlite(Box<Sqlite>),
    Postgres(Arc<Postgres>),
}

impl Store {
    /// Makes the batches durable in one transaction, and answers for each.
    pub fn commit(&self, batches: &[&[Write]]) -> StoreResult<Vec<Committed>> {
        match self {
            Store::Sqlite(file) => file.commit(batches),
            Store::Postgres(server) => server.commit(batches),
        }
    }

    /// Deletes a few of the rows that are out of use, in a short commit. True if there may be more.
    pub fn clean_up(&self) -> StoreResult<bool> {
        match self {
            Store::Sqlite(file) => file.write(|db| sql::cleanup::clean_up(db)),
            Store::Postgres(server) => server.clean_up(),
        }
    }

    /// Fails if commits would be made and then lost, as they are in a file that has been deleted.
    pub fn check_files(&self) -> StoreResult<()> {
        match self {
            Store::Sqlite(file) => file.check_files(),
            Store::Postgres(_) => Ok(()),
        }
    }

    /// Saves what a moved or deleted file holds. It may take as long as a backup.
    pub fn salvage(&self) {
        if let Store::Sqlite(file) = self {
            file.salvage();
        }
    }

    /// For a single query.
    fn read<T>(&self, read: impl FnOnce(&dyn Sql) -> StoreResult<T>) -> StoreResult<T> {
        match self {
            Store::Sqlite(file) => file.read(read),
            Store::Postgres(server) => server.read(read),
        }
    }

    /// For several queries, which must all see the same moment.
    fn read_together<T>(&self, read: impl FnOnce(&dyn Sql) -> StoreResult<T>) -> StoreResult<T> {
        match self {
            Store::Sqlite(file) => file.read_together(read),
            Store::Postgres(server) => server.read_together(read),
        }
    }
}
