//! This server as one of several nodes on a PostgreSQL database.

mod link;
mod metrics;
mod renewer;
mod term;

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

pub use link::{Introduction, Link};
pub use metrics::NodeMetrics;
pub use renewer::LeaseRenewer;
pub use term::{RoomLease, Term};

use crate::common::Refusal;
use crate::store::blocking::off_thread;
use crate::store::{NodeId, Peer, Postgres, StoreResult, wire};

/// A lease is renewed at least this many times before it would expire.
const BEATS_IN_A_LEASE: u32 = 5;
const SLOWEST_BEAT: Duration = Duration::from_secs(1);
const FIRST_PAUSE: Duration = Duration::from_millis(10);
const LONGEST_PAUSE: Duration = Duration::from_millis(400);
const PAUSE_BETWEEN_WARNINGS: Duration = Duration::from_secs(10);

#[derive(Debug)]
pub struct Cluster {
    pub metrics: NodeMetrics,
    store: Arc<Postgres>,
    secret: String,
    lease: Duration,
    /// The latest, which may be over.
    term: Mutex<Option<Arc<Term>>>,
    /// For each peer that something waits on, what is cancelled once it has left.
    watched: Mutex<HashMap<NodeId, CancellationToken>>,
    warned_at: Mutex<Option<Instant>>,
}

/// The time that a request may spend waiting for a dead node's rooms to pass to the living.
#[derive(Debug)]
pub struct Attempts {
    pub deadline: Instant,
    pause: Duration,
}

impl Cluster {
    pub fn new(
        store: Arc<Postgres>,
        lease: Duration,
        metrics: NodeMetrics,
    ) -> StoreResult<Cluster> {
        let (secret, (term, watched, warned_at)) = (store.shared_secret()?, Default::default());
        Ok(Cluster { metrics, store, secret, lease, term, watched, warned_at })
    }

    /// Fails while the node is out of touch with the database, and once it is stopping.
    pub fn term(&self) -> Result<Arc<Term>, Refusal> {
        let term = self.term.lock().clone();
        term.filter(|term| term.is_good() && !term.closing.is_cancelled())
            .ok_or_else(wire::no_database)
    }

    /// `None` if another node has the room.
    pub async fn claim(&self, room: &str) -> Result<Option<RoomLease>, Refusal> {
        let (term, room) = (self.term()?, room.to_owned());
        let node = term.node;
        let lease = self.ask(move |store| store.claim(&room, node)).await?;
        Ok(lease.map(|lease| RoomLease { lease, term }))
    }

    /// Calls the database, off the async threads.
    pub async fn ask<T: Send + 'static>(
        &self,
        ask: impl FnOnce(&Postgres) -> StoreResult<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let store = self.store.clone();
        off_thread(&TaskTracker::new(), move || ask(&store)).await
    }

    /// Cancelled within a beat of that node's leaving or being given up.
    pub fn departure_of(&self, node: NodeId) -> CancellationToken {
        self.watched.lock().entry(node).or_default().clone()
    }

    /// Counts every failure but logs few, as each visitor of that node's rooms tries again and again.
    pub fn report_unreachable(&self, peer: &Peer, cause: impl Display) {
        self.metrics.relay_failures.inc();
        let mut warned_at = self.warned_at.lock();
        if warned_at.is_none_or(|time| time.elapsed() >= PAUSE_BETWEEN_WARNINGS) {
            *warned_at = Some(Instant::now());
            let advice = "cannot reach a node; if it is up, check its --advertise and the firewall";
            tracing::warn!(%cause, address = peer.address, "{advice}");
        }
    }

    pub fn attempts(&self) -> Attempts {
        Attempts { deadline: Instant::now() + self.lease + 3 * self.beat(), pause: FIRST_PAUSE }
    }

    /// The nodes that are alive. It removes those whose leases have expired, which frees their rooms.
    pub async fn live_nodes(&self) -> Result<Vec<Peer>, Refusal> {
        // Noted first, so that a node which joins meanwhile is not missed and taken for gone.
        let watched: Vec<NodeId> = self.watched.lock().keys().copied().collect();
        let mut peers = self.ask(|store| store.peers()).await?;
        if peers.iter().any(|peer| peer.has_expired) {
            let removed;
            (removed, peers) =
                self.ask(|store| Ok((store.remove_expired()?, store.peers()?))).await?;
            if removed > 0 {
                tracing::warn!(nodes = removed, "leases have expired, and their rooms are free");
            }
        }
        for gone in watched.iter().filter(|node| peers.iter().all(|peer| peer.id != **node)) {
            self.watched.lock().remove(gone).inspect(|departure| departure.cancel());
        }
        self.metrics.nodes.set(peers.len() as i64);
        Ok(peers)
    }

    pub fn beat(&self) -> Duration {
        SLOWEST_BEAT.min(self.lease / BEATS_IN_A_LEASE)
    }
}

impl Attempts {
    /// Waits until the next attempt. False if there is no time for one.
    pub async fn another(&mut self) -> bool {
        tokio::time::sleep(self.pause.mul_f64(rand::random_range(0.5..1.0))).await;
        self.pause = LONGEST_PAUSE.min(2 * self.pause);
        Instant::now() < self.deadline
    }
}
