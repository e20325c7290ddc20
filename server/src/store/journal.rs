//! The one writer. It commits whatever all rooms have queued in one transaction.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use std::{io, thread};

use tokio::sync::oneshot;

use crate::common::metrics::Metrics;
use crate::store::{Committed, Store, StoreError, StoreResult, Write};

const MOST_BATCHES_IN_A_COMMIT: usize = 4096;
const GATHERING_FOR_A_TABLE: Duration = Duration::from_micros(200);
const LONGEST_GATHERING: Duration = Duration::from_millis(4);

/// An idle store is looked at this often, so that `/healthz` fails and heals even if nobody is playing.
const PROBE_INTERVAL: Duration = Duration::from_secs(1);

/// With nothing known to be out of use, the cleanup still looks for what a dead node has left.
const CLEANUP_INTERVAL: Duration = Duration::from_secs(60);
const LEAST_PAUSE_IN_A_CLEANUP: Duration = Duration::from_millis(5);

#[derive(Debug)]
struct Entry {
    writes: Vec<Write>,
    done: oneshot::Sender<StoreResult<Committed>>,
}

/// The queue is bounded by its users: each room and connection has one batch in it at most.
#[derive(Debug)]
pub struct Journal {
    queue: mpsc::Sender<Entry>,
    failing: Arc<AtomicBool>,
}

struct Writer {
    store: Arc<Store>,
    metrics: Arc<Metrics>,
    failing: Arc<AtomicBool>,
}

impl Journal {
    /// The thread ends once the journal is dropped and its queue is empty.
    pub fn start(
        store: Arc<Store>,
        metrics: Arc<Metrics>,
    ) -> io::Result<(Journal, thread::JoinHandle<()>)> {
        let (queue, entries) = mpsc::channel();
        let writer = Writer { store, metrics, failing: Arc::default() };
        let journal = Journal { queue, failing: writer.failing.clone() };
        let write = move || {
            while catch_unwind(AssertUnwindSafe(|| writer.run(&entries))).is_err() {
                writer.note_failure(&StoreError::Panicked);
            }
        };
        Ok((journal, thread::Builder::new().name("journal".into()).spawn(write)?))
    }

    /// Queues the writes at once. The future tells when they are on disk.
    pub fn commit(
        &self,
        writes: Vec<Write>,
    ) -> impl Future<Output = StoreResult<Committed>> + use<> {
        let (done, result) = oneshot::channel();
        // If the writer is gone the entry is dropped, and the future reports that.
        let _ = self.queue.send(Entry { writes, done });
        async {
            result
                .await
                .unwrap_or_else(|_| Err(StoreError::Failed("the writer has stopped".into())))
        }
    }

    /// Whether a commit has failed, and none has reached the disk since.
    pub fn is_failing(&self) -> bool {
        self.failing.load(Ordering::Relaxed)
    }
}

impl Writer {
    fn run(&self, entries: &mpsc::Receiver<Entry>) {
        let mut next_departure = Instant::now();
        let mut next_cleanup = Instant::now() + PROBE_INTERVAL;
        loop {
            let until_cleanup = next_cleanup.saturating_duration_since(Instant::now());
            match entries.recv_timeout(until_cleanup.min(PROBE_INTERVAL)) {
                Ok(first) => {
                    thread::sleep(next_departure.saturating_duration_since(Instant::now()));
                    let queued = [first].into_iter().chain(entries.try_iter());
                    let group: Vec<Entry> = queued.take(MOST_BATCHES_IN_A_COMMIT).collect();
                    next_departure = Instant::now() + gathering_time(&group);
                    if group.iter().flat_map(|entry| &entry.writes).any(Write::affects_cleanup) {
                        next_cleanup = next_cleanup.min(Instant::now() + LEAST_PAUSE_IN_A_CLEANUP);
                    }
                    self.commit_group(group);
                }
                Err(mpsc::RecvTimeoutError::Timeout) => self.probe(),
                Err(mpsc::RecvTimeoutError::Disconnected) => return,
            }
            // Only now, so that neither the rooms nor `/healthz` wait for it to learn of the failure.
            if self.failing.load(Ordering::Relaxed) {
                self.store.salvage();
            }
            if Instant::now() >= next_cleanup {
                let pause = self.clean_up();
                next_cleanup = Instant::now() + pause;
            }
        }
    }

