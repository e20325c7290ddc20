//! Bringing two visitors together: quick pairing, challenges, invitations and rematches.

mod seeks;

use std::time::Duration;

use cupmachine_engine::Seat;
use cupmachine_protocol::{Event, Reply, Seated, Seek, Terms, code};

pub use seeks::OpenTo;

use super::tables::Tables;
use crate::common::{ConnectionId, Refusal, VisitorId, secrets};
use crate::room::context::Context;
use crate::room::facts::Fact;
use crate::room::timers::Timer;
use crate::store::{NoLesson, Player, Setup, wire};
use seeks::{SeekId, Seeker, Seeks};

const PAIRING_INTERVAL: Duration = Duration::from_secs(1);
const SEEK_ID_CHARS: usize = 16;

#[derive(Debug, Default)]
pub struct Pairing {
    seeks: Seeks,
}

impl Pairing {
    /// The seeks that anyone may accept, oldest first.
    pub fn public(&self) -> impl ExactSizeIterator<Item = &Seek> {
        self.seeks.public().map(|seeker| &seeker.seek)
    }

    pub fn count_of(&self, visitor: VisitorId) -> usize {
        self.seeks.concerning(visitor).filter(|seeker| seeker.visitor == visitor).count()
    }

    /// Seats the visitor if a partner waits, and otherwise has it wait for one.
    pub fn seek(
        &mut self,
        cx: &mut Context,
        tables: &mut Tables,
        from: ConnectionId,
        key: String,
        open_to: OpenTo,
        terms: Terms,
    ) -> Result<Reply, Refusal> {
        let seeker = seeker(cx, from, key, open_to, terms)?;
        if let Some(waiting) =
            self.seeks.partner_for(&seeker, cx.now).and_then(|id| self.seeks.remove(id))
        {
            return Ok(Reply::Seated(pair(cx, tables, waiting, seeker)));
        }
        tell_challenged(cx, &seeker, || Event::Challenged(seeker.seek.clone()));
        if open_to == OpenTo::Anyone && self.seeks.public().any(|other| other.suits(&seeker)) {
            cx.out.timers.start(Timer::Pairing, cx.now + PAIRING_INTERVAL);
        }
        let reply = Reply::Waiting(seeker.seek.clone());
        self.seeks.insert(seeker);
        cx.presence_changed();
        Ok(reply)
    }

    pub fn accept(
        &mut self,
        cx: &mut Context,
        tables: &mut Tables,
        from: ConnectionId,
        key: String,
        id: &str,
        terms: Terms,
    ) -> Result<Reply, Refusal> {
        let newcomer = seeker(cx, from, key, OpenTo::Invited, terms)?;
        let waiting = self.take(id, |seeker| {
            seeker.connection != from && seeker.challenged().is_none_or(|to| to == newcomer.visitor)
        })?;
        Ok(Reply::Seated(pair(cx, tables, waiting, newcomer)))
    }

    pub fn decline(
        &mut self,
        cx: &mut Context,
        from: ConnectionId,
        id: &str,
    ) -> Result<(), Refusal> {
        let visitor = cx.members.get(from)?.id;
        let seeker = self
            .take(id, |seeker| seeker.visitor == visitor || seeker.challenged() == Some(visitor))?;
        tell_closed(cx, &seeker, seeker.connection != from);
        Ok(())
    }

    /// Moves a seek to the connection that repeats it.
    pub fn resume(&mut self, from: ConnectionId, visitor: VisitorId, key: &str) -> Option<Seek> {
        let is_it = |seeker: &&Seeker| seeker.visitor == visitor && seeker.key == key;
        let (id, seek) =
            self.seeks.concerning(visitor).find(is_it).map(|it| (it.id, it.seek.clone()))?;
        self.seeks.move_to(id, from);
        Some(seek)
    }

    pub fn pair_those_waiting(&mut self, cx: &mut Context, tables: &mut Tables) {
        if cx.settings.is_paused() {
            return;
        }
        for id in self.seeks.public().map(|seeker| seeker.id).collect::<Vec<_>>() {
            let partner =
                self.seeks.get(id).and_then(|seeker| self.seeks.partner_for(seeker, cx.now));
            let two = partner.and_then(|other| self.seeks.remove(id).zip(self.seeks.remove(other)));
            if let Some((earlier, later)) = two {
                let (connection, seated) = (later.connection, pair(cx, tables, earlier, later));
                cx.out.tell(connection, Event::Seated(seated));
            }
        }
        if self.seeks.public().any(|seeker| self.seeks.public().any(|other| other.suits(seeker))) {
            cx.out.timers.start(Timer::Pairing, cx.now + PAIRING_INTERVAL);
        }
    }

