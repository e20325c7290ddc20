//! Plays the part of the room's task, with the time, the disk and the pool under the test's control.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use cupmachine_protocol::{
    Enter, Event, Follow, MachineSummary, Own, Rating, Record, Reply, Request, SeatId,
    ServerMessage, Table, TableNote, Terms,
};
use tempfile::TempDir;

use crate::audience::{Delivery, Interest, Topics};
use crate::common::time::Time;
use crate::common::{ConnectionId, RoomId, TableId, VisitorId};
use crate::config::Limits;
use crate::room::{Asker, Input, Job, Query, Room, fixtures};
use crate::store::{Store, wire};

/// Each connection is its own visitor, of the same number.
pub const ANA: u64 = 1;
pub const BO: u64 = 2;
pub const CY: u64 = 3;
/// The one connection that has the host key.
pub const HOST: u64 = 9;

pub const DAY_MS: u64 = 24 * 3_600_000;
pub const GRACE_MS: u64 = 120_000;

pub struct TestRoom {
    pub room: Room,
    pub id: RoomId,
    pub store: Store,
    /// While set, jobs wait as if the pool were busy.
    pub pool_is_busy: bool,
    pub lag: Duration,
    /// How long each commit takes.
    pub disk_time: Duration,
    pub now: Time,
    pub jobs: VecDeque<Job>,
    interests: BTreeMap<u64, Interest>,
    inboxes: BTreeMap<u64, Vec<ServerMessage>>,
    last_id: u32,
    _folder: TempDir,
}

fn load(store: &Store, now: Time) -> Room {
    fixtures::load_room(store, "room", Limits::default(), 1, now).1
}

impl TestRoom {
    pub fn new(game: &str) -> TestRoom {
        TestRoom::with_rule(game, "classic")
    }

    pub fn with_rule(game: &str, rule: &str) -> TestRoom {
        let folder = TempDir::new().unwrap();
        let store = Store::open_file(&folder.path().join("test.db")).unwrap();
        fixtures::add_room_with_rule(&store, "room", game, rule);
        let now = Duration::from_secs(1_000_000);
        TestRoom {
            room: load(&store, now),
            id: store.room("room").unwrap().unwrap().id,
            store,
            pool_is_busy: false,
            lag: Duration::ZERO,
            disk_time: Duration::ZERO,
            now,
            jobs: VecDeque::new(),
            interests: BTreeMap::new(),
            inboxes: BTreeMap::new(),
            last_id: 0,
            _folder: folder,
        }
    }

    /// Table 1, with [`ANA`] in seat 0 and [`BO`] in seat 1.
    pub fn with_two_visitors(game: &str, terms: Terms) -> TestRoom {
        let mut test = TestRoom::new(game);
        for (visitor, seat) in [(ANA, 0), (BO, 1)] {
            test.enter(visitor, &[]);
            test.sit(visitor, "human", Terms { seat: Some(seat), ..terms });
        }
        test
    }

    pub fn enter(&mut self, connection: u64, topics: &[&str]) {
        self.enter_as(
            connection,
            None,
            Enter { follow: Follow::topics(topics), ..Enter::default() },
        )
        .unwrap();
    }

    pub fn return_to(&mut self, connection: u64, table: u64, seat: u8) {
        self.enter_as(
            connection,
            None,
            Enter { resume_seats: vec![SeatId { table, seat }], ..Enter::default() },
        )
        .unwrap();
    }

    pub fn enter_as(
        &mut self,
        connection: u64,
        rating: Option<f64>,
        enter: Enter,
    ) -> Result<Reply, String> {
        let rating = rating.map(|value| Rating { value, deviation: 60.0, games: 30 });
        let arrival = fixtures::arrival(VisitorId(connection), rating, connection == HOST);
        // The snapshot takes their place.
        let inbox = self.inboxes.entry(connection).or_default();
        inbox.retain(|message| !matches!(message, ServerMessage::Event(Event::Own(_))));
        self.answer(connection, Query::Enter(arrival, enter.into()))
    }

    pub fn leave(&mut self, connection: u64) {
        self.handle(Input::Left(ConnectionId(connection)));
    }

