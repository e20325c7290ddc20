//! Bringing two visitors together: quick pairing, challenges, invitations and rematches.

use std::time::Duration;

use cupmachine_engine::{Game, Seat};
use cupmachine_protocol::{Event, Refusal, Reply, Seek, Terms, code, no_lesson};

use super::timers::Timer;
use super::{ConnectionId, Room};
use crate::common::secrets;
use crate::common::time::Time;
use crate::store::{Player, Setup, TableId, VisitorId, ratings, wire};

/// Two seekers are paired when their ratings differ by no more than this...
const FIRST_WINDOW: f64 = 200.0;
/// ...plus this for each second that either has waited.
const WINDOW_GROWTH_PER_SECOND: f64 = 50.0;
const PAIRING_INTERVAL: Duration = Duration::from_secs(1);
const SEEK_ID_CHARS: usize = 16;

/// Who may take up a seek.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Audience {
    Anyone,
    /// Whoever is given its id.
    Invited,
    Visitor {
        id: VisitorId,
        rematch_of: Option<TableId>,
    },
}

#[derive(Debug)]
pub(super) struct Seeker {
    pub seek: Seek,
    pub audience: Audience,
    connection: ConnectionId,
    key: String,
    since: Time,
}

impl Seeker {
    fn suits(&self, other: &Seeker) -> bool {
        let (mine, theirs) = (self.seek.terms, other.seek.terms);
        [self.audience, other.audience] == [Audience::Anyone; 2]
            && self.connection != other.connection
            && mine.clock == theirs.clock
            && (mine.seat.is_none() || mine.seat != theirs.seat)
    }

    fn rating_gap(&self, other: &Seeker) -> f64 {
        let rating = |seeker: &Seeker| {
            seeker.seek.from.rating.map_or(ratings::NEWCOMER.value, |rating| rating.value)
        };
        (rating(self) - rating(other)).abs()
    }

    fn is_near(&self, other: &Seeker, now: Time) -> bool {
        let waited = now.saturating_sub(self.since.min(other.since));
        self.rating_gap(other) <= FIRST_WINDOW + WINDOW_GROWTH_PER_SECOND * waited.as_secs_f64()
    }
}

impl Room {
    pub(super) fn seek(
        &mut self,
        connection: ConnectionId,
        key: String,
        audience: Audience,
        terms: Terms,
    ) -> Result<Reply, Refusal> {
        let seeker = self.seeker(connection, key, audience, terms)?;
        if let Some(index) = self.nearest(&seeker) {
            let waiting = self.seekers.remove(index);
            return Ok(self.pair(waiting, seeker));
        }
        for challenged in
            seeker.seek.to.map(|visitor| self.members.connections_of(visitor)).unwrap_or_default()
        {
            if challenged != connection {
                self.tell(challenged, Event::Challenged(seeker.seek.clone()));
            }
        }
        if self.seekers.iter().any(|other| other.suits(&seeker)) {
            self.timers.start(Timer::Pairing, self.now + PAIRING_INTERVAL);
        }
        let reply = Reply::Waiting(seeker.seek.clone());
        self.seekers.push(seeker);
        self.presence_changed();
        Ok(reply)
    }

    pub(super) fn challenge(
        &mut self,
        connection: ConnectionId,
        key: String,
        visitor: Option<VisitorId>,
        terms: Terms,
    ) -> Result<Reply, Refusal> {
        if let Some(first_answer) = self.admit(connection, &key, terms)? {
            return Ok(first_answer);
        }
        let audience =
            visitor.map_or(Audience::Invited, |id| Audience::Visitor { id, rematch_of: None });
        self.seek(connection, key, audience, terms)
    }

    pub(super) fn accept(
        &mut self,
        connection: ConnectionId,
        key: String,
        id: &str,
        rated: bool,
    ) -> Result<Reply, Refusal> {
        let terms = Terms { rated, ..Terms::default() };
        if let Some(first_answer) = self.admit(connection, &key, terms)? {
            return Ok(first_answer);
        }
        let newcomer = self.seeker(connection, key, Audience::Invited, terms)?;
        let is_open = |seeker: &Seeker| {
            seeker.connection != connection
                && seeker.seek.to.is_none_or(|to| to == newcomer.seek.from.id)
        };
        let waiting = self.take_seeker(|seeker| {
            seeker.seek.id.eq_ignore_ascii_case(id.trim()) && is_open(seeker)
        })?;
        Ok(self.pair(waiting, newcomer))
    }

