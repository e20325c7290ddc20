//! Who is in the room, and what each connection follows.

use std::collections::hash_map::Entry;
use std::net::IpAddr;
use std::time::Duration;

use cupmachine_protocol::{Event, Rating, Visitor, code};
use rustc_hash::FxHashMap;

use super::hosting::Hosting;
use super::results::stored_bytes;
use crate::audience::{About, Delivery, Interest, Topics};
use crate::common::{ConnectionId, MultiMap, Refusal, TableId, VisitorId, names};
use crate::room::effects::Effects;
use crate::room::facts::Fact;
use crate::room::timers::Timer;
use crate::store::{GameRow, Party, Player, RatingUpdate, Subject, wire};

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
    /// Its latest game here, if it follows its own affairs.
    pub last: Option<GameRow>,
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
    /// Who goes by each [`names::likeness`], and on how many connections.
    names: FxHashMap<String, (VisitorId, u32)>,
    /// The connections that are more than a preview of the TV.
    present: MultiMap<VisitorId, ConnectionId>,
    followers: [u32; Topics::COUNT],
    /// Those who follow each table or match.
    spectators: FxHashMap<TableId, u32>,
}

impl Member {
    pub fn view(&self) -> Visitor {
        Visitor { id: self.id.0, name: self.name.clone(), rating: self.rating }
    }

    pub fn party(&self) -> Party {
        Party {
            id: self.id,
            name: self.name.clone(),
            rating: self.rating.map(wire::rating_to_store),
        }
    }

    /// Its name in a tournament, where the host must know whose entry it is: the one that it gave, if any.
    pub fn name_as_entrant(&self) -> &str {
        if self.own_name == names::guest_name(self.id) { &self.name } else { &self.own_name }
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

    pub fn all(&self) -> impl Iterator<Item = (ConnectionId, &Member)> {
        self.by_connection.iter().map(|(connection, member)| (*connection, member))
    }

    /// The visitors that others see in the room.
    pub fn present(&self) -> impl ExactSizeIterator<Item = VisitorId> {
        self.present.keys().copied()
    }

    /// Some of those, by name.
    pub fn listed(&self, most: usize) -> Vec<Visitor> {
        let newest = |visitor| self.by_connection.get(self.connections_of(visitor).last()?);
        let mut visitors: Vec<_> =
            self.present().take(most).filter_map(newest).map(Member::view).collect();
        visitors.sort_by(|one, other| (&one.name, one.id).cmp(&(&other.name, other.id)));
        visitors
    }

    pub fn connections_of(&self, visitor: VisitorId) -> &[ConnectionId] {
        self.connections.get(visitor)
    }

    /// The visitor, if it is here.
    pub fn party(&self, visitor: VisitorId) -> Option<Party> {
        self.by_connection.get(self.connections_of(visitor).last()?).map(Member::party)
    }

    /// The visitor's connections that follow its own affairs, oldest first.
    pub fn following_own(&self, visitor: VisitorId) -> impl Iterator<Item = ConnectionId> {
        let follows = |connection: &ConnectionId| {
            self.by_connection
                .get(connection)
                .is_some_and(|it| it.interest.topics.meets(Topics::OWN))
        };
        self.connections_of(visitor).iter().copied().filter(follows)
    }

    /// Refuses a name that could be taken for that of another visitor here.
    pub fn check_name(&self, visitor: VisitorId, name: &str) -> Result<(), Refusal> {
        if self.is_free(visitor, name) {
            return Ok(());
        }
        let why = format!(
            "someone in this room is already called {}; choose another name",
            names::quoted(name)
        );
        Err(Refusal::new(code::NAME_TAKEN, why).because("name_in_use").with("name", name))
    }

    pub fn anyone_follows(&self, topics: Topics) -> bool {
        topics.indices().any(|index| self.followers[index] > 0)
    }

    /// Whether anyone follows this very table or match.
    pub fn anyone_watches(&self, id: TableId) -> bool {
        self.spectators.contains_key(&id)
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
        let (name, interest) =
            (self.take_name(id, &hosting.name_for(id, &own_name)), Interest::default());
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
        if interest.is_preview() {
            self.present.remove(member.id, connection);
        } else {
            self.present.insert(member.id, connection);
        }
        if let Some(Entry::Occupied(mut count)) = old.table.map(|id| self.spectators.entry(id)) {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
        interest.table.into_iter().for_each(|id| *self.spectators.entry(id).or_default() += 1);
    }

    pub fn rename(
        &mut self,
        out: &mut Effects,
        hosting: &Hosting,
        connection: ConnectionId,
        name: String,
    ) {
        let Some(mut member) = self.by_connection.remove(&connection) else { return };
        self.free_name(&member.name);
        member.name = self.take_name(member.id, &hosting.name_for(member.id, &name));
        self.by_connection.insert(connection, Member { own_name: name, ..member });
        self.presence_changed(out);
        out.raise(Fact::Renamed(connection));
    }

    /// Names everyone again, after the host has changed how they are named. Gives their connections.
    pub fn rename_all(&mut self, out: &mut Effects, hosting: &Hosting) -> Vec<ConnectionId> {
        let connections: Vec<ConnectionId> = self.by_connection.keys().copied().collect();
        for connection in &connections {
            self.rename(out, hosting, *connection, self.by_connection[connection].own_name.clone());
        }
        connections
    }

    /// With a reason, the connection is also closed.
    pub fn remove(&mut self, out: &mut Effects, connection: ConnectionId, reason: Option<Refusal>) {
        out.deliver(Delivery::Release(connection, reason));
        self.set_interest(connection, Interest::default());
        if let Some(Member { id: visitor, name, .. }) = self.by_connection.remove(&connection) {
            self.free_name(&name);
            self.connections.remove(visitor, connection);
            self.present.remove(visitor, connection);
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
        let (table, changes) = (update.game.table, wire::rating_changes(update.changes()));
        let event = Event::Rated { table: table.0, changes: changes.clone() };
        let mut players = Vec::new();
        for (player, change) in update.game.players.iter().zip(changes) {
            let Subject::Visitor(visitor) = *player else { continue };
            self.update(visitor, |member| member.rating = Some(change.after));
            players.extend(self.connections_of(visitor));
        }
        // Those who follow the table hear it with its spectators.
        players.retain(|connection| self.by_connection[connection].interest.table != Some(table));
        players.into_iter().for_each(|connection| out.publish_to(connection, event.clone()));
        let about = About { topics: Topics::NONE, tables: [Some(table), None] };
        out.deliver(Delivery::Publish { players: [None; 2], about, event: event.into() });
        self.presence_changed(out);
    }

    fn is_free(&self, visitor: VisitorId, name: &str) -> bool {
        self.names.get(&names::likeness(name)).is_none_or(|(holder, _)| *holder == visitor)
    }

    /// Whoever comes with a name that is in use here gets a number after it.
    fn take_name(&mut self, visitor: VisitorId, wanted: &str) -> String {
        let name = names::numbered(wanted, visitor, |name| self.is_free(visitor, name));
        self.names.entry(names::likeness(&name)).or_insert((visitor, 0)).1 += 1;
        name
    }

    fn free_name(&mut self, name: &str) {
        if let Entry::Occupied(mut holder) = self.names.entry(names::likeness(name)) {
            holder.get_mut().1 -= 1;
            if holder.get().1 == 0 {
                holder.remove();
            }
        }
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
