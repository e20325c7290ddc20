//! Who is in the room: entering, following and leaving.

use std::net::IpAddr;

use cupmachine_engine::Seat;
use cupmachine_protocol::{Enter, Event, Follow, Refusal, Reply, Snapshot, Visitor, code};
use rustc_hash::FxHashMap;

use super::{ConnectionId, Delivery, Interest, Room, Topics};
use crate::store::{GameRow, TableId, VisitorId, Write, wire};

/// What the server knows of a connection as it enters.
#[derive(Clone, Debug)]
pub struct Guest {
    pub visitor: Visitor,
    pub address: IpAddr,
    pub is_host: bool,
    pub stored_bytes: u64,
    /// Results that it has not been told, oldest first.
    pub missed: Vec<GameRow>,
}

#[derive(Debug)]
pub(super) struct Member {
    /// Under the name that the room gives it.
    pub visitor: Visitor,
    own_name: String,
    pub address: IpAddr,
    pub is_host: bool,
    pub stored_bytes: u64,
    pub interest: Interest,
    /// Its seat in its last game against the machine or an agent.
    pub last_seat: Option<Seat>,
}

impl Member {
    pub fn require_host(&self) -> Result<(), Refusal> {
        self.is_host.then_some(()).ok_or_else(not_host)
    }
}

#[derive(Debug, Default)]
pub(super) struct Members {
    by_connection: FxHashMap<ConnectionId, Member>,
    pub by_visitor: FxHashMap<VisitorId, Vec<ConnectionId>>,
    followers: [u32; Topics::COUNT],
}

impl Members {
    pub fn is_empty(&self) -> bool {
        self.by_connection.is_empty()
    }

    pub fn get(&self, connection: ConnectionId) -> Result<&Member, Refusal> {
        self.by_connection.get(&connection).ok_or_else(not_entered)
    }

    pub fn get_mut(&mut self, connection: ConnectionId) -> Result<&mut Member, Refusal> {
        self.by_connection.get_mut(&connection).ok_or_else(not_entered)
    }

    pub fn connections_of(&self, visitor: VisitorId) -> Vec<ConnectionId> {
        self.by_visitor.get(&visitor).cloned().unwrap_or_default()
    }

    pub fn anyone_follows(&self, topics: Topics) -> bool {
        topics.indices().any(|index| self.followers[index] > 0)
    }

    /// Changes every connection of a visitor.
    pub fn update(&mut self, visitor: VisitorId, change: impl Fn(&mut Member)) {
        for connection in self.by_visitor.get(&visitor).into_iter().flatten() {
            self.by_connection.entry(*connection).and_modify(&change);
        }
    }

    fn add(&mut self, connection: ConnectionId, member: Member) {
        self.by_visitor.entry(member.visitor.id).or_default().push(connection);
        self.by_connection.insert(connection, member);
    }

    fn set_interest(&mut self, connection: ConnectionId, interest: Interest) {
        let Some(member) = self.by_connection.get_mut(&connection) else { return };
        let old = std::mem::replace(&mut member.interest, interest);
        old.topics.indices().for_each(|index| self.followers[index] -= 1);
        interest.topics.indices().for_each(|index| self.followers[index] += 1);
    }

    fn remove(&mut self, connection: ConnectionId) -> Option<Member> {
        self.set_interest(connection, Interest::default());
        let member = self.by_connection.remove(&connection)?;
        let connections = self.by_visitor.get_mut(&member.visitor.id)?;
        connections.retain(|other| *other != connection);
        if connections.is_empty() {
            self.by_visitor.remove(&member.visitor.id);
        }
        Some(member)
    }
}

pub fn not_host() -> Refusal {
    Refusal::new(
        code::NOT_HOST,
        "only the room's host may do that; give its key with --host-key, or ask the operator to run `cupmachine room recover`",
    )
}

fn not_entered() -> Refusal {
    Refusal::new(code::OUT_OF_ORDER, "that needs a room; send enter first")
}

impl Room {
    pub(super) fn enter(
        &mut self,
        connection: ConnectionId,
        guest: Guest,
        enter: &Enter,
    ) -> Result<Reply, Refusal> {
        let interest = Interest::parse(&enter.follow)?;
        let Guest { mut visitor, address, is_host, stored_bytes, missed } = guest;
        let own_name = visitor.name;
        visitor.name = self.settings.name_for(self.row.id, visitor.id, own_name.clone());
        let visitor_id = visitor.id;
        self.members.add(
            connection,
            Member {
                visitor,
                own_name,
                address,
                is_host,
                stored_bytes,
                interest: Interest::default(),
                last_seat: None,
            },
        );
        for seat in &enter.resume_seats {
            // A seat that is gone is simply not in the snapshot.
            let _ = self.resume(connection, *seat, true);
        }
        if let Some(last) = missed.last() {
            self.write(Write::MarkSeen {
                room: self.row.id,
                visitor: visitor_id,
                through: last.number,
            });
        }
        self.presence_changed();
        self.set_interest(connection, interest);
        if let Some(id) = enter.resume_match {
            self.resume_match(connection, visitor_id, id);
        }
        let mut snapshot = self.snapshot(connection)?;
        snapshot.missed =
            missed.iter().map(|game| wire::record(&self.row.definition.game, game)).collect();
        self.repeat_challenges(connection, visitor_id);
        self.continue_matches();
        Ok(Reply::Snapshot(snapshot))
    }

