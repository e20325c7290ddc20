//! A room's connections, and the fan-out of its messages to them.
//!
//! A batch is told in two passes: first to the connections that it names, then to the crowd that
//! merely follows. So a player's wait does not grow with the crowd.

mod delivery;
pub mod frame_log;
mod outbox;
#[cfg(test)]
mod tests;
mod topics;

use std::ops::Range;
use std::sync::Arc;

use cupmachine_protocol::{Extended, ServerMessage, Subprotocol};
use rustc_hash::{FxHashMap, FxHashSet};
use tokio::sync::oneshot;

pub use delivery::Delivery;
pub use outbox::{Outbox, write_frame};
pub use topics::{About, Interest, Topics};

use crate::common::{ConnectionId, Refusal, TableId};

/// A crowd is written to this many at a time, so that other work gets its turn in between.
const SPECTATORS_AT_ONCE: usize = 32;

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
    subprotocol: Subprotocol,
    interest: Interest,
    /// The last event that it was given, so that two reasons to hear one do not send it twice.
    last_event: u64,
    /// The last batch that named it.
    last_batch: u64,
}

#[derive(Debug, Default)]
pub struct Audience {
    attached: FxHashMap<ConnectionId, Attached>,
    followers: Followers,
    events: u64,
    batches: u64,
}

#[derive(Debug, Default)]
struct Followers {
    by_topic: [FxHashSet<ConnectionId>; Topics::COUNT],
    by_table: FxHashMap<TableId, FxHashSet<ConnectionId>>,
}

/// An event on its way out.
struct News {
    number: u64,
    about: About,
    /// Set if it is commentary.
    hidden_from: Option<Vec<ConnectionId>>,
    message: Extended<ServerMessage>,
    /// Where its frame lies among the batch's, for each subprotocol that has needed it.
    encoded: [Option<Range<usize>>; Subprotocol::ALL.len()],
}

impl Audience {
    pub fn attach(&mut self, connection: ConnectionId, listener: Listener) {
        let (subprotocol, interest) = (listener.outbox.subprotocol(), Interest::default());
        let attached = Attached { listener, subprotocol, interest, last_event: 0, last_batch: 0 };
        self.attached.insert(connection, attached);
    }

    pub fn deliver(&mut self, deliveries: Vec<Delivery>) {
        let (named, outboxes) = self.mark_named(&deliveries);
        let (mut frames, mut for_spectators) = (Vec::new(), Vec::new());
        for delivery in deliveries {
            let (players, about, hidden_from, event) = match delivery {
                Delivery::Publish { players, about, event } => (players, about, None, event),
                Delivery::Comment { orderer, about, hidden_from, event } => {
                    ([orderer, None], about, Some(hidden_from), event.into())
                }
                Delivery::Send(connection, message) => {
                    if let Some(attached) = self.attached.get(&connection) {
                        attached.listener.outbox.push(message);
                    }
                    continue;
                }
                Delivery::Follow(connection, interest) => {
                    self.follow(connection, interest);
                    continue;
                }
                Delivery::Release(connection, reason) => {
                    self.release(connection, reason);
                    continue;
                }
            };
            self.events += 1;
            let (number, message) = (self.events, event.map(ServerMessage::Event));
            let mut news =
                News { number, about, hidden_from, message, encoded: Default::default() };
            let followers: usize = self.followers.of(about).map(FxHashSet::len).sum();
            self.tell_named(&mut news, players, (followers, &named), &mut frames);
            if followers > 0 {
                for_spectators.push(news);
            } else if for_spectators.is_empty() {
                frames.clear();
            }
        }
        outboxes.iter().for_each(|outbox| outbox.flush());
        self.tell_spectators(for_spectators, &mut frames);
    }

    pub fn dismiss_all(self, reason: &Refusal) {
        for attached in self.attached.into_values() {
            let _ = attached.listener.released.send(reason.clone());
        }
    }

    /// Begins a batch. Gives the connections that it names, each once, and their outboxes.
    fn mark_named(&mut self, deliveries: &[Delivery]) -> (Vec<ConnectionId>, Vec<Arc<Outbox>>) {
        self.batches += 1;
        let named = deliveries.iter().flat_map(|delivery| match *delivery {
            Delivery::Publish { players, .. } => players,
            Delivery::Comment { orderer, .. } => [orderer, None],
            Delivery::Send(one, _) | Delivery::Follow(one, _) | Delivery::Release(one, _) => {
                [Some(one), None]
            }
        });
        let mark = |connection: ConnectionId| {
            let attached = self.attached.get_mut(&connection)?;
            let is_new = std::mem::replace(&mut attached.last_batch, self.batches) != self.batches;
            is_new.then(|| (connection, attached.listener.outbox.clone()))
        };
        named.flatten().filter_map(mark).unzip()
    }

