//! A room's connections, and the fan-out of its messages to them.

use std::sync::Arc;

use cupmachine_protocol::{Codec, Refusal, ServerMessage};
use rustc_hash::{FxHashMap, FxHashSet};
use tokio::sync::oneshot;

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

/// A crowd is written to this many at a time, so that other work gets its turn in between.
const SPECTATORS_AT_ONCE: usize = 32;

/// The connections that have new frames. Each is written to once a batch, players first.
#[derive(Default)]
struct ToFlush {
    players: Vec<Arc<Outbox>>,
    spectators: Vec<Arc<Outbox>>,
}

impl ToFlush {
    fn flush(self) {
        self.players.iter().for_each(|outbox| outbox.flush());
        if self.spectators.len() <= SPECTATORS_AT_ONCE {
            return self.spectators.iter().for_each(|outbox| outbox.flush());
        }
        tokio::spawn(async move {
            for some in self.spectators.chunks(SPECTATORS_AT_ONCE) {
                some.iter().for_each(|outbox| outbox.flush());
                tokio::task::yield_now().await;
            }
        });
    }
}

impl Audience {
    pub fn attach(&mut self, connection: ConnectionId, listener: Listener) {
        self.attached.insert(
            connection,
            Attached { listener, interest: Interest::default(), last_event: 0 },
        );
    }

    pub fn deliver(&mut self, deliveries: Vec<Delivery>) {
        let mut to_flush = ToFlush::default();
        for delivery in deliveries {
            match delivery {
                Delivery::Send(connection, message) => {
                    if let Some(attached) = self.attached.get(&connection) {
                        attached.listener.outbox.push(&message);
                        to_flush.players.push(attached.listener.outbox.clone());
                    }
                }
                Delivery::Publish { players, table, topics, event } => {
                    self.publish(
                        players,
                        table,
                        topics,
                        &ServerMessage::Event(event),
                        &mut to_flush,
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
        to_flush.flush();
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
        to_flush: &mut ToFlush,
    ) {
        self.events += 1;
        let mut encoded: [Option<Vec<u8>>; Codec::ALL.len()] = Default::default();
        let mut send = |connection: &ConnectionId, is_player: bool| {
            let Some(attached) = self.attached.get_mut(connection) else { return };
            if std::mem::replace(&mut attached.last_event, self.events) == self.events {
                return;
            }
            let outbox = &attached.listener.outbox;
            let shared = encoded[outbox.codec() as usize]
                .get_or_insert_with(|| frame(outbox.codec(), event));
            match (outbox.push_event(shared), is_player) {
                (_, true) => to_flush.players.push(outbox.clone()),
                (true, false) => to_flush.spectators.push(outbox.clone()),
                // Whoever queued the bytes ahead of these is going to write them.
                (false, false) => {}
            }
        };
        players.iter().flatten().for_each(|player| send(player, true));
        let followers = topics.indices().map(|index| &self.by_topic[index]);
        for spectator in
            followers.chain(table.and_then(|table| self.by_table.get(&table))).flatten()
        {
            send(spectator, false);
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
