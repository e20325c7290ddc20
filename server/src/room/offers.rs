//! Draw offers and takebacks.

use cupmachine_engine::Seat;
use cupmachine_protocol::{Offer, Refusal, Reply, code, ending, offer};

use super::play::stale_version;
use super::table::Table;
use super::{ConnectionId, Room};
use crate::common::names::quoted;
use crate::store::{Player, TableId};

impl Room {
    pub(super) fn offer(
        &mut self,
        connection: ConnectionId,
        id: TableId,
        version: u32,
        kind: &str,
    ) -> Result<Reply, Refusal> {
        self.check_not_paused()?;
        let (table, seat) = self.held_seat(connection, id)?;
        if table.setup.fixture.is_some() {
            return Err(not_allowed(
                "a tournament has no draw offers or takebacks; play on or resign",
            ));
        }
        let standing =
            table.offer.as_ref().filter(|offer| offer.kind == kind && offer.seat != seat.number());
        let (accepts, needs_consent) = (standing.is_some(), table.visitor_seats().count() == 2);
        match kind {
            offer::DRAW if !needs_consent => {
                return Err(not_allowed(
                    "only another visitor can agree to a draw; play on or resign",
                ));
            }
            offer::DRAW | offer::TAKEBACK if version != table.version => {
                return Err(stale_version(version, table.version));
            }
            offer::DRAW if accepts => self.finish(id, None, ending::AGREED),
            offer::TAKEBACK if accepts => self.take_back(id, seat.other()),
            offer::TAKEBACK if !needs_consent => {
                check_takeback(table, seat)?;
                self.take_back(id, seat);
            }
            offer::DRAW | offer::TAKEBACK => {
                if kind == offer::TAKEBACK {
                    check_takeback(table, seat)?;
                }
                let made = Offer { kind: kind.to_owned(), seat: seat.number() };
                if table
                    .refused
                    .as_ref()
                    .is_some_and(|(offer, at)| offer.seat == made.seat && *at == version)
                {
                    return Err(not_allowed(
                        "your last offer came to nothing; you can make another after the next move",
                    ));
                }
                table.offer = Some(made);
                self.publish_table(id, &[]);
            }
            _ => {
                return Err(Refusal::new(
                    code::BAD_VALUE,
                    format!("there is no offer {}; choose draw or takeback", quoted(kind)),
                ));
            }
        }
        Ok(Reply::Done {})
    }

    pub(super) fn refuse_offer(
        &mut self,
        connection: ConnectionId,
        id: TableId,
    ) -> Result<Reply, Refusal> {
        let (table, _) = self.held_seat(connection, id)?;
        if let Some(offer) = table.offer.take() {
            table.refused = Some((offer, table.version));
            self.publish_table(id, &[]);
        }
        Ok(Reply::Done {})
    }

    /// Undoes `seat`'s last move and whatever followed it.
    pub(super) fn take_back(&mut self, id: TableId, seat: Seat) {
        let Some(table) = self.tables.get_mut(&id) else { return };
        while table.undo().is_some_and(|turn| turn.mover != seat) {}
        table.version += 1;
        table.undone_at = table.version;
        table.assisted = true;
        (table.offer, table.thinking) = (None, None);
        table.active_at = self.now;
        if let Some(clock) = &mut table.clock {
            clock.stop(self.now);
        }
        self.save_table(id);
        self.publish_table(id, &[]);
        self.advance(id);
    }
}

pub(super) fn check_takeback(table: &Table, seat: Seat) -> Result<(), Refusal> {
    if table.setup.players.contains(&Player::Machine) {
        Err(not_allowed("the machine learns from every move, so none can be taken back; play on"))
    } else if table.setup.rated {
        Err(not_allowed("no move can be taken back in a rated game; play on"))
    } else if table.played.moves_by(seat) == 0 {
        Err(not_allowed("you have no move to take back yet"))
    } else {
        Ok(())
    }
}

fn not_allowed(why: &str) -> Refusal {
    Refusal::new(code::NOT_ALLOWED, why)
}
