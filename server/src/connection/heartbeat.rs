//! Telling a dead connection from a quiet one, and measuring its round trip.

use std::time::Duration;

use tokio::time::{Interval, MissedTickBehavior};
use tokio_tungstenite::tungstenite::Message;

use crate::common::time::{SteadyClock, Time};

/// Well inside the 60 s after which proxies drop an idle connection.
const INTERVAL: Duration = Duration::from_secs(25);

/// A client that has sent nothing for this long, not even a pong, is gone.
pub const SILENCE_LIMIT: Duration = Duration::from_secs(40);

/// When to ping after the first time. All beats fall on whole seconds, because waking up costs
/// several times as much as a ping.
pub fn beats(clock: &SteadyClock) -> Interval {
    let first = clock.instant(Duration::from_secs((clock.now() + INTERVAL).as_secs()));
    let mut beats = tokio::time::interval_at(first, INTERVAL);
    beats.set_missed_tick_behavior(MissedTickBehavior::Skip);
    beats
}

#[derive(Debug)]
pub struct Heartbeat {
    heard_at: Time,
    /// The ping that is out, and what its pong must repeat.
    pinged: Option<(Time, [u8; 4])>,
    lag: Duration,
    /// If the other end is a node: the round trip from there to its visitor.
    lag_beyond: Duration,
}

impl Heartbeat {
    pub fn new(now: Time) -> Heartbeat {
        Heartbeat { heard_at: now, pinged: None, lag: Duration::ZERO, lag_beyond: Duration::ZERO }
    }

    /// The next ping, or `None` if the client has been silent too long.
    pub fn ping(&mut self, now: Time) -> Option<Message> {
        let payload: [u8; 4] = rand::random();
        self.pinged = Some((now, payload));
        (!self.is_silent(now)).then(|| Message::Ping(payload.to_vec().into()))
    }

    pub fn is_silent(&self, now: Time) -> bool {
        now >= self.heard_at + SILENCE_LIMIT
    }

    /// Measures the round trip, if this is the pong that was awaited.
    pub fn note_pong(&mut self, message: &Message, clock: &SteadyClock) {
        if let Message::Pong(echo) = message
            && let Some((sent_at, _)) = self.pinged.take_if(|(_, payload)| payload[..] == echo[..])
        {
            self.lag = clock.now() - sent_at;
        }
    }

    /// The time for which the server did not read is no silence of the client's.
    pub fn listen_again(&mut self, now: Time) {
        self.heard_at = now;
    }

    pub fn lag(&self) -> Duration {
        self.lag + self.lag_beyond
    }

    pub fn set_lag_beyond(&mut self, lag: Duration) {
        self.lag_beyond = lag;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_that_was_held_for_long_does_not_make_its_client_silent() {
        let mut heartbeat = Heartbeat::new(Time::ZERO);
        assert!(heartbeat.ping(SILENCE_LIMIT).is_none());
        heartbeat.listen_again(SILENCE_LIMIT);
        assert!(heartbeat.ping(SILENCE_LIMIT).is_some());
    }
}
