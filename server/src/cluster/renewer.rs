//! Keeping the node's lease, on a thread that no load on the rooms can hold up.

use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Instant;

use tokio_util::sync::CancellationToken;

use super::{Cluster, Term};
use crate::store::{Membership, StoreError, StoreResult};

#[derive(Debug)]
pub struct LeaseRenewer {
    stop: mpsc::Sender<()>,
    thread: thread::JoinHandle<()>,
}

struct Renewals {
    cluster: Arc<Cluster>,
    membership: Membership,
    stopping: CancellationToken,
}

impl LeaseRenewer {
    /// Joins as the node at `address`. It blocks.
    pub fn start(
        cluster: Arc<Cluster>,
        address: String,
        stopping: CancellationToken,
    ) -> StoreResult<LeaseRenewer> {
        tracing::info!(address, "joining as a node");
        let membership = cluster.store.membership(address, cluster.lease);
        let mut renewals = Renewals { cluster, membership, stopping };
        let term = renewals.join()?;
        let (stop, stopped) = mpsc::channel();
        let thread = thread::Builder::new().name("lease".into());
        let thread = thread.spawn(move || renewals.run(term, &stopped));
        Ok(LeaseRenewer {
            stop,
            thread: thread.map_err(|cause| StoreError::Failed(cause.to_string()))?,
        })
    }

    /// Gives up whatever the node still holds. It blocks.
    pub fn leave(self) {
        drop(self.stop);
        let _ = self.thread.join();
    }
}

impl Renewals {
    fn run(mut self, first: Arc<Term>, stopped: &mpsc::Receiver<()>) {
        let (mut term, beat) = (Some(first), self.cluster.beat());
        while stopped.recv_timeout(beat) == Err(mpsc::RecvTimeoutError::Timeout) {
            if let Some(running) = &term
                // A second attempt mends a connection that was merely cut.
                && let Err(cause) = self.renew(running).or_else(|_| self.renew(running))
            {
                tracing::error!(%cause, "the lease is lost, and this node's rooms with it");
                running.end();
                self.cluster.store.suspend();
                self.cluster.metrics.lease_held.set(0);
                term = None;
            }
            if term.is_none() && !self.stopping.is_cancelled() {
                term = self.rejoin();
            }
        }
        if let Err(cause) = self.membership.leave(Instant::now() + 2 * beat) {
            tracing::warn!(%cause, "this node could not sign off, so its lease must expire");
        }
    }

    fn join(&mut self) -> StoreResult<Arc<Term>> {
        let (node, good_until) = (rand::random_range(1..1 << 63), self.good_until());
        self.membership.join(node, good_until)?;
        let term = Arc::new(Term::new(node, good_until, &self.stopping));
        self.cluster.store.resume();
        *self.cluster.term.lock() = Some(term.clone());
        self.cluster.metrics.lease_held.set(1);
        Ok(term)
    }

    fn rejoin(&mut self) -> Option<Arc<Term>> {
        let joined = self.membership.leave(self.good_until()).and_then(|()| self.join());
        match &joined {
            Ok(_) => tracing::info!("this node has joined again"),
            Err(cause) => {
                self.cluster.metrics.lease_failures.inc();
                tracing::debug!(%cause, "this node cannot join again yet");
            }
        }
        joined.ok()
    }

    fn renew(&mut self, term: &Term) -> StoreResult<()> {
        let good_until = self.good_until();
        let renewed = match self.membership.renew(term.node, term.good_until()) {
            Ok(true) if term.extend(good_until) => return Ok(()),
            Ok(_) => Err(StoreError::Failed("it had expired".into())),
            Err(cause) => Err(cause),
        };
        self.cluster.metrics.lease_failures.inc();
        renewed
    }

    /// Counted from before the asking, and a tenth short, in case the two clocks run unequally.
    fn good_until(&self) -> Instant {
        Instant::now() + self.cluster.lease * 9 / 10
    }
}