    pub(super) fn decline(&mut self, connection: ConnectionId, id: &str) -> Result<Reply, Refusal> {
        let visitor = self.members.get(connection)?.visitor.id;
        let concerns = |seek: &Seek| seek.from.id == visitor || seek.to == Some(visitor);
        let seeker = self.take_seeker(|seeker| seeker.seek.id == id && concerns(&seeker.seek))?;
        self.close_seek(&seeker, seeker.connection != connection);
        Ok(Reply::Done {})
    }

    pub(super) fn rematch(
        &mut self,
        connection: ConnectionId,
        key: String,
        table: TableId,
    ) -> Result<Reply, Refusal> {
        if let Some(first_answer) = self.admit(connection, &key, Terms::default())? {
            return Ok(first_answer);
        }
        let visitor = self.members.get(connection)?.visitor.id;
        let unknown = || {
            Refusal::new(
                code::UNKNOWN_GAME,
                "that is not one of your recent games; start a new one",
            )
        };
        let setup = self.recent.game(table).ok_or_else(unknown)?.table.setup.clone();
        if setup.fixture.is_some() {
            return Err(Refusal::new(
                code::NOT_ALLOWED,
                "a tournament's game has no rematch; start a new game",
            ));
        }
        let old_seat = setup
            .players
            .iter()
            .position(|player| player.visitor() == Some(visitor))
            .ok_or_else(unknown)?;
        let other_seat = setup.players.len() - 1 - old_seat;
        let terms = Terms {
            seat: Some(other_seat as u8),
            clock: setup.clock.map(wire::time_control),
            rated: setup.rated,
        };
        let is_offer = |seeker: &Seeker| {
            seeker.connection != connection
                && seeker.audience == Audience::Visitor { id: visitor, rematch_of: Some(table) }
        };
        match &setup.players[other_seat] {
            _ if other_seat == old_seat => {
                self.sit_against(connection, key, Player::Machine, terms)
            }
            Player::Machine if self.settings.machine_seat.is_some() => {
                self.sit_against(connection, key, Player::Machine, Terms { seat: None, ..terms })
            }
            Player::Visitor { .. } if self.seekers.iter().any(is_offer) => {
                let newcomer = self.seeker(connection, key, Audience::Invited, terms)?;
                let waiting = self.take_seeker(is_offer)?;
                Ok(self.pair(waiting, newcomer))
            }
            Player::Visitor { id, .. } => self.seek(
                connection,
                key,
                Audience::Visitor { id: *id, rematch_of: Some(table) },
                terms,
            ),
            Player::Forgotten => Err(not_here()),
            opponent => self.sit_against(connection, key, opponent.clone(), terms),
        }
    }

    /// Moves a seek to the connection that repeats it.
    pub(super) fn resume_seek(
        &mut self,
        connection: ConnectionId,
        visitor: VisitorId,
        key: &str,
    ) -> Option<Seek> {
        let seeker = self
            .seekers
            .iter_mut()
            .find(|seeker| seeker.seek.from.id == visitor && seeker.key == key)?;
        seeker.connection = connection;
        Some(seeker.seek.clone())
    }

    /// Tells a connection that has just entered of the challenges that wait for its visitor.
    pub(super) fn repeat_challenges(&mut self, connection: ConnectionId, visitor: VisitorId) {
        let waiting = self.seekers.iter().filter(|seeker| seeker.seek.to == Some(visitor));
        for seek in waiting.map(|seeker| seeker.seek.clone()).collect::<Vec<_>>() {
            self.tell(connection, Event::Challenged(seek));
        }
    }

    /// Closes a leaving connection's seeks and, if it was the visitor's last, the challenges to it.
    pub(super) fn withdraw_seeks(&mut self, connection: ConnectionId, visitor: VisitorId) {
        let is_gone = !self.members.by_visitor.contains_key(&visitor);
        let lapses = |seeker: &mut Seeker| {
            seeker.connection == connection || is_gone && seeker.seek.to == Some(visitor)
        };
        for seeker in self.seekers.extract_if(.., lapses).collect::<Vec<_>>() {
            self.close_seek(&seeker, false);
        }
    }

    pub(super) fn pair_those_waiting(&mut self) {
        if self.check_not_paused().is_err() {
            return;
        }
        let mut next = 0;
        while let Some(seeker) = self.seekers.get(next) {
            let Some(index) = self.nearest(seeker) else {
                next += 1;
                continue;
            };
            let later = self.seekers.remove(index.max(next));
            let earlier = self.seekers.remove(index.min(next));
            let connection = later.connection;
            if let Reply::Seated(seated) = self.pair(earlier, later) {
                self.tell(connection, Event::Seated(seated));
            }
        }
        if self.seekers.iter().any(|seeker| self.seekers.iter().any(|other| other.suits(seeker))) {
            self.timers.start(Timer::Pairing, self.now + PAIRING_INTERVAL);
        }
    }

