//! The network, the disk, the pool and the clock around real rooms and the real [`Gate`].

use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

use cupmachine_engine::Random;
use cupmachine_protocol::{Request, RequestId, ServerMessage};

use super::client::{Client, Told};
use crate::audience::Delivery;
use crate::common::time::Time;
use crate::common::{ConnectionId, VisitorId};
use crate::config::Limits;
use crate::room::{Asker, Input, Job, Query, Room, fixtures};
use crate::runner::gate::{Gate, Passage};
use crate::store::{RoomRow, Store, Write};

const GAMES: [&str; 2] = ["sticks:6", "inverted:limit=8"];
const CLIENTS_IN_A_ROOM: u64 = 3;
const GRACE: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommitOrder {
    StoreFirst,
    /// The fault that the checkers must catch.
    AnnounceFirst,
}

/// A client and its connection. Each direction keeps its order, as TCP does.
struct Link {
    client: Client,
    connection: Option<ConnectionId>,
    downward: VecDeque<ServerMessage>,
}

struct Site {
    row: RoomRow,
    room: Room,
    gate: Gate,
    committing: Option<Vec<Write>>,
    jobs: Vec<Job>,
    /// What is on its way to the room from each client, also from connections that it has given up.
    upward: Vec<VecDeque<Input>>,
    links: Vec<Link>,
    told: Told,
}

pub struct World<'a> {
    /// The kinds of fault that have struck.
    pub faults: BTreeSet<&'static str>,
    store: &'a Store,
    order: CommitOrder,
    random: Random,
    now: Time,
    is_healed: bool,
    last_connection: ConnectionId,
    sites: Vec<Site>,
}

fn load(store: &Store, name: &str, random: &mut Random, now: Time) -> (RoomRow, Room) {
    let limits = Limits { grace: GRACE, ..Limits::default() };
    fixtures::load_room(store, name, limits, random.next_seed(), now)
}

