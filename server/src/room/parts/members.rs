//! Who is in the room, and what each connection follows.

use std::net::IpAddr;
use std::time::Duration;

use cupmachine_protocol::{Event, Rating, RatingChange, Visitor, code};
use rustc_hash::FxHashMap;

use super::hosting::Hosting;
use super::results::stored_bytes;
use crate::audience::{Delivery, Interest, Topics};
use crate::common::{ConnectionId, MultiMap, Refusal, VisitorId};
use crate::room::effects::Effects;
use crate::room::facts::Fact;
use crate::room::timers::Timer;
use crate::store::{GameRow, Player, RatingUpdate, Subject, wire};

/// Changes to the room's lobby are gathered for this long, so that a crowd does not cost its square.
const PRESENCE_INTERVAL: Duration = Duration::from_millis(250);

/// What the server knows of a connection as it enters.
#[derive(Clone, Debug)]
pub struct Arrival {
    pub visitor: VisitorId,
    pub name: String,
    pub rating: Option<Rating>,
    pub address: IpAddr,
    pub is_host: bool,
    pub stored_bytes: u64,
    /// Results that it has not been told, oldest first.
    pub missed: Vec<GameRow>,
}

/// One connection of a visitor.
#[derive(Debug)]
pub struct Member {
    pub id: VisitorId,
    /// As the room calls it.
    pub name: String,
    own_name: String,
    pub rating: Option<Rating>,
    pub address: IpAddr,
    pub is_host: bool,
    pub stored_bytes: u64,
    pub interest: Interest,
}

#[derive(Debug, Default)]
pub struct Members {
    by_connection: FxHashMap<ConnectionId, Member>,
    connections: MultiMap<VisitorId, ConnectionId>,
    followers: [u32; Topics::COUNT],
}

impl Member {
    pub fn view(&self) -> Visitor {
        Visitor { id: self.id.0, name: self.name.clone(), rating: self.rating }
    }

    /// As it sits down, having asked to with this key.
    pub fn player(&self, key: String) -> Player {
        Player::Visitor { id: self.id, name: self.name.clone(), key }
    }
}

impl Members {
    pub fn get(&self, connection: ConnectionId) -> Result<&Member, Refusal> {
        let outside = || Refusal::new(code::OUT_OF_ORDER, "that needs a room; send enter first");
        self.by_connection.get(&connection).ok_or_else(outside)
    }

    /// Refuses anyone but the host.
    pub fn host(&self, connection: ConnectionId) -> Result<&Member, Refusal> {
        Some(self.get(connection)?).filter(|member| member.is_host).ok_or_else(not_host)
    }

    pub fn visitors(&self) -> impl ExactSizeIterator<Item = VisitorId> {
        self.connections.keys().copied()
    }

    /// Some of the visitors, by name.
    pub fn listed(&self, most: usize) -> Vec<Visitor> {
        let newest = |visitor| self.by_connection.get(self.connections_of(visitor).last()?);
        let mut visitors: Vec<_> =
            self.visitors().take(most).filter_map(newest).map(Member::view).collect();
        visitors.sort_by(|one, other| (&one.name, one.id).cmp(&(&other.name, other.id)));
        visitors
    }

    pub fn connections_of(&self, visitor: VisitorId) -> &[ConnectionId] {
        self.connections.get(visitor)
    }

    pub fn anyone_follows(&self, topics: Topics) -> bool {
        topics.indices().any(|index| self.followers[index] > 0)
    }

    pub fn presence_changed(&self, out: &mut Effects) {
        if self.anyone_follows(Topics::PRESENCE) {
            out.timers.start(Timer::Presence, out.now + PRESENCE_INTERVAL);
        }
    }

    pub fn add(
        &mut self,
        out: &mut Effects,
        hosting: &Hosting,
        connection: ConnectionId,
        arrival: Arrival,
    ) {
        let Arrival { visitor: id, name: own_name, rating, address, is_host, stored_bytes, .. } =
            arrival;
        let (name, interest) = (hosting.name_for(id, &own_name), Interest::default());
        let member =
            Member { id, name, own_name, rating, address, is_host, stored_bytes, interest };
        self.connections.insert(id, connection);
        self.by_connection.insert(connection, member);
        self.presence_changed(out);
    }

