//! How long this node may believe that its rooms are its own.

use std::sync::Arc;
use std::time::Instant;

use parking_lot::RwLock;
use tokio_util::sync::CancellationToken;

use crate::store::{Lease, NodeId};

/// The time from a node's joining until its lease lapses. Once over, it never goes on again.
#[derive(Debug)]
pub struct Term {
    pub node: NodeId,
    /// Cancelled when the term is over or the node is stopping.
    pub closing: CancellationToken,
    /// Always before the moment from which the database would give its rooms to another.
    good_until: RwLock<Instant>,
}

/// A room's lease, and the term that it is good for.
#[derive(Debug)]
pub struct RoomLease {
    pub lease: Lease,
    pub term: Arc<Term>,
}

impl Term {
    pub fn new(node: NodeId, good_until: Instant, stopping: &CancellationToken) -> Term {
        Term { node, closing: stopping.child_token(), good_until: RwLock::new(good_until) }
    }

    /// Reads the clock, because a node that has just been woken has not yet been told.
    pub fn is_good(&self) -> bool {
        let good_until = self.good_until.read();
        Instant::now() < *good_until
    }

    pub fn good_until(&self) -> Instant {
        *self.good_until.read()
    }

    /// False if it is too late for that.
    pub fn extend(&self, until: Instant) -> bool {
        let mut good_until = self.good_until.write();
        let is_good = Instant::now() < *good_until;
        if is_good {
            *good_until = until;
        }
        is_good
    }

    pub fn end(&self) {
        self.extend(Instant::now());
        self.closing.cancel();
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_renewal_that_comes_late_revives_nothing() {
        let (stopping, later) =
            (CancellationToken::new(), Instant::now() + Duration::from_secs(999));
        let lapsed = Term::new(1, Instant::now(), &stopping);
        assert!(!lapsed.is_good() && !lapsed.extend(later) && !lapsed.is_good());

        let running = Term::new(2, later, &stopping);
        stopping.cancel();
        assert!(running.closing.is_cancelled() && running.is_good() && running.extend(later));
        running.end();
        assert!(!running.is_good() && !running.extend(later));
    }
}
