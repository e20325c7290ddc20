//! What a room can be told.

use std::time::Duration;

use cupmachine_protocol::{Enter, Extended, Request, RequestId};

use super::{Arrival, JobDone, Lent, Revision, TournamentOrder};
use crate::common::{ConnectionId, VisitorId};
use crate::store::{Committed, Loan, TableRow, VisitorRow};

#[derive(Debug)]
pub enum Input {
    Query(Asker, Query),
    Renamed {
        connection: ConnectionId,
        name: String,
    },
    /// The connection lost events, and needs a snapshot.
    Resync(ConnectionId),
    /// Comes before `Left` if the server is at fault: a relaying node is going away, or this one stalled.
    Displaced(ConnectionId),
    Left(ConnectionId),
    /// The visitor is having its data deleted.
    Forget(VisitorId),
    JobDone(JobDone),
    /// A machine that the room asked for, unless it is no longer to be had.
    Lent(Box<Loan>, Option<Lent>),
    /// The last batch is on disk.
    Committed(Committed),
    /// The server is stopping, and the next batch is the last.
    Closing,
    /// The server has stood still, while its clients counted down.
    Stalled,
    /// The deadline has come.
    Tick,
    /// Stands for a fault in the room's logic.
    #[cfg(test)]
    Panic,
}

/// Where an answer goes.
#[derive(Clone, Copy, Debug)]
pub struct Asker {
    pub connection: ConnectionId,
    pub id: RequestId,
}

/// Something that gets exactly one answer. All but the first come with what the connection read from the store.
#[derive(Debug)]
pub enum Query {
    /// `lag` is the connection's round trip, as the server measured it.
    Request {
        request: Extended<Request>,
        lag: Duration,
    },
    WithFound(Extended<Request>, Box<Found>),
    Enter(Box<Arrival>, Extended<Enter>),
    /// The host has had another machine built for the room.
    Revise(Box<Revision>),
    /// A `sit` or a `start_match`, with a place for each of its players, which is filled for those who are borrowed.
    Borrow(Box<Extended<Request>>, Vec<Option<Loan>>),
    CreateTournament(Box<TournamentOrder>),
}

/// What the store has of the visitor or the finished game that a request names.
#[derive(Debug, Default)]
pub struct Found {
    pub visitor: Option<VisitorRow>,
    pub game: Option<TableRow>,
}
