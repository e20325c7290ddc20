use std::time::{Duration, SystemTime};

use tokio::time::Instant;

/// A moment, as the time since 1970. Rooms are told it and never read a clock.
pub type Time = Duration;

/// Tells the date, yet never jumps when the system's clock is set.
#[derive(Clone, Copy, Debug)]
pub struct SteadyClock {
    started: Instant,
    started_at: Time,
}

impl SteadyClock {
    pub fn start() -> SteadyClock {
        SteadyClock {
            started: Instant::now(),
            started_at: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(),
        }
    }

    pub fn now(self) -> Time {
        self.started_at + self.started.elapsed()
    }

    pub fn instant(self, time: Time) -> Instant {
        self.started + time.saturating_sub(self.started_at)
    }
}

pub fn from_ms(milliseconds: u32) -> Duration {
    Duration::from_millis(milliseconds.into())
}

pub fn to_ms(duration: Duration) -> u32 {
    duration.as_millis().try_into().unwrap_or(u32::MAX)
}

pub fn timestamp_ms(time: Time) -> u64 {
    time.as_millis() as u64
}

/// By the system's clock, for dates that other nodes and later runs will read.
pub fn system_time_ms() -> u64 {
    timestamp_ms(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default())
}
