//! How an offer of a game is made, stored and closed, and who is told.

use std::time::Duration;

use cupmachine_protocol::{Event, Terms, TimeControl};

use super::seeks::Seeker;
use super::{Pairing, not_here};
use crate::audience::Topics;
use crate::common::{ConnectionId, Refusal, TableId, VisitorId, secrets};
use crate::room::context::Context;
use crate::room::timers::Timer;
use crate::store::{ClockRow, InvitationRow, InvitationState, Party, SeekId, Write, wire};

const HOUR_MS: u64 = 3_600_000;
const LIFE_MS: u64 = 14 * 24 * HOUR_MS;
/// Unless the game was slow, nobody comes back for a rematch the next day.
const LIFE_OF_A_REMATCH_MS: u64 = HOUR_MS;

/// Who may take up a seek.
#[derive(Debug)]
pub enum OpenTo {
    Anyone,
    /// Whoever is given its id.
    Invited,
    Visitor {
        to: Party,
        rematch_of: Option<TableId>,
    },
}

impl Seeker {
    /// Whether it is withdrawn when its maker begins another game.
    pub(super) fn gives_way(&self) -> bool {
        let offer = &self.offer;
        self.is_stored()
            && offer.rematch_of.is_some()
            && !offer.clock.is_some_and(ClockRow::is_slow)
    }
}

impl Pairing {
    /// The visitor has begun another game.
    pub fn withdraw_rematches(&mut self, cx: &mut Context, visitor: VisitorId) {
        self.close_all(cx, visitor, |seeker| seeker.maker() == visitor && seeker.gives_way());
    }

    pub fn drop_lapsed(&mut self, cx: &mut Context) {
        let date_ms = cx.date_ms();
        let dates = self.seeks.all().filter_map(|it| Some((it.offer.id, it.offer.lapses_at_ms?)));
        let (lapsed, others): (Vec<_>, Vec<_>) = dates.partition(|(_, date)| *date <= date_ms);
        lapsed.into_iter().for_each(|(id, _)| self.close(cx, id, false));
        others.into_iter().map(|(_, date)| date).min().inspect(|date| ring_at(cx, *date));
    }

    /// A new offer to one visitor takes the place of the last.
    pub(super) fn add(&mut self, cx: &mut Context, seeker: Seeker) {
        let (maker, invitee) = (seeker.maker(), seeker.offer.invitee());
        if let Some(date) = seeker.offer.lapses_at_ms {
            self.close_all(cx, maker, |old| {
                old.is_stored()
                    && old.maker() == maker
                    && invitee.is_some()
                    && old.offer.invitee() == invitee
            });
            // The links that were taken are in no room's memory, so only this removes them.
            cx.out
                .write(Write::RemoveLapsedInvitations { room: cx.out.room, date_ms: cx.date_ms() });
            ring_at(cx, date);
        }
        save(cx, &seeker.offer);
        tell_invitee(cx, &seeker, || Event::Challenged(wire::seek(&seeker.offer)));
        self.seeks.insert(seeker);
        cx.presence_changed();
    }

    pub(super) fn close(&mut self, cx: &mut Context, id: SeekId, declined: bool) {
        let Some(seeker) = self.seeks.remove(id) else { return };
        if seeker.is_open() {
            tell_closed(cx, &seeker, declined);
        }
        discard(cx, &seeker.offer);
    }

    pub(super) fn close_all(
        &mut self,
        cx: &mut Context,
        visitor: VisitorId,
        wanted: impl Fn(&Seeker) -> bool,
    ) {
        self.seeks.select(visitor, wanted).into_iter().for_each(|id| self.close(cx, id, false));
    }

    /// What is not stored goes with its connection, or with the last of its invitee's.
    pub(super) fn leave(&mut self, cx: &mut Context, connection: ConnectionId, visitor: VisitorId) {
        let is_gone = cx.members.connections_of(visitor).is_empty();
        let is_its_own = |seeker: &Seeker| seeker.connection == Some(connection);
        self.close_all(cx, visitor, |it| !it.is_stored() && (is_gone || is_its_own(it)));
        for id in self.seeks.select(visitor, is_its_own) {
            self.seeks.get_mut(id).into_iter().for_each(|seeker| seeker.connection = None);
        }
    }

