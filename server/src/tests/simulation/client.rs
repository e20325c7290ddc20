//! A client that follows docs/protocol.md, and notes all that it is told.

use std::collections::{BTreeMap, BTreeSet};

use cupmachine_engine::Random;
use cupmachine_protocol::{
    Enter, Event, Record, Reply, Request, RequestId, Seated, ServerMessage, TableId, Terms,
    TimeControl,
};

use crate::store::VisitorId;

/// What the clients of one room have heard and asked.
#[derive(Debug, Default)]
pub struct Told {
    /// The table, the move's place from 0, and the move.
    pub moves: BTreeSet<(TableId, usize, String)>,
    pub records: Vec<Record>,
    /// Each move that a visitor chose, in the same form.
    pub intents: BTreeSet<(TableId, usize, String)>,
    pub visitors: Vec<VisitorId>,
}

#[derive(Debug)]
pub struct Client {
    pub visitor: VisitorId,
    /// It starts no game once it has finished this many.
    pub games_wanted: u32,
    pub games_finished: u32,
    /// It asks for other visitors too, who may never come.
    pub is_sociable: bool,
    is_in: bool,
    seat: Option<Seated>,
    /// Kept until the game begins, since a seek must be repeated after a drop.
    asked_to_sit: Option<Request>,
    unanswered: BTreeMap<RequestId, Request>,
    last_id: RequestId,
}

impl Client {
    pub fn new(visitor: VisitorId) -> Client {
        Client {
            visitor,
            games_wanted: u32::MAX,
            games_finished: 0,
            is_sociable: true,
            is_in: false,
            seat: None,
            asked_to_sit: None,
            unanswered: BTreeMap::new(),
            last_id: 0,
        }
    }

    pub fn is_done(&self) -> bool {
        self.games_finished >= self.games_wanted
            && self.seat.is_none()
            && self.asked_to_sit.is_none()
    }

    /// Whether it waits for another visitor, which it gives up by dropping its connection.
    pub fn gives_up_seeking(&mut self) -> bool {
        let is_seeking = |request: &mut Request| matches!(request, Request::Sit { opponent, .. } if opponent == "human");
        let gave_up = self.asked_to_sit.take_if(is_seeking).is_some();
        self.unanswered.retain(|_, request| !is_seeking(request));
        gave_up
    }

    /// The way in on a new connection, and the requests to repeat after it.
    pub fn reconnect(&mut self) -> (Enter, Vec<(RequestId, Request)>) {
        self.is_in = false;
        if let Some(sit) = self
            .asked_to_sit
            .clone()
            .filter(|sit| !self.unanswered.values().any(|sent| sent == sit))
        {
            self.send(sit);
        }
        let enter =
            Enter { resume_seats: self.seat.iter().map(Seated::id).collect(), ..Enter::default() };
        (enter, self.unanswered.clone().into_iter().collect())
    }

    pub fn act(&mut self, random: &mut Random, told: &mut Told) -> Option<(RequestId, Request)> {
        if !self.is_in || !self.unanswered.is_empty() {
            return None;
        }
        let request = match &self.seat {
            Some(Seated { table, .. }) if random.chance(0.03) => {
                Request::Resign { table: table.id }
            }
            Some(Seated { seat, table, .. }) => {
                let legal = &table.turn.as_ref().filter(|turn| turn.seat == *seat)?.legal;
                let chosen = legal[random.below(legal.len() as u64) as usize].clone();
                told.intents.insert((table.id, table.moves.len(), chosen.clone()));
                Request::Move { table: table.id, version: table.version, chosen }
            }
            None if self.asked_to_sit.is_some() || self.is_done() => return None,
            None => {
                let opponents = ["machine", "machine", "random", "human", "human"];
                let opponent =
                    opponents[random.below(if self.is_sociable { 5 } else { 3 }) as usize];
                let clock = random.chance(0.2).then_some(TimeControl::EachMove { limit_ms: 2000 });
                let terms = Terms { seat: None, clock, rated: random.chance(0.7) };
                self.asked_to_sit
                    .insert(Request::Sit {
                        key: self.last_id.to_string(),
                        opponent: opponent.into(),
                        terms,
                    })
                    .clone()
            }
        };
        Some(self.send(request))
    }

    pub fn hear(&mut self, message: ServerMessage, told: &mut Told) {
        match message {
            ServerMessage::Reply { id, body } => {
                let is_awaited = self.unanswered.remove(&id).is_some();
                match body {
                    Reply::Snapshot(snapshot) => {
                        let held = snapshot.seats.into_iter().find(|seated| seated.held);
                        self.games_finished += u32::from(self.seat.is_some() && held.is_none());
                        (self.is_in, self.seat) = (true, held);
                    }
                    Reply::Seated(seated) if is_awaited => self.sit(*seated),
                    Reply::Ended { .. } if is_awaited => self.asked_to_sit = None,
                    _ => {}
                }
            }
            ServerMessage::Error { id, .. } => drop(id.and_then(|id| self.unanswered.remove(&id))),
            ServerMessage::Event(Event::Seated(seated)) => self.sit(*seated),
            ServerMessage::Event(Event::Moved(moved)) => {
                told.moves.insert((moved.table, moved.version as usize - 1, moved.chosen.clone()));
                self.seat.iter_mut().for_each(|seated| _ = seated.table.apply(&moved));
            }
            ServerMessage::Event(Event::Finished { record, .. }) => {
                self.games_finished +=
                    u32::from(self.seat.take_if(|seated| seated.table.id == record.id).is_some());
                told.records.push(*record);
            }
            _ => {}
        }
        if let Some(Seated { table, .. }) = &self.seat {
            told.moves.extend(
                table.moves.iter().enumerate().map(|(ply, chosen)| (table.id, ply, chosen.clone())),
            );
        }
    }

    fn sit(&mut self, seated: Seated) {
        (self.seat, self.asked_to_sit) = (Some(seated), None);
    }

    fn send(&mut self, request: Request) -> (RequestId, Request) {
        self.last_id += 1;
        self.unanswered.insert(self.last_id, request.clone());
        (self.last_id, request)
    }
}