    fn seeker(
        &self,
        connection: ConnectionId,
        key: String,
        audience: Audience,
        terms: Terms,
    ) -> Result<Seeker, Refusal> {
        if self.game.seats().len() == 1 {
            return Err(self.played_alone());
        }
        let from = self.members.get(connection)?.visitor.clone();
        let (to, rematch_of) = match audience {
            Audience::Visitor { id, .. } if !self.members.by_visitor.contains_key(&id) => {
                return Err(not_here());
            }
            Audience::Visitor { id, rematch_of } => (Some(id), rematch_of),
            Audience::Anyone | Audience::Invited => (None, None),
        };
        // From the key, so that an invitation's link still works after its maker reconnects.
        let id = secrets::derive(&from.id.to_string(), "seek", &key)[..SEEK_ID_CHARS].to_owned();
        Ok(Seeker {
            seek: Seek { id, from, to, terms, rematch_of },
            audience,
            connection,
            key,
            since: self.now,
        })
    }

    /// The best partner now waiting: another visitor before one's own other window, then by rating.
    fn nearest(&self, seeker: &Seeker) -> Option<usize> {
        let candidates = self
            .seekers
            .iter()
            .enumerate()
            .filter(|(_, other)| other.suits(seeker) && other.is_near(seeker, self.now));
        let distance = |other: &Seeker| {
            (other.seek.from.id == seeker.seek.from.id, other.rating_gap(seeker) as u32)
        };
        candidates.min_by_key(|(_, other)| distance(other)).map(|(index, _)| index)
    }

    fn take_seeker(&mut self, wanted: impl Fn(&Seeker) -> bool) -> Result<Seeker, Refusal> {
        let gone = || {
            Refusal::new(
                code::UNKNOWN_SEEK,
                "that invitation is not open: it was taken or withdrawn, or its maker is offline; ask for a new one",
            )
        };
        let index = self.seekers.iter().position(wanted).ok_or_else(gone)?;
        self.presence_changed();
        Ok(self.seekers.remove(index))
    }

    fn close_seek(&mut self, seeker: &Seeker, declined: bool) {
        let mut concerned =
            seeker.seek.to.map(|visitor| self.members.connections_of(visitor)).unwrap_or_default();
        concerned.retain(|connection| *connection != seeker.connection);
        for connection in concerned.into_iter().chain([seeker.connection]) {
            self.tell(connection, Event::SeekClosed { seek: seeker.seek.id.clone(), declined });
        }
    }

    /// Seats both on the waiting one's clock, tells that one, and gives the newcomer's reply.
    fn pair(&mut self, waiting: Seeker, newcomer: Seeker) -> Reply {
        let asked = |seeker: &Seeker| seeker.seek.terms.seat.and_then(Seat::from_number);
        let by_lot = Seat::BOTH[self.random.below(2) as usize];
        let seat = asked(&waiting).or(asked(&newcomer).map(Seat::other)).unwrap_or(by_lot);
        let player = |seeker: &Seeker| {
            let from = &seeker.seek.from;
            Player::Visitor { id: from.id, name: from.name.clone(), key: seeker.key.clone() }
        };
        let mut players = vec![player(&newcomer)];
        players.insert(seat.index(), player(&waiting));
        let setup = Setup {
            players,
            clock: waiting.seek.terms.clock.map(wire::clock_row),
            rated: waiting.seek.terms.rated
                && newcomer.seek.terms.rated
                && waiting.seek.from.id != newcomer.seek.from.id,
            no_lesson: Some(no_lesson::NO_MACHINE.to_owned()),
            ..Setup::default()
        };
        let seats = [(seat, waiting.connection), (seat.other(), newcomer.connection)];
        let id = self.open_table(setup, &seats);
        let [mut for_waiting, mut for_newcomer] = seats
            .map(|(seat, connection)| Box::new(self.seated(&self.tables[&id], seat, connection)));
        (for_waiting.seek, for_newcomer.seek) = (Some(waiting.seek.id), Some(newcomer.seek.id));
        self.tell(waiting.connection, Event::Seated(for_waiting));
        self.advance(id);
        Reply::Seated(for_newcomer)
    }
}

fn not_here() -> Refusal {
    Refusal::new(
        code::UNKNOWN_VISITOR,
        "that visitor is not in the room; wait for them, or play someone else",
    )
}
