//! What a room can have its audience told.

use cupmachine_protocol::{Event, Extended, ServerMessage};

use super::{About, Interest};
use crate::common::metrics::Metrics;
use crate::common::{ConnectionId, Refusal};

/// One step of telling. They are carried out in order, so a snapshot and the events after it fit.
#[derive(Debug)]
pub enum Delivery {
    /// A message that is never dropped.
    Send(ConnectionId, Extended<ServerMessage>),
    /// An event for a table's players, then for the followers whom it concerns.
    Publish {
        players: [Option<ConnectionId>; 2],
        about: About,
        event: Extended<Event>,
    },
    /// The same for those of them who follow the commentary, except the connections it is hidden from.
    Comment {
        orderer: Option<ConnectionId>,
        about: About,
        hidden_from: Vec<ConnectionId>,
        event: Event,
    },
    Follow(ConnectionId, Interest),
    /// The connection hears no more from this room. With a refusal, it is closed for that reason.
    Release(ConnectionId, Option<Refusal>),
}

impl Delivery {
    pub fn count_in(&self, metrics: &Metrics) {
        let Delivery::Publish { event, .. } = self else { return };
        match event.message {
            Event::Moved(_) => metrics.moves.inc(),
            Event::Finished { .. } => metrics.games.inc(),
            Event::Learned(_) => metrics.lessons.inc(),
            _ => return,
        };
    }
}