    /// The reply, or the code of the refusal.
    pub fn ask(&mut self, connection: u64, request: Request) -> Result<Reply, String> {
        let lag = self.lag;
        self.answer(connection, Query::Request { request: request.into(), lag })
    }

    pub fn key(&self) -> String {
        self.last_id.to_string()
    }

    pub fn try_to_sit(
        &mut self,
        connection: u64,
        opponent: &str,
        terms: Terms,
    ) -> Result<Reply, String> {
        self.ask(connection, Request::Sit { key: self.key(), opponent: opponent.into(), terms })
    }

    pub fn sit(&mut self, connection: u64, opponent: &str, terms: Terms) -> Reply {
        self.try_to_sit(connection, opponent, terms).unwrap()
    }

    pub fn play(&mut self, connection: u64, table: u64, chosen: &str) -> Result<Reply, String> {
        let version = self.table(table).map_or(0, |table| table.version);
        self.ask(connection, Request::Move { table, version, chosen: chosen.into() })
    }

    pub fn offer(&mut self, connection: u64, kind: &str) -> Result<Reply, String> {
        let version = self.table(1).unwrap().version;
        self.ask(connection, Request::Offer { table: 1, version, kind: kind.into() })
    }

    pub fn configure(&mut self, setting: &str, value: &str) {
        self.ask(HOST, Request::Configure { setting: setting.into(), value: value.into() })
            .unwrap();
    }

    /// Lets time pass, waking the room only at the deadlines that it names.
    pub fn wait_ms(&mut self, milliseconds: u64) {
        let until = self.now + Duration::from_millis(milliseconds);
        self.settle();
        while let Some(deadline) = self.room.deadline().filter(|deadline| *deadline <= until) {
            self.now = self.now.max(deadline);
            self.handle(Input::Tick);
        }
        self.now = until;
    }

    /// Loses all that is in memory, and comes back from the store after a while.
    pub fn crash_for_ms(&mut self, milliseconds: u64) {
        self.now += Duration::from_millis(milliseconds);
        (self.jobs, self.interests) = Default::default();
        self.room = load(&self.store, self.now);
        self.settle();
    }

    /// Takes the room out of memory for a while, as its task would.
    pub fn sleep_for_ms(&mut self, milliseconds: u64) {
        assert!(self.room.is_at_rest());
        self.now += Duration::from_millis(milliseconds);
        let asleep = std::mem::replace(&mut self.room, load(&self.store, self.now));
        asleep.fall_dormant().into_iter().for_each(|dormant| self.room.wake(dormant));
        self.handle(Input::Tick);
    }

    pub fn table(&self, id: u64) -> Option<Table> {
        self.room.tables.get(TableId(id)).map(|table| table.view(self.now))
    }

    pub fn note(&mut self, id: u64) -> TableNote {
        let notes = self.room.tables.notes(&self.room.base.context(), [TableId(id)]);
        notes.map(|mut notes| notes.remove(0)).unwrap_or_default()
    }

    /// A visitor's own affairs. The last that it was sent, if any, must be just the same.
    pub fn own(&mut self, visitor: u64) -> Own {
        let own = self.room.own(VisitorId(visitor));
        let mut events = self.events(visitor).into_iter();
        if let Some(told) = events.rfind(|event| matches!(event, Event::Own(_))) {
            assert_eq!(told, Event::Own(Box::new(own.clone())));
        }
        own
    }

    /// Makes an invitation or, to a visitor, a challenge. Gives its id.
    pub fn invite(&mut self, connection: u64, visitor: Option<u64>, terms: Terms) -> String {
        match self.ask(connection, Request::Challenge { key: self.key(), visitor, terms }) {
            Ok(Reply::Waiting(seek)) => seek.id,
            other => panic!("{other:?}"),
        }
    }

    pub fn accept(&mut self, connection: u64, seek: &str) -> Result<Reply, String> {
        self.ask(connection, Request::Accept { key: self.key(), seek: seek.into(), rated: true })
    }

    pub fn rematch(&mut self, connection: u64, table: u64) -> Result<Reply, String> {
        self.ask(connection, Request::Rematch { key: self.key(), table })
    }

