//! The whole room, gathered from its parts, for whoever enters it or looks in from the lobby.

use cupmachine_protocol::{Enter, Event, Extended, Follow, Presence, Reply, Snapshot};

use super::facts::Fact;
use super::{Arrival, Room};
use crate::audience::{Delivery, Interest, Topics};
use crate::common::{ConnectionId, MatchId, Refusal, TableId};
use crate::store::{Write, wire};

/// The length of each list of a room's presence.
const MOST_LISTED: usize = 50;

/// What the lobby shows of a room that is in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Activity {
    pub visitors: u32,
    pub tables: u32,
    pub seeks: u32,
    pub games_finished: u64,
}

impl Room {
    pub fn activity(&self) -> Activity {
        Activity {
            visitors: self.base.members.present().len() as u32,
            tables: self.tables.all().len() as u32,
            seeks: self.pairing.public().len() as u32,
            games_finished: self.results.count(),
        }
    }

    /// It may show lessons that are not yet on disk.
    pub fn machine_page(&mut self, offset: Option<u32>, limit: Option<u32>) -> Extended<Reply> {
        self.teaching.page(&self.base.context(), offset, limit)
    }

    pub(super) fn enter(
        &mut self,
        connection: ConnectionId,
        mut arrival: Arrival,
        enter: &Enter,
    ) -> Result<Extended<Reply>, Refusal> {
        let interest = Interest::parse(&enter.follow)?;
        let (visitor, missed) = (arrival.visitor, std::mem::take(&mut arrival.missed));
        self.results.remember(visitor, arrival.last.take());
        self.base.members.add(&mut self.base.out, &self.base.hosting, connection, arrival);
        let cx = &mut self.base.context();
        for seat in &enter.resume_seats {
            // A seat that is gone is simply not in the snapshot.
            let _ = self.tables.resume(cx, connection, *seat, true);
        }
        if let Some(last) = missed.last() {
            cx.out.write(Write::MarkSeen { room: cx.out.room, visitor, through: last.number });
        }
        if let Some(id) = enter.resume_match {
            self.matches.resume(cx, &mut self.tables, connection, MatchId(id));
        }
        let missed = missed.iter().map(|game| cx.hosting.record(game)).collect();
        self.set_interest(connection, interest);
        let mut snapshot = self.snapshot(connection)?;
        snapshot.message.missed = missed;
        self.base.out.raise(Fact::Entered { connection, visitor });
        Ok(snapshot.map(Reply::Snapshot))
    }

    pub(super) fn follow(
        &mut self,
        connection: ConnectionId,
        follow: &Follow,
    ) -> Result<Extended<Reply>, Refusal> {
        self.base.members.get(connection)?;
        self.set_interest(connection, Interest::parse(follow)?);
        Ok(self.snapshot(connection)?.map(Reply::Snapshot))
    }

    pub(super) fn resync(&mut self, connection: ConnectionId) {
        if let Ok(snapshot) = self.snapshot(connection) {
            self.base.out.tell(connection, snapshot.map(Event::Snapshot));
        }
    }

    pub(super) fn publish_presence(&mut self) {
        let presence = Box::new(self.presence());
        self.base.out.publish(Topics::PRESENCE, Event::Presence(presence));
    }

    pub(super) fn presence(&self) -> Presence {
        let (activity, now) = (self.activity(), self.base.out.now);
        Presence {
            visitor_count: activity.visitors,
            visitors: self.base.members.listed(MOST_LISTED),
            table_count: activity.tables,
            tables: self.tables.all().take(MOST_LISTED).map(|table| table.view(now)).collect(),
            seeks: self.pairing.public().take(MOST_LISTED).map(wire::seek).collect(),
        }
    }

    /// What the change sets off comes before the connection hears anything, as its snapshot will show it.
    fn set_interest(&mut self, connection: ConnectionId, interest: Interest) {
        let tv_was_off = !self.base.members.anyone_follows(Topics::TV);
        self.base.members.set_interest(connection, interest);
        self.announce(Fact::FollowersChanged { tv_was_off });
        self.base.out.deliver(Delivery::Follow(connection, interest));
    }

    fn snapshot(&mut self, connection: ConnectionId) -> Result<Extended<Box<Snapshot>>, Refusal> {
        let interest = self.base.members.get(connection)?.interest;
        let follows = |topics: Topics| interest.topics.meets(topics);
        let presence = follows(Topics::PRESENCE).then(|| self.presence());
        let visitor = self.base.members.get(connection)?.id;
        let own = follows(Topics::OWN).then(|| self.own(visitor));
        let class = self.class_for(connection);
        let cx = &self.base.context();
        let member = cx.members.get(connection)?;
        let featured = self.tv.featured().filter(|_| follows(Topics::TV));
        let (running_match, its_table) = self.matches.of_connection(connection).unzip();
        let page = if follows(Topics::TABLES) { wire::page_size(None) as usize } else { 0 };
        let mut followed: Vec<TableId> = self.tables.all().take(page).map(|t| t.id()).collect();
        let of_match = interest.table.and_then(|id| self.matches.table_of(MatchId(id.0)));
        followed.extend(
            [featured, interest.table, of_match, its_table.flatten()].into_iter().flatten(),
        );
        followed.sort_unstable();
        followed.dedup();
        let tables = followed.into_iter().filter_map(|id| self.tables.get(id));
        let machine = self.teaching.view(cx);
        let snapshot = Snapshot {
            room: cx.hosting.info(),
            name: member.name.clone(),
            host: member.is_host,
            machine: machine.summary(),
            games_finished: self.results.count(),
            seats: self.tables.seats_of(connection, member.id, cx.now),
            running_match: running_match.map(|id| id.0),
            tables: tables.map(|table| table.view(cx.now)).collect(),
            featured: featured.map(|id| id.0),
            missed: Vec::new(),
            chat: if follows(Topics::CHAT) { self.chat.lines() } else { Vec::new() },
            presence,
        };
        let shown = snapshot.seats.iter().map(|seated| &seated.table).chain(&snapshot.tables);
        let notes = self.tables.notes(cx, shown.map(|table| TableId(table.id)));
        Ok(Extended::with(Box::new(snapshot), |extras| {
            (extras.cup_kind, extras.notes) = (Some(machine.cup_kind()), notes);
            (extras.own, extras.class) = (own.map(Box::new), class.map(Box::new));
        }))
    }
}