    pub fn set_interest(&mut self, connection: ConnectionId, interest: Interest) {
        let Some(member) = self.by_connection.get_mut(&connection) else { return };
        let old = std::mem::replace(&mut member.interest, interest);
        old.topics.indices().for_each(|index| self.followers[index] -= 1);
        interest.topics.indices().for_each(|index| self.followers[index] += 1);
    }

    pub fn rename(
        &mut self,
        out: &mut Effects,
        hosting: &Hosting,
        connection: ConnectionId,
        name: String,
    ) {
        if let Some(member) = self.by_connection.get_mut(&connection) {
            (member.name, member.own_name) = (hosting.name_for(member.id, &name), name);
            self.presence_changed(out);
        }
    }

    /// Names everyone again, after the host has changed how they are named. Gives their connections.
    pub fn rename_all(&mut self, out: &mut Effects, hosting: &Hosting) -> Vec<ConnectionId> {
        for member in self.by_connection.values_mut() {
            member.name = hosting.name_for(member.id, &member.own_name);
        }
        self.presence_changed(out);
        self.by_connection.keys().copied().collect()
    }

    /// With a reason, the connection is also closed.
    pub fn remove(&mut self, out: &mut Effects, connection: ConnectionId, reason: Option<Refusal>) {
        out.deliver(Delivery::Release(connection, reason));
        self.set_interest(connection, Interest::default());
        if let Some(Member { id: visitor, .. }) = self.by_connection.remove(&connection) {
            self.connections.remove(visitor, connection);
            self.presence_changed(out);
            out.raise(Fact::Left { connection, visitor });
        }
    }

    pub fn expel(&mut self, out: &mut Effects, visitor: VisitorId, reason: &Refusal) {
        for connection in self.connections_of(visitor).to_vec() {
            self.remove(out, connection, Some(reason.clone()));
        }
        out.raise(Fact::Expelled(visitor));
    }

    pub fn on(&mut self, out: &mut Effects, fact: &Fact) {
        match fact {
            Fact::GameFinished { game, .. } => {
                for visitor in game.table.setup.visitors() {
                    self.update(visitor, |member| member.stored_bytes += stored_bytes(game));
                }
            }
            Fact::Committed(committed) => {
                committed.ratings.iter().for_each(|update| self.tell_ratings(out, update));
            }
            _ => {}
        }
    }

    /// Ratings are shared between rooms, so the store works them out and they are told afterwards.
    fn tell_ratings(&mut self, out: &mut Effects, update: &RatingUpdate) {
        let changes = [0, 1].map(|seat| RatingChange {
            before: wire::rating(update.before[seat]),
            after: wire::rating(update.after[seat]),
        });
        for (player, change) in update.game.players.iter().zip(changes) {
            let Subject::Visitor(visitor) = *player else { continue };
            self.update(visitor, |member| member.rating = Some(change.after));
            for connection in self.connections_of(visitor) {
                let event = Event::Rated { table: update.game.table.0, changes: changes.into() };
                let players = [Some(*connection), None];
                out.deliver(Delivery::Publish {
                    players,
                    table: None,
                    topics: Topics::NONE,
                    event: event.into(),
                });
            }
        }
        self.presence_changed(out);
    }

    fn update(&mut self, visitor: VisitorId, change: impl Fn(&mut Member)) {
        for connection in self.connections.get(visitor) {
            self.by_connection.entry(*connection).and_modify(&change);
        }
    }
}

pub fn not_host() -> Refusal {
    Refusal::new(
        code::NOT_HOST,
        "only the room's host may do that; give its key with --host-key, or ask the operator to run `cupmachine room recover`",
    )
}

pub fn forgotten() -> Refusal {
    Refusal::new(code::FORGOTTEN, "this visitor's data was deleted; connect again to start afresh")
}
