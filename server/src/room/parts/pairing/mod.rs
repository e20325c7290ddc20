//! Bringing two visitors together: quick pairing, challenges, invitations and rematches.

mod offers;
mod seating;
mod seeks;

use std::time::Duration;

use cupmachine_protocol::{Event, Reply, Seek, Terms, code};

pub use offers::OpenTo;

use super::tables::Tables;
use crate::common::{ConnectionId, Refusal, VisitorId};
use crate::room::context::Context;
use crate::room::facts::Fact;
use crate::room::timers::Timer;
use crate::store::{InvitationRow, InvitationState, SeekId, wire};
use offers::{save, seeker, tell_closed};
use seeks::{Seeker, Seeks};

const PAIRING_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Debug, Default)]
pub struct Pairing {
    seeks: Seeks,
}

impl Pairing {
    pub fn restore(cx: &mut Context, stored: Vec<InvitationRow>) -> Pairing {
        let mut pairing = Pairing::default();
        for offer in stored {
            pairing.seeks.insert(Seeker { offer, connection: None, since: cx.now });
        }
        pairing.drop_lapsed(cx);
        pairing
    }

    /// The seeks that anyone may accept, oldest first.
    pub fn public(&self) -> impl ExactSizeIterator<Item = &InvitationRow> {
        self.seeks.public().map(|seeker| &seeker.offer)
    }

    /// In an order that a restart keeps.
    pub fn listed_for(&self, visitor: VisitorId) -> impl Iterator<Item = &InvitationRow> {
        let offers = self.seeks.concerning(visitor).map(|seeker| &seeker.offer);
        let mut listed: Vec<_> = offers.filter(|offer| offer.is_listed_for(visitor)).collect();
        listed.sort_by_key(|offer| (offer.lapses_at_ms, offer.id.0));
        listed.into_iter()
    }

    /// How many of the visitor's offers could still become games beside whatever it starts now.
    pub fn count_of(&self, visitor: VisitorId) -> usize {
        let made = self.seeks.concerning(visitor).filter(|it| it.maker() == visitor);
        made.filter(|it| it.is_open() && !it.gives_way()).count()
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
            return Ok(Reply::Seated(self.pair(cx, tables, waiting, (from, seeker.offer))));
        }
        if seeker.is_public() && self.seeks.public().any(|other| other.suits(&seeker)) {
            cx.out.timers.start(Timer::Pairing, cx.now + PAIRING_INTERVAL);
        }
        let reply = Reply::Waiting(wire::seek(&seeker.offer));
        self.add(cx, seeker);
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
        let newcomer = seeker(cx, from, key, OpenTo::Anyone, terms)?.offer;
        let visitor = newcomer.from.id;
        let found =
            self.find(id, |it| it.is_open() && it.offer.invitee().is_none_or(|to| to == visitor))?;
        let is_link = found.is_stored() && found.offer.to.is_none();
        if found.connection == Some(from) || is_link && found.maker() == visitor {
            let why = "that is your own invitation; send its link to a friend";
            return Err(Refusal::new(code::NOT_ALLOWED, why).because("own_invitation"));
        }
        let waiting = self.seeks.remove(found.offer.id).ok_or_else(wire::closed_invitation)?;
        Ok(Reply::Seated(self.pair(cx, tables, waiting, (from, newcomer))))
    }

    pub fn decline(
        &mut self,
        cx: &mut Context,
        from: ConnectionId,
        id: &str,
    ) -> Result<(), Refusal> {
        let visitor = cx.members.get(from)?.id;
        let id = self.find(id, |seeker| seeker.offer.is_listed_for(visitor))?.offer.id;
        match self.seeks.get_mut(id) {
            Some(seeker) if seeker.maker() != visitor && seeker.is_stored() => {
                tell_closed(cx, seeker, true);
                seeker.offer.state = InvitationState::Declined;
                save(cx, &seeker.offer);
            }
            Some(seeker) => {
                let declined = seeker.maker() != visitor;
                self.close(cx, id, declined)
            }
            None => {}
        }
        Ok(())
    }

    /// Moves a seek to the connection that repeats it.
    pub fn resume(
        &mut self,
        cx: &mut Context,
        from: ConnectionId,
        visitor: VisitorId,
        key: &str,
    ) -> Option<Seek> {
        let id =
            self.seeks.select(visitor, |it| it.maker() == visitor && it.offer.key == key).pop()?;
        let seeker = self.seeks.get_mut(id)?;
        seeker.connection = Some(from);
        if !seeker.is_open() {
            cx.out.tell(from, Event::SeekClosed { seek: id.to_string(), declined: true });
        }
        Some(wire::seek(&seeker.offer))
    }

    pub fn pair_those_waiting(&mut self, cx: &mut Context, tables: &mut Tables) {
        if cx.settings.is_paused() {
            return;
        }
        for id in self.public().map(|offer| offer.id).collect::<Vec<_>>() {
            let partner =
                self.seeks.get(id).and_then(|seeker| self.seeks.partner_for(seeker, cx.now));
            let two = partner.and_then(|other| self.seeks.remove(id).zip(self.seeks.remove(other)));
            if let Some((earlier, Seeker { offer, connection: Some(connection), .. })) = two {
                let seated = self.pair(cx, tables, earlier, (connection, offer));
                tables.tell_seated(cx, connection, seated);
            }
        }
        if self.seeks.public().any(|seeker| self.seeks.public().any(|other| other.suits(seeker))) {
            cx.out.timers.start(Timer::Pairing, cx.now + PAIRING_INTERVAL);
        }
    }

    pub fn on(&mut self, cx: &mut Context, tables: &mut Tables, fact: &Fact) {
        match *fact {
            Fact::Entered { connection, visitor } => {
                self.follow_name(cx, connection);
                let offers = self.seeks.concerning(visitor).filter(|it| it.is_open());
                for seeker in offers.filter(|it| it.offer.invitee() == Some(visitor)) {
                    cx.out.tell(connection, Event::Challenged(wire::seek(&seeker.offer)));
                }
            }
            Fact::Renamed(connection) => self.follow_name(cx, connection),
            Fact::Left { connection, visitor } => self.leave(cx, connection, visitor),
            Fact::Expelled(visitor) => self.close_all(cx, visitor, |_| true),
            Fact::SettingsChanged { ref before } if before.pace != cx.settings.pace => {
                self.pair_those_waiting(cx, tables)
            }
            _ => {}
        }
    }

    fn find(&self, typed: &str, is_allowed: impl Fn(&Seeker) -> bool) -> Result<&Seeker, Refusal> {
        let seeker = SeekId::parse(typed).and_then(|id| self.seeks.get(id));
        seeker.filter(|seeker| is_allowed(seeker)).ok_or_else(wire::closed_invitation)
    }
}

pub fn not_here() -> Refusal {
    let why = "that visitor is not in the room; wait for them, or play someone else";
    Refusal::new(code::UNKNOWN_VISITOR, why)
}
