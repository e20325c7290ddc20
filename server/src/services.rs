//! What every connection and room of one server shares.

use std::sync::Arc;

use cupmachine_protocol::Refusal;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::archive::Archive;
use crate::budget::Budgets;
use crate::cluster::Cluster;
use crate::directory::Directory;
use crate::front_pages::FrontPages;
use crate::join_codes::JoinCodes;
use crate::journal::Journal;
use crate::metrics::Metrics;
use crate::pool::Pool;
use crate::store::{Store, StoreError, StoreResult, Write};
use crate::throttle::Throttles;
use crate::time::SteadyClock;
use crate::{Config, wire};

#[derive(Debug)]
pub struct Services {
    pub config: Config,
    pub store: Arc<dyn Store>,
    /// On PostgreSQL, where there may be other nodes.
    pub cluster: Option<Arc<Cluster>>,
    pub journal: Journal,
    pub pool: Pool,
    pub directory: Directory,
    pub front_pages: FrontPages,
    pub archive: Archive,
    /// A permit for each byte of a machine file on its way in.
    pub upload_space: Arc<Semaphore>,
    pub join_codes: JoinCodes,
    pub budgets: Arc<Budgets>,
    pub clock: SteadyClock,
    pub throttles: Throttles,
    pub metrics: Arc<Metrics>,
    /// Cancelled when the server is told to stop, and `stopping` when it does.
    pub draining: CancellationToken,
    pub stopping: CancellationToken,
    pub tasks: TaskTracker,
}

impl Services {
    /// Reads the store, off the async threads.
    pub async fn read<T: Send + 'static>(
        &self,
        read: impl FnOnce(&dyn Store) -> StoreResult<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let store = self.store.clone();
        let finished = self.tasks.spawn_blocking(move || read(&*store)).await;
        finished
            .unwrap_or_else(|panic| Err(StoreError::Failed(panic.to_string())))
            .map_err(wire::storage_failed)
    }

    /// The text of `/metrics`.
    pub fn metrics_text(&self) -> String {
        let (rooms, tables) = self.directory.totals();
        self.metrics.rooms.set(rooms as i64);
        self.metrics.tables.set(tables as i64);
        self.metrics.waiting_jobs.set(self.pool.waiting() as i64);
        self.metrics.text()
    }

    /// Commits one write that belongs to no room.
    pub async fn write(&self, write: Write) -> Result<(), Refusal> {
        self.journal.commit(vec![write]).await.map(drop).map_err(wire::storage_failed)
    }
}
