//! What a session must remember to pick up where it was.

use std::collections::BTreeMap;

use cupmachine_protocol::{
    Enter, Event, Extended, Extras, Follow, Record, Reply, Request, RequestId, SeatId, Seated,
    Snapshot, TableId, topic,
};

#[derive(Clone, Copy, Debug)]
pub struct OrderedMatch {
    pub id: u64,
    pub games_seen: u32,
}

#[derive(Debug, Default)]
pub struct Memory {
    pub unanswered: BTreeMap<RequestId, Extended<Request>>,
    /// The request for a live list of rooms.
    pub lobby: Option<Extended<Request>>,
    pub stay: Option<Stay>,
    pub has_entered_a_room: bool,
}

/// The session's time in one room.
#[derive(Debug, Default)]
pub struct Stay {
    pub room: String,
    /// The extra fields that it entered with.
    entry_extras: Extras,
    pub follow: Follow,
    /// The number of the last finished game that was passed on, or passed over.
    pub last_game: u64,
    pub ordered: Option<OrderedMatch>,
    /// The tournament that it has joined, until that is over.
    pub tournament: Option<u64>,
    /// The requests of seeks that still wait, by the seek's id.
    pub seeks: BTreeMap<String, Extended<Request>>,
    seats: Vec<SeatId>,
    /// Games of this session's that ended before it heard that they began.
    unheard: Vec<TableId>,
}

impl Memory {
    pub fn note_reply(&mut self, request: Extended<Request>, reply: &Reply) {
        match (&request.message, reply) {
            (Request::Enter(enter), Reply::Snapshot(snapshot)) => {
                let mut stay = Stay {
                    room: snapshot.room.name.clone(),
                    follow: enter.follow.clone(),
                    entry_extras: request.extras,
                    ..Stay::default()
                };
                stay.note_snapshot(snapshot);
                (self.stay, self.has_entered_a_room) = (Some(stay), true);
            }
            (Request::Leave {} | Request::Forget {}, _) => self.stay = None,
            (&Request::ListRooms { live, .. }, _) => self.lobby = live.then_some(request),
            _ => self.stay.iter_mut().for_each(|stay| stay.note_reply(request.clone(), reply)),
        }
    }
}

impl Stay {
    /// `entry` with all that must be taken back.
    pub fn resuming(&self, entry: Enter) -> Extended<Enter> {
        let message = Enter {
            resume_seats: self.seats.clone(),
            resume_match: self.ordered.map(|ordered| ordered.id),
            ..entry
        };
        Extended { message, extras: self.entry_extras.clone() }
    }

    pub fn hears_every_result(&self) -> bool {
        self.follow.has(topic::RESULTS) || self.follow.has(topic::TABLES)
    }

    /// Whether only the visitor's own games can concern it.
    pub fn hears_only_its_own(&self) -> bool {
        !self.hears_every_result() && self.follow.table.is_none()
    }

    pub fn would_have_heard(&self, record: &Record) -> bool {
        self.hears_every_result()
            || self.follow.table.is_some_and(|id| id == record.id || Some(id) == record.match_id)
            || self.unheard.contains(&record.id)
            || self.seats.iter().any(|seat| seat.table == record.id)
            || self.is_in_its_match(record)
    }

    pub fn note_snapshot(&mut self, snapshot: &Snapshot) {
        self.last_game = snapshot.games_finished;
        self.seats = snapshot.seats.iter().filter(|seated| seated.held).map(Seated::id).collect();
        self.unheard.clear();
    }

    pub fn note_event(&mut self, event: &Event) {
        match event {
            Event::Snapshot(snapshot) => self.note_snapshot(snapshot),
            Event::Seated(seated) => self.note_seat(seated),
            Event::SeatTaken(taken) => self.seats.retain(|seat| seat != taken),
            Event::SeekClosed { seek, .. } => drop(self.seeks.remove(seek)),
            Event::Tournament(news) if news.is_over() => {
                _ = self.tournament.take_if(|id| *id == news.id)
            }
            Event::MatchEnded { .. } => self.ordered = None,
            Event::Finished { record, .. } => {
                self.last_game = self.last_game.max(record.number);
                self.seats.retain(|seat| seat.table != record.id);
                let in_its_match = self.is_in_its_match(record);
                self.ordered
                    .iter_mut()
                    .for_each(|ordered| ordered.games_seen += u32::from(in_its_match));
            }
            _ => {}
        }
    }

    pub fn note_reply(&mut self, request: Extended<Request>, reply: &Reply) {
        match (&request.message, reply) {
            (Request::Follow(follow), Reply::Snapshot(snapshot)) => {
                self.follow.clone_from(follow);
                self.note_snapshot(snapshot);
            }
            (_, Reply::Waiting(seek)) => drop(self.seeks.insert(seek.id.clone(), request)),
            (_, Reply::Seated(seated)) => self.seats.push(seated.id()),
            (Request::JoinTournament { .. }, Reply::Tournament(joined)) => {
                self.tournament = Some(joined.id).filter(|_| !joined.is_over())
            }
            (Request::LeaveTournament { .. }, _) => self.tournament = None,
            (_, Reply::Ended { table }) => self.unheard.push(*table),
            (_, Reply::MatchStarted(started)) => {
                self.ordered = Some(OrderedMatch { id: started.id, games_seen: 0 })
            }
            _ => {}
        }
    }

    fn note_seat(&mut self, seated: &Seated) {
        self.seats.push(seated.id());
        self.seeks.retain(|id, _| Some(id) != seated.seek.as_ref());
    }

    fn is_in_its_match(&self, record: &Record) -> bool {
        self.ordered.is_some_and(|ordered| record.match_id == Some(ordered.id))
    }
}