impl<'a> World<'a> {
    pub fn new(store: &'a Store, seed: u64, order: CommitOrder) -> World<'a> {
        let (mut random, now) = (Random::seeded(seed), Duration::from_secs(1_000_000));
        let site = |(number, game): (u64, &str)| {
            let name = format!("{seed}-{number}");
            fixtures::add_room(store, &name, game);
            let (row, room) = load(store, &name, &mut random, now);
            let visitors: Vec<VisitorId> = (0..CLIENTS_IN_A_ROOM)
                .map(|client| VisitorId(100 * seed + 10 * number + client))
                .collect();
            let link = |visitor: &VisitorId| Link {
                client: Client::new(*visitor),
                connection: None,
                downward: VecDeque::new(),
            };
            let (links, upward) = (
                visitors.iter().map(link).collect(),
                visitors.iter().map(|_| VecDeque::new()).collect(),
            );
            Site {
                row,
                room,
                gate: Gate::default(),
                committing: None,
                jobs: Vec::new(),
                upward,
                links,
                told: Told { visitors, ..Told::default() },
            }
        };
        let sites = (0..).zip(GAMES).map(site).collect();
        World {
            faults: BTreeSet::new(),
            store,
            order,
            random,
            now,
            is_healed: false,
            last_connection: ConnectionId(0),
            sites,
        }
    }

    pub fn rooms(&self) -> impl Iterator<Item = (&RoomRow, &Told)> {
        self.sites.iter().map(|site| (&site.row, &site.told))
    }

    /// Ends the faults. Every client must now finish the game that it is in, and one more.
    pub fn heal(&mut self) {
        self.is_healed = true;
        for site in &mut self.sites {
            for index in 0..site.links.len() {
                let client = &mut site.links[index].client;
                (client.games_wanted, client.is_sociable) = (client.games_finished + 2, false);
                if client.gives_up_seeking() {
                    site.cut(index, 0);
                }
            }
        }
    }

    pub fn is_quiet(&self) -> bool {
        self.sites.iter().all(|site| {
            let is_at_rest = site.committing.is_none()
                && site.jobs.is_empty()
                && site.upward.iter().all(VecDeque::is_empty);
            is_at_rest
                && site.links.iter().all(|link| link.client.is_done())
                && site.room.activity().tables == 0
        })
    }

    /// Lets one thing happen. Whatever is not chosen is thereby delayed.
    pub fn step(&mut self) {
        let (place, index) = (self.pick(self.sites.len()), self.pick(CLIENTS_IN_A_ROOM as usize));
        self.now += Duration::from_millis(self.random.below(40));
        if self.strikes("long delay", 0.004) {
            self.now += GRACE;
        }
        if self.strikes("crash", 0.004) {
            (0..self.sites.len()).for_each(|place| self.fail(place));
        } else if self.strikes("drop", 0.02) {
            let arriving = self.pick(3);
            self.sites[place].cut(index, arriving);
        }
        match self.random.below(9) {
            0 | 1 => self.commit(),
            2 => self.think(place),
            3 | 4 => self.let_client_act(place, index),
            5 | 6 => {
                let site = &mut self.sites[place];
                site.room.handle(site.upward[index].pop_front().unwrap_or(Input::Tick), self.now);
            }
            _ => {
                let Site { links, told, .. } = &mut self.sites[place];
                let Link { client, downward, .. } = &mut links[index];
                let count = downward.len().min(1 + self.random.below(4) as usize);
                downward.drain(..count).for_each(|message| client.hear(message, told));
            }
        }
        self.sites.iter_mut().for_each(|site| site.flush(self.order));
    }

    fn let_client_act(&mut self, place: usize, index: usize) {
        let is_doubled = self.strikes("duplicate", 0.1);
        let Site { links, upward, told, .. } = &mut self.sites[place];
        let link = &mut links[index];
        let requests: Vec<(RequestId, Request)> = if link.connection.is_some() {
            link.client.act(&mut self.random, told).into_iter().collect()
        } else {
            self.last_connection.0 += 1;
            let connection = *link.connection.insert(self.last_connection);
            let (enter, repeats) = link.client.reconnect();
            let query =
                Query::Enter(fixtures::arrival(link.client.visitor, None, false), enter.into());
            upward[index].push_back(Input::Query(Asker { connection, id: 0 }, query));
            repeats
        };
        for (id, request) in
            requests.iter().cycle().take(requests.len() * (1 + usize::from(is_doubled))).cloned()
        {
            let query = Query::Request { request: request.into(), lag: Duration::ZERO };
            upward[index].extend(
                link.connection.map(|connection| Input::Query(Asker { connection, id }, query)),
            );
        }
    }

    /// Commits every waiting batch in one transaction, as the journal does.
    fn commit(&mut self) {
        let waiting: Vec<usize> =
            (0..self.sites.len()).filter(|place| self.sites[*place].committing.is_some()).collect();
        if !waiting.is_empty() && self.strikes("failed commit", 0.03) {
            return waiting.into_iter().for_each(|place| self.fail(place));
        }
        let batches: Vec<Vec<Write>> =
            self.sites.iter_mut().filter_map(|site| site.committing.take()).collect();
        if batches.is_empty() {
            return;
        }
        let committed =
            self.store.commit(&batches.iter().map(Vec::as_slice).collect::<Vec<_>>()).unwrap();
        for (place, committed) in waiting.into_iter().zip(committed) {
            let site = &mut self.sites[place];
            let deliveries = site.gate.open();
            site.deliver(deliveries);
            site.room.handle(Input::Committed(committed), self.now);
        }
    }

    fn think(&mut self, place: usize) {
        if !self.sites[place].jobs.is_empty() {
            let chosen = self.pick(self.sites[place].jobs.len());
            let site = &mut self.sites[place];
            site.room.handle(Input::JobDone(site.jobs.remove(chosen).run()), self.now);
        }
    }

    /// Throws a room away and reloads it. A commit under way may or may not have reached the disk.
    fn fail(&mut self, place: usize) {
        let site = &mut self.sites[place];
        if let Some(writes) = site.committing.take().filter(|_| self.random.chance(0.5)) {
            self.store.commit(&[&writes]).unwrap();
        }
        for (link, upward) in site.links.iter_mut().zip(&mut site.upward) {
            // What was already sent may still arrive.
            link.downward
                .drain(..)
                .take_while(|_| self.random.chance(0.8))
                .for_each(|message| link.client.hear(message, &mut site.told));
            (link.connection, *upward) = (None, VecDeque::new());
        }
        (site.gate, site.jobs) = Default::default();
        (site.row, site.room) =
            load(self.store, &site.row.definition.name, &mut self.random, self.now);
    }

    fn strikes(&mut self, fault: &'static str, chance: f64) -> bool {
        let strikes = !self.is_healed && self.random.chance(chance);
        self.faults.extend(strikes.then_some(fault));
        strikes
    }

    fn pick(&mut self, among: usize) -> usize {
        self.random.below(among as u64) as usize
    }
}

impl Site {
    /// Drops a client's connection. The first `arriving` of its requests still get through.
    fn cut(&mut self, index: usize, mut arriving: usize) {
        let Some(dropped) = self.links[index].connection.take() else { return };
        self.links[index].downward.clear();
        self.upward[index].retain(|input| match input {
            Input::Query(Asker { connection, .. }, Query::Request { .. })
                if *connection == dropped =>
            {
                let arrives = arriving > 0;
                arriving = arriving.saturating_sub(1);
                arrives
            }
            _ => true,
        });
        self.upward[index].push_back(Input::Left(dropped));
    }

    fn flush(&mut self, order: CommitOrder) {
        self.jobs.extend(self.room.take_jobs());
        if self.committing.is_some() {
            return;
        }
        let deliveries = match self.gate.next(&mut self.room) {
            Some(Passage::Announce(deliveries)) => deliveries,
            Some(Passage::Commit(writes)) => {
                self.committing = Some(writes);
                if order == CommitOrder::AnnounceFirst { self.gate.open() } else { Vec::new() }
            }
            None => Vec::new(),
        };
        self.deliver(deliveries);
    }

    fn deliver(&mut self, deliveries: Vec<Delivery>) {
        for delivery in deliveries {
            let (recipients, message) = match delivery {
                Delivery::Send(connection, message) => ([Some(connection), None], message.message),
                Delivery::Publish { players, event, .. } => {
                    (players, ServerMessage::Event(event.message))
                }
                Delivery::Comment { .. } | Delivery::Follow(..) | Delivery::Release(..) => continue,
            };
            for link in self
                .links
                .iter_mut()
                .filter(|link| link.connection.is_some() && recipients.contains(&link.connection))
            {
                link.downward.push_back(message.clone());
            }
        }
    }
}