    pub(super) fn follow(
        &mut self,
        connection: ConnectionId,
        follow: &Follow,
    ) -> Result<Reply, Refusal> {
        self.members.get(connection)?;
        self.set_interest(connection, Interest::parse(follow)?);
        self.snapshot(connection).map(Reply::Snapshot)
    }

    pub(super) fn resync(&mut self, connection: ConnectionId) {
        if let Ok(snapshot) = self.snapshot(connection) {
            self.tell(connection, Event::Snapshot(snapshot));
        }
    }

    pub(super) fn rename(&mut self, connection: ConnectionId, name: String) {
        if let Ok(member) = self.members.get_mut(connection) {
            member.visitor.name =
                self.settings.name_for(self.row.id, member.visitor.id, name.clone());
            member.own_name = name;
            self.presence_changed();
        }
    }

    /// Names every member again, after the host has changed how they are named.
    pub(super) fn rename_everyone(&mut self) {
        let own_names = self
            .members
            .by_connection
            .iter()
            .map(|(connection, member)| (*connection, member.own_name.clone()));
        for (connection, name) in own_names.collect::<Vec<_>>() {
            self.rename(connection, name);
            self.resync(connection);
        }
    }

    pub(super) fn leave(&mut self, connection: ConnectionId, reason: Option<Refusal>) {
        self.coaching.forget(connection);
        self.deliver(Delivery::Release(connection, reason));
        let Some(member) = self.members.remove(connection) else { return };
        self.withdraw_seeks(connection, member.visitor.id);
        self.vacate_seats(connection, member.visitor.id);
        self.pause_matches(connection);
        self.entrant_left(connection);
        self.mind_exhibition();
        self.presence_changed();
    }

    pub(super) fn list_tables(&self, after: Option<TableId>, limit: Option<u32>) -> Reply {
        let size = wire::page_size(limit);
        let first = after.map_or(0, |id| id.saturating_add(1));
        let mut tables: Vec<_> = self
            .tables
            .range(first..)
            .take(size as usize + 1)
            .map(|(_, table)| self.view(table))
            .collect();
        let next = wire::cut_page(&mut tables, size, |table| table.id);
        Reply::Tables { tables, next }
    }

    fn set_interest(&mut self, connection: ConnectionId, interest: Interest) {
        let tv_was_off = !self.members.anyone_follows(Topics::TV);
        self.members.set_interest(connection, interest);
        if tv_was_off {
            self.feature_the_best();
        }
        self.mind_exhibition();
        self.deliver(Delivery::Follow(connection, interest));
    }

    fn snapshot(&self, connection: ConnectionId) -> Result<Box<Snapshot>, Refusal> {
        let member = self.members.get(connection)?;
        let follows = |topics: Topics| member.interest.topics.meets(topics);
        let featured = self.featured.filter(|_| follows(Topics::TV));
        let page = if follows(Topics::TABLES) { wire::page_size(None) as usize } else { 0 };
        let mut followed: Vec<TableId> = self.tables.keys().copied().take(page).collect();
        followed.extend(featured.into_iter().chain(member.interest.table));
        let running_match = self.match_of(connection);
        followed.extend(running_match.and_then(|series| series.table));
        followed.sort_unstable();
        followed.dedup();
        Ok(Box::new(Snapshot {
            room: self.info(),
            name: member.visitor.name.clone(),
            host: member.is_host,
            machine: self.showcase().summary(),
            games_finished: self.games_finished(),
            seats: self.seats_of(connection, member.visitor.id),
            running_match: running_match.map(|series| series.row.order.id),
            tables: followed
                .iter()
                .filter_map(|id| self.tables.get(id))
                .map(|table| self.view(table))
                .collect(),
            featured,
            missed: Vec::new(),
            chat: if follows(Topics::CHAT) {
                self.chat.iter().cloned().collect()
            } else {
                Vec::new()
            },
            presence: follows(Topics::PRESENCE).then(|| self.presence()),
        }))
    }
}
