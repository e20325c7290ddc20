//! What one part of a room tells the others.

use std::sync::Arc;

use cupmachine_engine::Playthrough;

use super::Settings;
use super::parts::tables::ClosedTable;
use crate::common::{ConnectionId, TableId, VisitorId};
use crate::store::{Committed, GameRow, Loan};

/// Something that has happened. Every part is told, and most care about few.
#[derive(Debug)]
pub enum Fact {
    /// The room has been read from the store.
    Loaded,
    /// The last batch is on disk.
    Committed(Committed),
    SettingsChanged {
        before: Box<Settings>,
    },

    Entered {
        connection: ConnectionId,
        visitor: VisitorId,
    },
    Left {
        connection: ConnectionId,
        visitor: VisitorId,
    },
    Renamed(ConnectionId),
    /// The room sends the visitor its own affairs again. No part is told.
    OwnChanged(VisitorId),
    /// A connection has chosen the topics that it follows.
    FollowersChanged {
        tv_was_off: bool,
    },
    /// The visitor's connections are closed, and whatever it had going must end.
    Expelled(VisitorId),
    /// After `Expelled`: no trace of the visitor may remain.
    Forgotten(VisitorId),

    /// A table has opened, or seen a move.
    TurnBegan(TableId),
    /// Whatever a table was waiting for may be over.
    TableWoke(TableId),
    /// The room has it recorded, and the parts are then told `GameFinished`.
    TableClosed(Box<ClosedTable>),
    GameFinished {
        game: Arc<GameRow>,
        played: Playthrough,
    },

    /// The lesson of this game is stored, and waits for its practice.
    PracticeQueued(TableId),
    Practised(TableId),
    /// The host has reset or rewound the machine, or undone a visitor's lessons.
    MachineReplaced,
    /// The host has put a pupil on the projector, or taken one off.
    SpotlightMoved,
    TournamentPhaseChanged,
    /// A borrowed machine is no longer to be had, and its games are about to be stopped.
    LoanFailed(Loan),
}
