//! What the rooms of one server share with each other and with its connections.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use tokio::sync::Notify;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::cluster::Cluster;
use crate::common::Refusal;
use crate::common::budget::Budgets;
use crate::common::metrics::Metrics;
use crate::common::time::SteadyClock;
use crate::config::Config;
use crate::runner::directory::Directory;
use crate::runner::memory::Memory;
use crate::runner::past_machines::PastMachines;
use crate::runner::pool::Pool;
use crate::store::blocking::off_thread;
use crate::store::journal::Journal;
use crate::store::{Store, StoreResult, Write, wire};

#[derive(Debug)]
pub struct Services {
    pub config: Config,
    pub port: u16,
    pub store: Arc<Store>,
    /// On PostgreSQL, where there may be other nodes.
    pub cluster: Option<Arc<Cluster>>,
    pub journal: Journal,
    pub pool: Pool,
    pub directory: Directory,
    pub memory: Memory,
    pub past_machines: PastMachines,
    /// Tells the idle games that someone is looking at their results.
    pub league_is_wanted: Notify,
    pub budgets: Arc<Budgets>,
    pub clock: Arc<SteadyClock>,
    pub metrics: Arc<Metrics>,
    /// Cancelled when the server is told to stop, and `stopping` when it does.
    pub draining: CancellationToken,
    pub stopping: CancellationToken,
    pub tasks: TaskTracker,
}

impl Services {
    /// The origin that a caller's links should have, if it is not simply the one that it called.
    pub fn public_url_for(&self, caller: IpAddr) -> Option<String> {
        let shared = self.config.shared_address.filter(|_| caller.is_loopback());
        let shared = shared.map(|ip| format!("http://{}", SocketAddr::new(ip, self.port)));
        self.config.public_url.clone().or(shared)
    }

    /// Reads the store, off the async threads.
    pub async fn read<T: Send + 'static>(
        &self,
        read: impl FnOnce(&Store) -> StoreResult<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let store = self.store.clone();
        off_thread(&self.tasks, move || read(&store)).await
    }

    /// The text of `/metrics`.
    pub fn metrics_text(&self) -> String {
        let (rooms, bytes) = self.memory.totals();
        self.metrics.rooms.set(rooms as i64);
        self.metrics.room_bytes.set(bytes as i64);
        self.metrics.tables.set(self.directory.tables() as i64);
        self.metrics.waiting_jobs.set(self.pool.waiting() as i64);
        self.metrics.text()
    }

    /// Commits one write that belongs to no room.
    pub async fn write(&self, write: Write) -> Result<(), Refusal> {
        self.journal.commit(vec![write]).await.map(drop).map_err(wire::storage_failed)
    }
}