    /// Has a visitor's offers bear the name that it goes by now.
    pub(super) fn follow_name(&mut self, cx: &mut Context, connection: ConnectionId) {
        let Ok(member) = cx.members.get(connection) else { return };
        let is_outdated = |it: &Seeker| {
            it.maker() == member.id
                && it.connection.is_none_or(|own| own == connection)
                && it.offer.from.name != member.name
        };
        for id in self.seeks.select(member.id, is_outdated) {
            let Some(seeker) = self.seeks.get_mut(id) else { continue };
            seeker.offer.from = member.party();
            save(cx, &seeker.offer);
        }
    }
}

pub(super) fn seeker(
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
    let (to, rematch_of, life_ms) = match open_to {
        OpenTo::Anyone => (None, None, None),
        OpenTo::Invited => (None, None, Some(LIFE_MS)),
        OpenTo::Visitor { to, rematch_of } => {
            let life_ms = if rematch_of.is_none() || terms.clock.is_some_and(TimeControl::is_slow) {
                Some(LIFE_MS)
            } else {
                // A program that is not shown its offers would wait in vain for someone who has gone.
                member.interest.topics.meets(Topics::OWN).then_some(LIFE_OF_A_REMATCH_MS)
            };
            if life_ms.is_none() && cx.members.connections_of(to.id).is_empty() {
                return Err(not_here());
            }
            (Some(to), rematch_of, life_ms)
        }
    };
    // From the key, so that a request that is repeated makes the same link.
    let secret = secrets::derive(&member.id.to_string(), "seek", &key);
    let offer = InvitationRow {
        id: SeekId::parse(&secret[..SeekId::DIGITS]).expect("a secret is hexadecimal"),
        from: member.party(),
        key,
        to,
        rematch_of,
        seat: terms.seat,
        clock: terms.clock.map(wire::clock_row),
        rated: terms.rated,
        state: InvitationState::Open,
        lapses_at_ms: life_ms.map(|life_ms| cx.date_ms() + life_ms),
    };
    Ok(Seeker { offer, connection: Some(connection), since: cx.now })
}

/// Has the store and the offer's parties know how it stands.
pub(super) fn save(cx: &mut Context, offer: &InvitationRow) {
    if offer.lapses_at_ms.is_some() {
        cx.out.write(Write::SaveInvitation { room: cx.out.room, invitation: offer.clone() });
    }
    offer.parties().for_each(|visitor| cx.own_changed(visitor));
}

/// Has them know that it is gone.
pub(super) fn discard(cx: &mut Context, offer: &InvitationRow) {
    if offer.lapses_at_ms.is_some() {
        cx.out.write(Write::RemoveInvitation { room: cx.out.room, id: offer.id });
    }
    offer.parties().for_each(|visitor| cx.own_changed(visitor));
}

pub(super) fn tell_closed(cx: &mut Context, seeker: &Seeker, declined: bool) {
    let closed = || Event::SeekClosed { seek: seeker.offer.id.to_string(), declined };
    tell_invitee(cx, seeker, closed);
    seeker.connection.inspect(|connection| cx.out.tell(*connection, closed()));
    cx.presence_changed();
}

/// Tells the connections of the visitor who is challenged, but for the seeker's own.
fn tell_invitee(cx: &mut Context, seeker: &Seeker, event: impl Fn() -> Event) {
    let connections = seeker.offer.invitee().map_or(&[][..], |to| cx.members.connections_of(to));
    for connection in connections.iter().filter(|other| Some(**other) != seeker.connection) {
        cx.out.tell(*connection, event());
    }
}

fn ring_at(cx: &mut Context, date_ms: u64) {
    let left = Duration::from_millis(date_ms.saturating_sub(cx.date_ms()));
    cx.out.timers.ring_by(Timer::Invitations, Some(cx.now + left));
}
