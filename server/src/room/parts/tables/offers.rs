//! Draw offers, takebacks and other help.

use cupmachine_engine::Seat;
use cupmachine_protocol::{self as protocol, code};

use super::{OpenTable, Tables, Version};
use crate::common::names::quoted;
use crate::common::{ConnectionId, Refusal, TableId};
use crate::room::context::Context;
use crate::room::facts::Fact;
use crate::store::{Ending, Player};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
enum Kind {
    Draw,
    Takeback,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Offer {
    kind: Kind,
    by: Seat,
}

impl Offer {
    pub fn view(self) -> protocol::Offer {
        protocol::Offer { kind: self.kind.to_string(), seat: self.by.number() }
    }

    /// Clients work this out for themselves, so the rule is the protocol's.
    pub fn lapses_on_move_by(self, seat: Seat) -> bool {
        self.view().lapses_on_move_by(seat.number())
    }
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
        let accepts = table.offer == Some(Offer { kind, by: seat.other() });
        if kind == Kind::Takeback && !accepts {
            table.check_takeback(seat)?;
        }
        match kind {
            Kind::Draw if accepts => self.close(cx, id, None, Ending::Agreed),
            Kind::Takeback if accepts => self.take_back(cx, id, seat.other()),
            Kind::Takeback if !needs_consent => self.take_back(cx, id, seat),
            _ if table.refused == Some((seat, version)) => {
                return not_allowed(
                    "offered_already",
                    "your last offer came to nothing; you can make another after the next move",
                );
            }
            _ => {
                table.offer = Some(Offer { kind, by: seat });
                table.publish(cx, None);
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
        let (table, _) = self.held_seat(from, id)?;
        if let Some(offer) = table.offer.take() {
            table.refused = Some((offer.by, table.version));
            table.publish(cx, None);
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
        (table.offer, table.search, table.active_at) = (None, None, cx.now);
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