    pub fn on(&mut self, cx: &mut Context, tables: &mut Tables, fact: &Fact) {
        match *fact {
            Fact::Entered { connection, visitor } => {
                for seeker in
                    self.seeks.concerning(visitor).filter(|it| it.challenged() == Some(visitor))
                {
                    cx.out.tell(connection, Event::Challenged(seeker.seek.clone()));
                }
            }
            // A connection's seeks go with it, and the challenges to a visitor with its last.
            Fact::Left { connection, visitor } => {
                let is_gone = cx.members.connections_of(visitor).is_empty();
                let lapsed = self
                    .seeks
                    .concerning(visitor)
                    .filter(|it| is_gone || it.connection == connection);
                for id in lapsed.map(|seeker| seeker.id).collect::<Vec<_>>() {
                    self.seeks.remove(id).inspect(|seeker| tell_closed(cx, seeker, false));
                }
            }
            Fact::SettingsChanged { ref before } if before.pace != cx.settings.pace => {
                self.pair_those_waiting(cx, tables)
            }
            _ => {}
        }
    }

    fn take(
        &mut self,
        typed: &str,
        is_allowed: impl Fn(&Seeker) -> bool,
    ) -> Result<Seeker, Refusal> {
        let id = parse_id(typed.trim()).filter(|id| self.seeks.get(*id).is_some_and(is_allowed));
        id.and_then(|id| self.seeks.remove(id)).ok_or_else(|| {
            Refusal::new(
                code::UNKNOWN_SEEK,
                "that invitation is not open: it was taken or withdrawn, or its maker is offline; ask for a new one",
            )
        })
    }
}

fn parse_id(text: &str) -> Option<SeekId> {
    SeekId::from_str_radix(text, 16).ok().filter(|_| text.len() == SEEK_ID_CHARS)
}

fn seeker(
    cx: &Context,
    connection: ConnectionId,
    key: String,
    open_to: OpenTo,
    terms: Terms,
) -> Result<Seeker, Refusal> {
    if cx.is_played_alone() {
        return Err(cx.played_alone());
    }
    let member = cx.members.get(connection)?;
    let (to, rematch_of) = match open_to {
        OpenTo::Visitor { id, .. } if cx.members.connections_of(id).is_empty() => {
            return Err(not_here());
        }
        OpenTo::Visitor { id, rematch_of } => (Some(id.0), rematch_of.map(|table| table.0)),
        OpenTo::Anyone | OpenTo::Invited => (None, None),
    };
    // From the key, so that an invitation's link still works after its maker reconnects.
    let mut text = secrets::derive(&member.id.to_string(), "seek", &key);
    text.truncate(SEEK_ID_CHARS);
    let id = parse_id(&text).expect("a secret is hexadecimal");
    let seek = Seek { id: text, from: member.view(), to, terms, rematch_of };
    Ok(Seeker { id, seek, visitor: member.id, open_to, connection, key, since: cx.now })
}

/// Seats both on the waiting one's clock, tells that one, and gives the newcomer's seat.
fn pair(cx: &mut Context, tables: &mut Tables, waiting: Seeker, newcomer: Seeker) -> Box<Seated> {
    let [offered, wanted] = [waiting.seek.terms, newcomer.seek.terms];
    let asked = |terms: Terms| terms.seat.and_then(Seat::from_number);
    let by_lot = Seat::BOTH[cx.out.random.below(2) as usize];
    let seat = asked(offered).or(asked(wanted).map(Seat::other)).unwrap_or(by_lot);
    let seats = [(seat, waiting.connection), (seat.other(), newcomer.connection)];
    let rated = offered.rated && wanted.rated && waiting.visitor != newcomer.visitor;
    let [(first, first_seek), (second, second_seek)] = [waiting, newcomer].map(|seeker| {
        let Seeker { visitor: id, key, seek, .. } = seeker;
        (Player::Visitor { id, name: seek.from.name, key }, seek.id)
    });
    let players = if seat == Seat::First { vec![first, second] } else { vec![second, first] };
    let (clock, no_lesson) = (offered.clock.map(wire::clock_row), Some(NoLesson::NoMachine));
    let table = tables.open(
        cx,
        Setup { players, clock, rated, no_lesson, ..Setup::default() },
        &seats,
        None,
    );
    let [mut for_waiting, mut for_newcomer] =
        seats.map(|(seat, connection)| table.seated(seat, connection, cx.now));
    (for_waiting.seek, for_newcomer.seek) = (Some(first_seek), Some(second_seek));
    cx.out.tell(seats[0].1, Event::Seated(for_waiting));
    for_newcomer
}

/// Tells the connections of the visitor who is challenged, but for the seeker's own.
fn tell_challenged(cx: &mut Context, seeker: &Seeker, event: impl Fn() -> Event) {
    let connections = seeker.challenged().map_or(&[][..], |to| cx.members.connections_of(to));
    for connection in connections.iter().filter(|other| **other != seeker.connection) {
        cx.out.tell(*connection, event());
    }
}

fn tell_closed(cx: &mut Context, seeker: &Seeker, declined: bool) {
    let closed = || Event::SeekClosed { seek: seeker.seek.id.clone(), declined };
    tell_challenged(cx, seeker, closed);
    cx.out.tell(seeker.connection, closed());
    cx.presence_changed();
}

pub fn not_here() -> Refusal {
    let why = "that visitor is not in the room; wait for them, or play someone else";
    Refusal::new(code::UNKNOWN_VISITOR, why)
}
