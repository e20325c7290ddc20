//! Turning an offer that is taken up into a game.

use cupmachine_engine::Seat;
use cupmachine_protocol::Seated;

use super::Pairing;
use super::offers::{discard, save};
use super::seeks::Seeker;
use crate::common::{ConnectionId, names};
use crate::room::context::Context;
use crate::room::parts::tables::Tables;
use crate::store::{InvitationRow, InvitationState, NoLesson, Player, Setup};

impl Pairing {
    /// Seats both on the waiting one's clock, tells that one, and gives the newcomer's seat.
    pub(super) fn pair(
        &mut self,
        cx: &mut Context,
        tables: &mut Tables,
        waiting: Seeker,
        (from, wanted): (ConnectionId, InvitationRow),
    ) -> Box<Seated> {
        let offered = &waiting.offer;
        let asked = |offer: &InvitationRow| offer.seat.and_then(Seat::from_number);
        let by_lot = Seat::BOTH[cx.out.random.below(2) as usize];
        let seat = asked(offered).or(asked(&wanted).map(Seat::other)).unwrap_or(by_lot);
        let maker = makers_connection(cx, tables, &waiting).filter(|maker| *maker != from);
        let seats = Vec::from_iter(
            maker.map(|maker| (seat, maker)).into_iter().chain([(seat.other(), from)]),
        );

        let table = tables.open(cx, setup(&waiting, &wanted, seat), &seats, None);
        let seated = |seat, connection, offer: &InvitationRow| {
            Box::new(Seated {
                seek: Some(offer.id.to_string()),
                ..*table.seated(seat, connection, cx.now)
            })
        };
        let for_maker = maker.map(|maker| (maker, seated(seat, maker, offered)));
        let (id, for_newcomer) = (table.id(), seated(seat.other(), from, &wanted));
        if let Some((maker, seated)) = for_maker {
            tables.tell_seated(cx, maker, seated);
        }

        match offered.to {
            None => {
                save(cx, &InvitationRow { state: InvitationState::Taken(id), ..offered.clone() })
            }
            Some(_) => discard(cx, offered),
        }
        self.withdraw_rematches(cx, offered.from.id);
        self.withdraw_rematches(cx, wanted.from.id);
        for_newcomer
    }
}

/// Where the maker sits down. Nowhere if it is away or, with a stored offer, busy with someone else.
fn makers_connection(cx: &Context, tables: &Tables, seeker: &Seeker) -> Option<ConnectionId> {
    let showing_offers = cx.members.following_own(seeker.maker()).last();
    let is_busy = || tables.of_visitor(seeker.maker()).any(|table| table.keeps_a_visitor_waiting());
    if seeker.is_stored() && showing_offers.is_some() && is_busy() {
        return None;
    }
    seeker.connection.or(showing_offers)
}

/// `seat` is that of the one who waited.
fn setup(waiting: &Seeker, wanted: &InvitationRow, seat: Seat) -> Setup {
    let offered = &waiting.offer;
    let are_two = offered.from.id != wanted.from.id;
    let mut offers = [offered.clone(), wanted.clone()];
    // The room tells apart only those who are in it together.
    let taken = names::likeness(&offered.from.name);
    let is_free = |name: &str| !are_two || names::likeness(name) != taken;
    offers[1].from.name = names::numbered(&wanted.from.name, wanted.from.id, is_free);
    offers.rotate_left(seat.index());
    let rated = offered.rated && wanted.rated && are_two;
    let is_invitation = waiting.is_stored() && offered.rematch_of.is_none();
    Setup {
        clock: offered.clock,
        rated,
        wanted_rated: offers.iter().position(|offer| offer.rated && !rated).map(|seat| seat as u8),
        no_lesson: Some(NoLesson::NoMachine),
        ratings: offers.each_ref().map(|offer| offer.from.rating),
        inviter: is_invitation.then_some(seat.number()),
        rematch_of: offered.rematch_of.filter(|_| are_two),
        players: (offers.into_iter())
            .map(|InvitationRow { from, key, .. }| Player::Visitor {
                id: from.id,
                name: from.name,
                key,
            })
            .collect(),
        ..Setup::default()
    }
}