    pub fn machine(&mut self) -> MachineSummary {
        self.room.teaching.view(&self.room.base.context()).summary()
    }

    pub fn record(&self, id: u64) -> Option<Record> {
        self.store.game(self.id, TableId(id)).unwrap().map(|game| wire::record("game", &game))
    }

    /// How a stored game ended, and who won.
    pub fn result(&self, id: u64) -> Option<(String, Option<u8>)> {
        self.record(id).map(|record| (record.ending, record.winner))
    }

    /// The events that a connection has been sent since this was last asked.
    pub fn events(&mut self, connection: u64) -> Vec<Event> {
        let messages = self.inboxes.remove(&connection).unwrap_or_default().into_iter();
        messages
            .filter_map(
                |message| {
                    if let ServerMessage::Event(event) = message { Some(event) } else { None }
                },
            )
            .collect()
    }

    /// The replies that a connection has been sent since its inbox was last emptied.
    pub fn replies(&mut self, connection: u64) -> Vec<Reply> {
        let messages = self.inboxes.remove(&connection).unwrap_or_default().into_iter();
        let reply = |message| {
            if let ServerMessage::Reply { body, .. } = message { Some(body) } else { None }
        };
        messages.filter_map(reply).collect()
    }

    pub fn answer(&mut self, connection: u64, query: Query) -> Result<Reply, String> {
        self.last_id += 1;
        self.handle(Input::Query(
            Asker { connection: ConnectionId(connection), id: self.last_id },
            query,
        ));
        let mut answers = self.inboxes[&connection].iter().filter_map(|message| match message {
            ServerMessage::Reply { id, body } if *id == self.last_id => Some(Ok(body.clone())),
            ServerMessage::Error { id, code, .. } if *id == Some(self.last_id) => {
                Some(Err(code.clone()))
            }
            _ => None,
        });
        answers.next().filter(|_| answers.next().is_none()).expect("exactly one answer")
    }

    pub fn handle(&mut self, input: Input) {
        self.room.handle(input, self.now);
        self.settle();
    }

    fn settle(&mut self) {
        loop {
            self.jobs.extend(self.room.take_jobs());
            let batch = self.room.take_batch();
            batch.deliveries.into_iter().for_each(|delivery| self.deliver(delivery));
            let input = if !batch.writes.is_empty() {
                self.now += self.disk_time;
                Input::Committed(self.store.commit(&[&batch.writes]).unwrap().remove(0))
            } else if let Some(job) = self.jobs.pop_front_if(|_| !self.pool_is_busy) {
                Input::JobDone(job.run())
            } else {
                return;
            };
            self.room.handle(input, self.now);
        }
    }

    fn deliver(&mut self, delivery: Delivery) {
        match delivery {
            Delivery::Send(connection, message) => {
                self.inboxes.entry(connection.0).or_default().push(message.message)
            }
            Delivery::Follow(connection, interest) => {
                self.interests.insert(connection.0, interest);
            }
            Delivery::Release(connection, _) => _ = self.interests.remove(&connection.0),
            Delivery::Publish { players, about, event } => self
                .publish(event.message, |one, interest| {
                    players.contains(&Some(one)) || interest.meets(about)
                }),
            Delivery::Comment { orderer, about, hidden_from, event } => {
                self.publish(event, |one, interest| {
                    (orderer == Some(one) || interest.meets(about))
                        && interest.topics.meets(Topics::COMMENTARY)
                        && !hidden_from.contains(&one)
                })
            }
        }
    }

    fn publish(&mut self, event: Event, hears: impl Fn(ConnectionId, Interest) -> bool) {
        for (connection, interest) in &self.interests {
            if hears(ConnectionId(*connection), *interest) {
                self.inboxes
                    .entry(*connection)
                    .or_default()
                    .push(ServerMessage::Event(event.clone()));
            }
        }
    }
}

pub fn ended(how: &str, winner: Option<u8>) -> Option<(String, Option<u8>)> {
    Some((how.to_owned(), winner))
}

pub fn refused(code: &str) -> Result<Reply, String> {
    Err(code.to_owned())
}
