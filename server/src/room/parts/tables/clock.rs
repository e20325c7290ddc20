//! A table's clock. Only visitors are timed: the server's own limit binds its agents.

use std::time::Duration;

use cupmachine_engine::Seat;
use cupmachine_protocol::{TimeControl, code};

use crate::common::Refusal;
use crate::common::time::{Time, from_ms, to_ms};
use crate::store::{ClockRow, wire};

/// The most of a connection's round trip that one move is forgiven.
const MAX_LAG: Duration = Duration::from_millis(500);
/// Whoever has used up the increment must not lose by agreeing to a takeback.
const LEFT_BY_A_TAKEBACK_MS: u32 = 1_000;
const SHORTEST_MS: u32 = 100;
const LONGEST_TOTAL_MS: u32 = 24 * 3_600_000;
pub(super) const LONGEST_MOVE_MS: u32 = 14 * 24 * 3_600_000;

#[derive(Clone, Copy, Debug)]
pub(super) struct Clock {
    control: ClockRow,
    /// As the running turn began.
    pub left_ms: [u32; 2],
    running: Option<(Seat, Time)>,
}

pub fn check_clock(control: Option<TimeControl>) -> Result<(), Refusal> {
    let fits = |clock: ClockRow| {
        let longest_ms = clock.increment_ms.map_or(LONGEST_MOVE_MS, |_| LONGEST_TOTAL_MS);
        (SHORTEST_MS..=longest_ms).contains(&clock.start_ms)
            && clock.increment_ms <= Some(LONGEST_TOTAL_MS)
    };
    let refusal = || {
        Refusal::new(
            code::BAD_VALUE,
            "a clock's times must be from 100 ms to 24 hours, or to 14 days for each move",
        )
    };
    control.map(wire::clock_row).is_none_or(fits).then_some(()).ok_or_else(refusal)
}

impl Clock {
    pub fn stopped(control: ClockRow, left_ms: [u32; 2]) -> Clock {
        Clock { control, left_ms, running: None }
    }

    /// Starts `seat`'s time, unless it is running.
    pub fn start(&mut self, seat: Seat, now: Time) {
        self.running.get_or_insert((seat, now));
    }

    /// Sets a clock with a limit for each move afresh: `mover` has so long from now, if anyone does.
    pub fn reset(&mut self, mover: Option<(Seat, u32)>, now: Time) {
        *self = Clock::stopped(self.control, [self.control.start_ms; 2]);
        if let Some((seat, left_ms)) = mover {
            self.left_ms[seat.index()] = left_ms;
            self.start(seat, now);
        }
    }

    pub fn left_now_ms(&self, seat: Seat, now: Time) -> u32 {
        self.left_ms[seat.index()].saturating_sub(to_ms(self.spent(seat, now)))
    }

    /// Who is on the clock, and when even the slowest connection's move would be late.
    pub fn deadline(&self) -> Option<(Seat, Time)> {
        self.running
            .map(|(seat, since)| (seat, since + from_ms(self.left_ms[seat.index()]) + MAX_LAG))
    }

    /// Ends `seat`'s turn with a move, or a chain of several `jumps`. False if it came too late.
    pub fn charge_move(&mut self, seat: Seat, jumps: u32, now: Time, lag: Duration) -> bool {
        let charged = to_ms(self.spent(seat, now).saturating_sub(lag.min(MAX_LAG)));
        let Some(left) = self.left_ms[seat.index()].checked_sub(charged) else { return false };
        self.left_ms[seat.index()] =
            self.control.increment_ms.map_or(self.control.start_ms, |increment| {
                left.saturating_add(increment.saturating_mul(jumps))
            });
        self.running = None;
        true
    }

    /// Ends `seat`'s turn with a move that was made for it.
    pub fn skip_turn(&mut self, seat: Seat) {
        (self.left_ms[seat.index()], self.running) = (self.control.start_ms, None);
    }

    /// Ends the running turn without a move.
    pub fn stop(&mut self, now: Time) {
        if self.control.increment_ms.is_some() {
            self.left_ms = Seat::BOTH.map(|seat| self.left_now_ms(seat, now));
        }
        self.running = None;
    }

    /// Takes away the increment of a move that is taken back. The time spent on it stays spent.
    pub fn take_back(&mut self, seat: Seat, now: Time) {
        self.stop(now);
        let left = &mut self.left_ms[seat.index()];
        let without = left.saturating_sub(self.control.increment_ms.unwrap_or(0));
        *left = without.max(LEFT_BY_A_TAKEBACK_MS.min(*left));
    }

    fn spent(&self, seat: Seat, now: Time) -> Duration {
        self.running
            .filter(|(mover, _)| *mover == seat)
            .map_or(Duration::ZERO, |(_, since)| now.saturating_sub(since))
    }
}
