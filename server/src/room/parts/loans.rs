//! Machines that play here from another room or an earlier lesson.
//!
//! A table only names its machine. The room asks for it whenever it is needed and not in memory,
//! after a restart as at the start, and lets go of it when no game or match uses it.

use std::sync::Arc;

use cupmachine_engine::machine::Machine;
use cupmachine_engine::{Game, Seat};
use cupmachine_protocol::code;
use rustc_hash::FxHashMap;

use super::tables::Tables;
use crate::common::Refusal;
use crate::room::context::Context;
use crate::room::facts::Fact;
use crate::store::{Ending, Loan, Player, Setup};

const MOST_MACHINES: usize = 32;
const MOST_BYTES: usize = 128 << 20;

/// A machine that has been fetched.
#[derive(Clone, Debug)]
pub struct Lent {
    pub machine: Arc<Machine>,
    /// About how much memory it holds.
    pub bytes: usize,
}

#[derive(Debug, Default)]
pub struct Loans {
    /// Empty while the machine is on its way.
    held: FxHashMap<Loan, Option<Lent>>,
    to_fetch: Vec<Loan>,
}

impl Loans {
    pub fn bytes(&self) -> usize {
        self.held.values().flatten().map(|lent| lent.bytes).sum()
    }

    pub fn is_idle(&self) -> bool {
        self.held.values().all(Option::is_some)
    }

    /// The machine that plays a seat, if a borrowed one does and it has arrived.
    pub fn machine_at(&self, setup: &Setup, seat: Seat) -> Option<&Arc<Machine>> {
        let lent = self.held.get(setup.players[seat.index()].loan()?)?;
        lent.as_ref().map(|lent| &lent.machine)
    }

    /// Refuses a game that would be rated with a borrowed machine, or for which there is no space.
    pub fn check(&self, players: &[Player], rated: bool) -> Result<(), Refusal> {
        let mut loans = players.iter().filter_map(Player::loan).peekable();
        if rated && loans.peek().is_some() {
            let why = "a borrowed machine has no rating; play it unrated";
            return Err(Refusal::new(code::NOT_ALLOWED, why).because("borrowed_is_unrated"));
        }
        let new = loans.filter(|loan| !self.held.contains_key(loan)).count();
        if new > 0 && (self.held.len() + new > MOST_MACHINES || self.bytes() >= MOST_BYTES) {
            let why = format!(
                "a room borrows at most {MOST_MACHINES} machines at once, of {} MiB together; wait for one of their games to end",
                MOST_BYTES >> 20
            );
            return Err(Refusal::new(code::LIMIT_REACHED, why).because("too_many_borrowed"));
        }
        Ok(())
    }

    pub fn take_wanted(&mut self) -> Vec<Loan> {
        std::mem::take(&mut self.to_fetch)
    }

    /// Wakes the tables that wait for a machine, or stops them if it is no longer to be had.
    pub fn receive(
        &mut self,
        cx: &mut Context,
        tables: &mut Tables,
        loan: Loan,
        lent: Option<Lent>,
    ) {
        let Some(place) = self.held.get_mut(&loan) else { return };
        let waiting = tables.all().filter(|table| uses(&table.setup().players, &loan));
        let waiting: Vec<_> = waiting.map(|table| table.id()).collect();
        // A room of that name may by now be another, with another game.
        if lent.as_ref().is_some_and(|lent| lent.machine.game().spec() == cx.game.spec()) {
            *place = lent;
            return waiting.into_iter().for_each(|id| cx.out.raise(Fact::TableWoke(id)));
        }
        self.held.remove(&loan);
        cx.out.raise(Fact::LoanFailed(loan));
        waiting.into_iter().for_each(|id| tables.close(cx, id, None, Ending::Stopped));
    }

    /// `is_reserved` says whether a match will need a machine for its next game.
    pub fn on(&mut self, tables: &Tables, fact: &Fact, is_reserved: impl Fn(&Loan) -> bool) {
        match fact {
            Fact::TurnBegan(id) | Fact::TableWoke(id) => {
                let players = tables.get(*id).into_iter().flat_map(|table| &table.setup().players);
                for loan in players.filter_map(Player::loan) {
                    if !self.held.contains_key(loan) {
                        self.held.insert(loan.clone(), None);
                        self.to_fetch.push(loan.clone());
                    }
                }
            }
            Fact::GameFinished { .. } | Fact::Committed(_) => self.held.retain(|loan, _| {
                is_reserved(loan) || tables.all().any(|table| uses(&table.setup().players, loan))
            }),
            _ => {}
        }
    }
}

pub fn uses(players: &[Player], loan: &Loan) -> bool {
    players.iter().any(|player| player.loan() == Some(loan))
}
