use std::time::Duration;

use tokio::time::Instant;

/// A second's worth of requests may come at once.
const BURST: Duration = Duration::from_secs(1);

/// Slows a client that is over its rate, without dropping anything.
#[derive(Debug)]
pub struct Throttle {
    cost: Duration,
    paid_until: Instant,
}

impl Throttle {
    pub fn new(per_second: u32) -> Throttle {
        Throttle { cost: Duration::from_secs(1) / per_second.max(1), paid_until: Instant::now() }
    }

    pub async fn pay(&mut self) {
        let now = Instant::now();
        self.paid_until = self.paid_until.max(now) + self.cost;
        if self.paid_until > now + BURST {
            tokio::time::sleep_until(self.paid_until - BURST).await;
        }
    }
}
