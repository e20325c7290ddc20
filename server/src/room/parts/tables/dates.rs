//! Games that go by the date: slow ones, and those whose players have yet to meet.
//!
//! Their deadline is stored, and absence costs nothing, so their room need not be in memory.

use std::time::Duration;

use cupmachine_engine::Seat;

use super::OpenTable;
use super::clock::LONGEST_MOVE_MS;
use crate::common::time::Time;
use crate::room::context::Context;

impl OpenTable {
    pub(super) fn goes_by_date(&self) -> bool {
        self.progress.waiting || self.setup.is_slow()
    }

    /// Whether two visitors sit at it, each waiting for the other's moves.
    pub fn keeps_a_visitor_waiting(&self) -> bool {
        !self.goes_by_date() && !self.setup.one_screen && self.visitor_seats().count() == 2
    }

    /// Gives the mover a date if it has none, and sets a slow clock by it. True if it must be saved.
    pub(super) fn follow_date(&mut self, cx: &Context) -> bool {
        let mover = self.visitor_to_move().filter(|_| !cx.settings.is_paused());
        let slow = self.setup.clock.filter(|_| self.setup.is_slow());
        let allowed_ms = slow.map_or(LONGEST_MOVE_MS, |clock| clock.start_ms);
        let due_ms = self.progress.due_ms.unwrap_or(cx.date_ms() + u64::from(allowed_ms));
        if let (Some(clock), Some(_)) = (&mut self.clock, slow) {
            let left_ms = due_ms.saturating_sub(cx.date_ms()).min(allowed_ms.into()) as u32;
            clock.reset(mover.map(|seat| (seat, left_ms)), cx.now);
        }
        let due_ms = mover.map(|_| due_ms);
        std::mem::replace(&mut self.progress.due_ms, due_ms) != due_ms
    }

    /// When the date comes. It is now if it has passed.
    pub(super) fn due(&self, cx: &Context) -> Option<Time> {
        Some(cx.now + Duration::from_millis(self.progress.due_ms?.saturating_sub(cx.date_ms())))
    }

    /// Stops time and absence from counting until both players are at the table.
    pub(super) fn wait_for_both(&mut self, now: Time) {
        (self.progress.waiting, self.progress.back_by_ms) = (true, [None; 2]);
        self.clock.iter_mut().for_each(|clock| clock.stop(now));
        self.occupants.iter_mut().for_each(|occupant| occupant.away_since = None);
    }

    /// True if the wait is over.
    pub(super) fn begin_if_both_are_here(&mut self, now: Time) -> bool {
        let begins =
            self.progress.waiting && self.occupants.iter().all(|one| one.connection.is_some());
        if begins {
            (self.progress.waiting, self.progress.due_ms, self.active_at) = (false, None, now);
        }
        begins
    }

    /// A phone that was left for a messaging app may have seemed to be there when its link was followed.
    pub(super) fn was_never_joined_by(&self, seat: Seat) -> bool {
        self.setup.inviter == Some(seat.number()) && self.played.moves_by(seat) == 0
    }
}