    fn tell_named(
        &mut self,
        news: &mut News,
        players: [Option<ConnectionId>; 2],
        (followers, named): (usize, &[ConnectionId]),
        frames: &mut Vec<u8>,
    ) {
        let about = news.about;
        let mut consider = |connection: &ConnectionId| {
            if let Some(attached) = self.attached.get_mut(connection)
                && attached.last_batch == self.batches
                && (players.contains(&Some(*connection)) || attached.interest.meets(about))
            {
                attached.tell(*connection, news, frames);
            }
        };
        players.iter().flatten().for_each(&mut consider);
        // Either list has all who are both named and following, so the shorter serves.
        if followers < named.len() {
            self.followers.of(about).flatten().for_each(consider);
        } else {
            named.iter().for_each(consider);
        }
    }

    fn tell_spectators(&mut self, all_news: Vec<News>, frames: &mut Vec<u8>) {
        let mut crowd = Vec::new();
        for mut news in all_news {
            for follower in self.followers.of(news.about).flatten() {
                if let Some(attached) = self.attached.get_mut(follower)
                    && attached.last_batch != self.batches
                    && attached.tell(*follower, &mut news, frames)
                {
                    crowd.push(attached.listener.outbox.clone());
                }
            }
        }
        if crowd.len() <= SPECTATORS_AT_ONCE {
            return crowd.iter().for_each(|outbox| outbox.flush());
        }
        tokio::spawn(async move {
            for some in crowd.chunks(SPECTATORS_AT_ONCE) {
                some.iter().for_each(|outbox| outbox.flush());
                tokio::task::yield_now().await;
            }
        });
    }

    fn release(&mut self, connection: ConnectionId, reason: Option<Refusal>) {
        self.follow(connection, Interest::default());
        if let Some((attached, reason)) = self.attached.remove(&connection).zip(reason) {
            let _ = attached.listener.released.send(reason);
        }
    }

    fn follow(&mut self, connection: ConnectionId, interest: Interest) {
        let Some(attached) = self.attached.get_mut(&connection) else { return };
        self.followers.remove(connection, std::mem::replace(&mut attached.interest, interest));
        self.followers.add(connection, interest);
    }
}

impl Attached {
    /// Queues the news. False if there is nothing to write, or whoever queued something ahead of it will.
    fn tell(&mut self, own: ConnectionId, news: &mut News, frames: &mut Vec<u8>) -> bool {
        let is_hidden = news.hidden_from.as_ref().is_some_and(|hidden_from| {
            !self.interest.topics.meets(Topics::COMMENTARY) || hidden_from.contains(&own)
        });
        if is_hidden || std::mem::replace(&mut self.last_event, news.number) == news.number {
            return false;
        }
        let place = news.encoded[self.subprotocol as usize].get_or_insert_with(|| {
            let start = frames.len();
            write_frame(self.subprotocol, &news.message, frames);
            start..frames.len()
        });
        self.listener.outbox.push_event(&frames[place.clone()])
    }
}

impl Followers {
    fn of(&self, about: About) -> impl Iterator<Item = &FxHashSet<ConnectionId>> {
        let by_topic = about.topics.indices().map(|index| &self.by_topic[index]);
        by_topic.chain(about.tables.into_iter().filter_map(|table| self.by_table.get(&table?)))
    }

    fn add(&mut self, connection: ConnectionId, interest: Interest) {
        for index in interest.topics.indices() {
            self.by_topic[index].insert(connection);
        }
        if let Some(table) = interest.table {
            self.by_table.entry(table).or_default().insert(connection);
        }
    }

    fn remove(&mut self, connection: ConnectionId, interest: Interest) {
        for index in interest.topics.indices() {
            self.by_topic[index].remove(&connection);
        }
        if let Some(table) = interest.table
            && let Some(spectators) = self.by_table.get_mut(&table)
            && spectators.remove(&connection)
            && spectators.is_empty()
        {
            self.by_table.remove(&table);
        }
    }
}
