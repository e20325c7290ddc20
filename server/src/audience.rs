//! A room's connections, and the fan-out of its messages to them.

use std::sync::Arc;

use cupmachine_protocol::{Codec, Refusal, ServerMessage};
use rustc_hash::{FxHashMap, FxHashSet};
use tokio::sync::oneshot;
use tokio_tungstenite::tungstenite::Message;

use crate::connection::{Outbox, frame};
use crate::room::{ConnectionId, Delivery, Interest, Topics};
use crate::store::TableId;

/// A room's end of a connection.
#[derive(Debug)]
pub struct Listener {
    pub outbox: Arc<Outbox>,
    /// Dropped when the room is done with the connection, or given the reason for closing it.
    pub released: oneshot::Sender<Refusal>,
}

#[derive(Debug)]
struct Attached {
    listener: Listener,
    interest: Interest,
    /// The last event that it was given, so that two reasons to hear one do not send it twice.
    last_event: u64,
}

#[derive(Debug, Default)]
pub struct Audience {
    attached: FxHashMap<ConnectionId, Attached>,
    by_topic: [FxHashSet<ConnectionId>; Topics::COUNT],
    by_table: FxHashMap<TableId, FxHashSet<ConnectionId>>,
    events: u64,
}

/// The connections that have new frames. They are woken once a batch, players first.
#[derive(Default)]
struct ToWake {
    players: Vec<Arc<Outbox>>,
    spectators: Vec<Arc<Outbox>>,
}

impl Audience {
    pub fn attach(&mut self, connection: ConnectionId, listener: Listener) {
        self.attached.insert(
            connection,
            Attached { listener, interest: Interest::default(), last_event: 0 },
        );
    }

    pub fn deliver(&mut self, deliveries: Vec<Delivery>) {
        let mut to_wake = ToWake::default();
        for delivery in deliveries {
            match delivery {
                Delivery::Send(connection, message) => {
                    let outbox =
                        self.attached.get(&connection).map(|attached| &attached.listener.outbox);
                    to_wake.players.extend(outbox.filter(|outbox| outbox.push(&message)).cloned());
                }
                Delivery::Publish { players, table, topics, event } => {
                    self.publish(
                        players,
                        table,
                        topics,
                        &ServerMessage::Event(event),
                        &mut to_wake,
                    );
                }
                Delivery::Follow(connection, interest) => self.follow(connection, interest),
                Delivery::Release(connection, reason) => {
                    self.follow(connection, Interest::default());
                    if let Some((attached, reason)) = self.attached.remove(&connection).zip(reason)
                    {
                        let _ = attached.listener.released.send(reason);
                    }
                }
            }
        }
        to_wake.players.iter().chain(&to_wake.spectators).for_each(|outbox| outbox.wake());
    }

    pub fn dismiss_all(self, reason: &Refusal) {
        for attached in self.attached.into_values() {
            let _ = attached.listener.released.send(reason.clone());
        }
    }

    fn publish(
        &mut self,
        players: [Option<ConnectionId>; 2],
        table: Option<TableId>,
        topics: Topics,
        event: &ServerMessage,
        to_wake: &mut ToWake,
    ) {
        self.events += 1;
        let mut encoded: [Option<Message>; Codec::ALL.len()] = Default::default();
        let mut send = |connection: &ConnectionId, to_wake: &mut Vec<Arc<Outbox>>| {
            let Some(attached) = self.attached.get_mut(connection) else { return };
            if std::mem::replace(&mut attached.last_event, self.events) == self.events {
                return;
            }
            let outbox = &attached.listener.outbox;
            let shared = encoded[outbox.codec() as usize]
                .get_or_insert_with(|| frame(outbox.codec(), event));
            if outbox.push_event(shared.clone()) {
                to_wake.push(outbox.clone());
            }
        };
        players.iter().flatten().for_each(|player| send(player, &mut to_wake.players));
        let followers = topics.indices().map(|index| &self.by_topic[index]);
        for spectator in
            followers.chain(table.and_then(|table| self.by_table.get(&table))).flatten()
        {
            send(spectator, &mut to_wake.spectators);
        }
    }

    fn follow(&mut self, connection: ConnectionId, interest: Interest) {
        let Some(attached) = self.attached.get_mut(&connection) else { return };
        let old = std::mem::replace(&mut attached.interest, interest);
        for index in old.topics.indices() {
            self.by_topic[index].remove(&connection);
        }
        if let Some(table) = old.table
            && let Some(spectators) = self.by_table.get_mut(&table)
            && spectators.remove(&connection)
            && spectators.is_empty()
        {
            self.by_table.remove(&table);
        }
        for index in interest.topics.indices() {
            self.by_topic[index].insert(connection);
        }
        if let Some(table) = interest.table {
            self.by_table.entry(table).or_default().insert(connection);
        }
    }
}
