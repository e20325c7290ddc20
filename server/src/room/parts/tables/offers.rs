//! Draw offers, takebacks and other help.

use cupmachine_engine::Seat;
use cupmachine_protocol::{self as protocol, code};

use super::{OpenTable, Tables, Version};
use crate::common::names::quoted;
use crate::common::{ConnectionId, Refusal, TableId};
use crate::room::context::Context;
use crate::room::facts::Fact;
use crate::store::{Ending, OfferKind as Kind, OfferRow, OfferState, Player};

pub(super) fn view(offer: OfferRow) -> protocol::Offer {
    protocol::Offer { kind: offer.kind.to_string(), seat: offer.seat }
}

/// Clients work this out for themselves, so the rule for an open offer is the protocol's.
pub(super) fn lapses_on_move_by(offer: OfferRow, seat: Seat) -> bool {
    offer.state != OfferState::Open || view(offer).lapses_on_move_by(seat.number())
}

impl Tables {
    /// Makes an offer, or accepts the same one from the other seat.
    pub fn offer(
        &mut self,
        cx: &mut Context,
        from: ConnectionId,
        (id, version): Version,
        kind: &str,
    ) -> Result<(), Refusal> {
        cx.settings.check_not_paused()?;
        let (table, seat) = self.held_seat(from, id)?;
        if table.setup.fixture.is_some() {
            return not_allowed(
                "no_offers",
                "a tournament has no draw offers or takebacks; play on or resign",
            );
        }
        let kind: Kind = kind.parse().map_err(|_| {
            let why = format!("there is no offer {}; choose draw or takeback", quoted(kind));
            Refusal::new(code::BAD_VALUE, why)
        })?;
        let needs_consent = table.visitor_seats().count() == 2;
        if kind == Kind::Draw && !needs_consent {
            return not_allowed(
                "no_draw",
                "only another visitor can agree to a draw; play on or resign",
            );
        }
        table.check_version(version)?;
        let by = |seat: Seat| OfferRow { kind, seat: seat.number(), state: OfferState::Open };
        // Two people at one screen have agreed before either touches it.
        let accepts = table.setup.one_screen || table.progress.offer == Some(by(seat.other()));
        let came_to_nothing =
            |last: OfferRow| last.seat == seat.number() && last.state != OfferState::Open;
        if kind == Kind::Takeback && !accepts {
            table.check_takeback(seat)?;
        }
        match kind {
            Kind::Draw if accepts => self.close(cx, id, None, Ending::Agreed),
            Kind::Takeback if table.setup.one_screen => {
                let last_mover = table.played.turns().last().map_or(seat, |turn| turn.mover);
                table.check_takeback(last_mover)?;
                self.take_back(cx, id, last_mover)
            }
            Kind::Takeback if accepts => self.take_back(cx, id, seat.other()),
            Kind::Takeback if !needs_consent => self.take_back(cx, id, seat),
            _ if table.progress.offer.is_some_and(came_to_nothing) => {
                return not_allowed(
                    "offered_already",
                    "your last offer came to nothing; you can make another after the next move",
                );
            }
            _ => {
                table.progress.offer = Some(by(seat));
                table.publish(cx, None);
                self.unsaved.changed.push(id);
            }
        }
        Ok(())
    }

    pub fn refuse_offer(
        &mut self,
        cx: &mut Context,
        from: ConnectionId,
        id: TableId,
    ) -> Result<(), Refusal> {
        let (table, seat) = self.held_seat(from, id)?;
        if let Some(offer) = table.progress.offer.as_mut().filter(|it| it.state == OfferState::Open)
        {
            let is_own = offer.seat == seat.number();
            offer.state = if is_own { OfferState::Withdrawn } else { OfferState::Refused };
            table.publish(cx, None);
            self.unsaved.changed.push(id);
        }
        Ok(())
    }

    /// Takes back every move after the first `kept`, as one change of the table.
    pub fn take_back_to(
        &mut self,
        cx: &mut Context,
        from: ConnectionId,
        turn @ (id, _): Version,
        kept: u32,
    ) -> Result<(), Refusal> {
        only_played_alone(cx, "going back several moves is")?;
        let table = self.held_at(from, turn)?;
        let made = table.played.turns().len();
        table.check_takeback(Seat::First)?;
        if kept as usize >= made {
            let why = format!("only {made} jumps have been made; go back to fewer than that");
            return Err(Refusal::new(code::BAD_VALUE, why));
        }
        (kept as usize + 1..made).for_each(|_| _ = table.undo_move(cx));
        self.take_back(cx, id, Seat::First);
        Ok(())
    }

    /// Notes that the player has had a hint.
    pub fn mark_assisted(&mut self, cx: &mut Context, id: TableId) {
        if let Some(table) = self.open.get_mut(&id).filter(|table| !table.progress.assisted) {
            table.progress.assisted = true;
            table.publish(cx, None);
            self.unsaved.changed.push(id);
        }
    }

    /// Undoes `seat`'s last move and whatever followed it.
    fn take_back(&mut self, cx: &mut Context, id: TableId, seat: Seat) {
        let Some(table) = self.open.get_mut(&id) else { return };
        while table.undo_move(cx).is_some_and(|mover| mover != seat) {}
        table.version += 1;
        (table.progress.undone_at, table.progress.assisted) = (table.version, true);
        (table.progress.offer, table.progress.due_ms) = (None, None);
        (table.search, table.active_at) = (None, cx.now);
        if table.goes_by_date() {
            table.follow_date(cx);
        }
        table.publish(cx, None);
        self.unsaved.changed.push(id);
        cx.out.raise(Fact::TableWoke(id));
    }
}

impl OpenTable {
    /// Gives the seat whose move it was.
    fn undo_move(&mut self, cx: &Context) -> Option<Seat> {
        let mover = self.pop()?.mover;
        self.clock.iter_mut().for_each(|clock| clock.take_back(mover, cx.now));
        Some(mover)
    }

    fn check_takeback(&self, seat: Seat) -> Result<(), Refusal> {
        if self.setup.players.contains(&Player::Machine) {
            not_allowed(
                "machine_takeback",
                "the machine learns from every move, so none can be taken back; play on",
            )
        } else if self.setup.rated {
            not_allowed("rated_takeback", "no move can be taken back in a rated game; play on")
        } else if self.played.moves_by(seat) == 0 {
            not_allowed("nothing_to_take_back", "you have no move to take back yet")
        } else {
            Ok(())
        }
    }
}

/// Refuses, in a game for two, what only a lone player may do.
pub fn only_played_alone(cx: &Context, what_is: &str) -> Result<(), Refusal> {
    if cx.is_played_alone() {
        return Ok(());
    }
    not_allowed(
        "solitaire_only",
        &format!("{what_is} only for a game with one seat; try the room pegs"),
    )
}

fn not_allowed(reason: &'static str, why: &str) -> Result<(), Refusal> {
    Err(Refusal::new(code::NOT_ALLOWED, why).because(reason))
}
