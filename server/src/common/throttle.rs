//! Slowing a visitor who is over its rate, on however many connections, without dropping anything.

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;

use crate::common::VisitorId;

/// A second's worth of requests may come at once.
const BURST: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub struct Throttle {
    cost: Duration,
    paid_until: Mutex<Instant>,
}

impl Throttle {
    pub fn new(per_second: u32) -> Arc<Throttle> {
        Arc::new(Throttle {
            cost: Duration::from_secs(1) / per_second.max(1),
            paid_until: Mutex::new(Instant::now()),
        })
    }

    /// Charges one request, and says until when it must wait, if it must.
    pub fn charge(&self, now: Instant) -> Option<Instant> {
        let mut paid_until = self.paid_until.lock();
        *paid_until = now.max(*paid_until) + self.cost;
        (*paid_until > now + BURST).then(|| *paid_until - BURST)
    }
}

/// The throttle of each visitor who is connected.
#[derive(Debug, Default)]
pub struct Throttles(Mutex<HashMap<VisitorId, Weak<Throttle>>>);

impl Throttles {
    /// The visitor's throttle. If it has none, `own` becomes that.
    pub fn share(&self, visitor: VisitorId, own: &Arc<Throttle>) -> Arc<Throttle> {
        let mut throttles = self.0.lock();
        if throttles.len() == throttles.capacity() {
            throttles.retain(|_, throttle| throttle.strong_count() > 0);
        }
        let shared = throttles.entry(visitor).or_default();
        shared.upgrade().unwrap_or_else(|| {
            *shared = Arc::downgrade(own);
            own.clone()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_connections_of_one_visitor_share_its_rate() {
        let throttles = Throttles::default();
        let [first, second, stranger] =
            [1, 1, 2].map(|visitor| throttles.share(VisitorId(visitor), &Throttle::new(10)));
        let now = Instant::now();
        assert!((0..10).all(|_| first.charge(now).is_none()));
        assert_eq!(second.charge(now), Some(now + Duration::from_millis(100)));
        assert_eq!(stranger.charge(now), None);
    }
}