    /// Gives the pause until the next step, which leaves the rooms at least half of the time.
    fn clean_up(&self) -> Duration {
        let started = Instant::now();
        match self.store.clean_up() {
            Ok(true) => {
                self.metrics.cleanup_steps.inc();
                started.elapsed().max(LEAST_PAUSE_IN_A_CLEANUP)
            }
            Ok(false) => CLEANUP_INTERVAL,
            Err(error) => {
                tracing::warn!(%error, "rows that are out of use could not be deleted yet");
                CLEANUP_INTERVAL
            }
        }
    }

    fn probe(&self) {
        if self.failing.load(Ordering::Relaxed) {
            drop(self.commit(Vec::new()));
        } else if let Err(error) = self.store.check_files() {
            self.note_failure(&error);
        }
    }

    fn commit_group(&self, group: Vec<Entry>) {
        let batches: Vec<&[Write]> = group.iter().map(|entry| &entry.writes[..]).collect();
        match self.commit(batches) {
            Ok(committed) => {
                for (entry, committed) in group.into_iter().zip(committed) {
                    let _ = entry.done.send(Ok(committed));
                }
            }
            // One batch's own fault must not fail those that happened to share its transaction.
            Err(StoreError::Conflict | StoreError::LeaseLost | StoreError::Panicked)
                if group.len() > 1 =>
            {
                group.into_iter().for_each(|entry| self.commit_group(vec![entry]))
            }
            Err(error) => {
                for entry in group {
                    let _ = entry.done.send(Err(error.clone()));
                }
            }
        }
    }

    fn commit(&self, mut batches: Vec<&[Write]>) -> StoreResult<Vec<Committed>> {
        let was_failing = self.failing.load(Ordering::Relaxed);
        if was_failing {
            // Writes that change nothing would succeed without touching the disk.
            batches.push(&[Write::Probe]);
        }
        let started = Instant::now();
        // A panic rolls its transaction back as it unwinds.
        let result = catch_unwind(AssertUnwindSafe(|| self.store.commit(&batches)))
            .unwrap_or(Err(StoreError::Panicked));
        self.metrics.commit_seconds.observe(started.elapsed().as_secs_f64());
        match &result {
            Err(error @ StoreError::Failed(_)) => self.note_failure(error),
            Ok(_) if was_failing => {
                self.failing.store(false, Ordering::Relaxed);
                tracing::info!("the store works again");
            }
            _ => {}
        }
        result
    }

    fn note_failure(&self, error: &StoreError) {
        self.metrics.commit_failures.inc();
        if !self.failing.swap(true, Ordering::Relaxed) {
            tracing::error!(%error, "nothing can be saved");
        }
    }
}

/// How long after a commit starts the next may. A commit costs as much CPU as a dozen moves, so when
/// many tables are moving it pays to gather more of them. One or two tables never wait.
fn gathering_time(group: &[Entry]) -> Duration {
    let writes = group.iter().flat_map(|entry| &entry.writes);
    let moving = |write: &Write| match write {
        Write::LogMoves { moves, .. } => moves.tables,
        write => matches!(write, Write::SaveTable { .. }).into(),
    };
    let tables: u32 = writes.map(moving).sum();
    (GATHERING_FOR_A_TABLE * tables.saturating_sub(2)).min(LONGEST_GATHERING)
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::store::contract;

    #[tokio::test]
    async fn a_batch_that_panics_is_undone_and_fails_no_other() {
        let store = Arc::new(Store::in_memory("panicking"));
        survives_a_panic(store).await;
    }

    pub async fn survives_a_panic(store: Arc<Store>) {
        let (journal, _) = Journal::start(store.clone(), Arc::default()).unwrap();
        let add = |name| Write::AddRoom(contract::room(name, false));
        let batches = [vec![add("a")], vec![add("b"), Write::Panic], vec![add("c")]];
        let results = futures::future::join_all(batches.map(|batch| journal.commit(batch))).await;
        assert_eq!(results[1], Err(StoreError::Panicked));
        journal.commit(vec![add("d")]).await.unwrap();
        let rooms = tokio::task::spawn_blocking(move || store.all_rooms()).await.unwrap().unwrap();
        let rooms = rooms.into_iter().map(|room| room.definition.name);
        assert_eq!(rooms.collect::<String>(), "acd");
        assert!(!journal.is_failing());
    }
}
