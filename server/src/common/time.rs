//! The time that rooms and heartbeats go by, which stands still while the server does.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, SystemTime};

use parking_lot::Mutex;
use tokio::time::Instant;

/// How often a running server reads its clock, at the least.
pub const TICK: Duration = Duration::from_millis(100);
/// A longer gap between two readings means that the process was not running.
const STALL: Duration = Duration::from_millis(250);
/// Clients give a connection up after a stall this long, and their leaving is seen within as long again.
const OUTAGE: Duration = Duration::from_secs(5);

/// A moment on the [`SteadyClock`]. Rooms are told it and never read a clock.
pub type Time = Duration;

/// Starts at the date, as the time since 1970, and then counts only while the server runs. So
/// nobody is charged for a stopped process, a sleeping laptop or a change of the system's clock.
///
/// [`SteadyClock::tick`] must be called every [`TICK`], or a quiet time is taken for a stall.
#[derive(Debug)]
pub struct SteadyClock {
    last: Mutex<Reading>,
    calendar: Calendar,
}

#[derive(Clone, Copy, Debug)]
struct Reading {
    instant: Instant,
    time: Time,
    recovering_until: Time,
}

/// Turns a [`Time`] into a date, by adding the milliseconds that the clock has skipped.
#[derive(Clone, Debug, Default)]
pub struct Calendar(Arc<AtomicU64>);

impl SteadyClock {
    pub fn start() -> SteadyClock {
        let first = Reading { instant: Instant::now(), time: date(), recovering_until: Time::ZERO };
        SteadyClock { last: Mutex::new(first), calendar: Calendar::default() }
    }

    pub fn now(&self) -> Time {
        self.read().time
    }

    /// When it will be `time`, unless the server stalls first.
    pub fn instant(&self, time: Time) -> Instant {
        let now = self.read();
        now.instant + time.saturating_sub(now.time)
    }

    pub fn calendar(&self) -> Calendar {
        self.calendar.clone()
    }

    /// Whether a connection that ends now was probably given up because the server had stalled.
    pub fn is_recovering(&self) -> bool {
        let now = self.read();
        now.time < now.recovering_until
    }

    /// Gives all the time that has been skipped so far.
    pub fn tick(&self) -> Duration {
        // An `Instant` stands still while the machine sleeps, so only the date can show that.
        self.catch_up_with(date());
        self.calendar.skipped()
    }

    fn catch_up_with(&self, date: Duration) {
        self.read();
        let mut last = self.last.lock();
        let slept = date.saturating_sub(last.time + self.calendar.skipped());
        if slept > STALL {
            self.skip(&mut last, slept);
        }
    }

    /// Whoever reads first after a stall finds it, so nobody sees the time jump.
    fn read(&self) -> Reading {
        let mut last = self.last.lock();
        let instant = Instant::now();
        match instant - std::mem::replace(&mut last.instant, instant) {
            gap if gap > STALL => self.skip(&mut last, gap),
            gap => last.time += gap,
        }
        *last
    }

    fn skip(&self, last: &mut Reading, gap: Duration) {
        self.calendar.0.fetch_add(gap.as_millis() as u64, Ordering::Relaxed);
        if gap >= OUTAGE {
            last.recovering_until = last.time + OUTAGE;
        }
    }
}

impl Calendar {
    /// Milliseconds since 1970.
    pub fn date_ms(&self, time: Time) -> u64 {
        (time + self.skipped()).as_millis() as u64
    }

    fn skipped(&self) -> Duration {
        Duration::from_millis(self.0.load(Ordering::Relaxed))
    }
}

/// By the system's clock, for dates that other nodes and later runs will read.
pub fn system_time_ms() -> u64 {
    date().as_millis() as u64
}

fn date() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

pub fn from_ms(milliseconds: u32) -> Duration {
    Duration::from_millis(milliseconds.into())
}

pub fn to_ms(duration: Duration) -> u32 {
    duration.as_millis().try_into().unwrap_or(u32::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    const MINUTE: Duration = Duration::from_secs(60);

    #[test]
    fn a_stall_moves_the_date_but_not_the_time() {
        let clock = SteadyClock::start();
        let start = clock.last.lock().time;
        clock.last.lock().instant -= OUTAGE;
        assert_eq!(clock.now(), start);
        assert!(clock.is_recovering() && clock.calendar.skipped() >= OUTAGE);
        assert!(clock.instant(start + MINUTE) > Instant::now() + MINUTE - OUTAGE);
    }

    #[test]
    fn the_date_catches_up_after_sleep_and_never_goes_back() {
        let clock = SteadyClock::start();
        let start = clock.now();
        for date in [start + MINUTE, start + MINUTE, start - MINUTE] {
            clock.catch_up_with(date);
            let date_ms = clock.calendar().date_ms(clock.now());
            assert!(Duration::from_millis(date_ms).abs_diff(start + MINUTE) < OUTAGE);
            assert!(clock.now() < start + OUTAGE);
        }
    }
}
