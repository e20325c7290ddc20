//! The one writer. It commits whatever all rooms have queued in one transaction.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use std::{io, thread};

use tokio::sync::oneshot;

use crate::common::metrics::Metrics;
use crate::store::{Committed, Store, StoreError, StoreResult, Write};

const MOST_BATCHES_IN_A_COMMIT: usize = 4096;
const GATHERING_FOR_A_TABLE: Duration = Duration::from_micros(200);
const LONGEST_GATHERING: Duration = Duration::from_millis(2);

/// A failing disk is tried this often, so that `/healthz` heals even if nobody is playing.
const PROBE_INTERVAL: Duration = Duration::from_secs(1);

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
        Ok((
            journal,
            thread::Builder::new().name("journal".into()).spawn(move || writer.run(&entries))?,
        ))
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
        loop {
            let limit =
                if self.failing.load(Ordering::Relaxed) { PROBE_INTERVAL } else { Duration::MAX };
            match entries.recv_timeout(limit) {
                Ok(first) => {
                    thread::sleep(next_departure.saturating_duration_since(Instant::now()));
                    let queued = [first].into_iter().chain(entries.try_iter());
                    let group: Vec<Entry> = queued.take(MOST_BATCHES_IN_A_COMMIT).collect();
                    next_departure = Instant::now() + gathering_time(&group);
                    self.commit_group(group);
                }
                Err(mpsc::RecvTimeoutError::Timeout) => drop(self.commit(Vec::new())),
                Err(mpsc::RecvTimeoutError::Disconnected) => return,
            }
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
            // One batch's conflict or lost lease must not fail those that happened to share its transaction.
            Err(StoreError::Conflict | StoreError::LeaseLost) if group.len() > 1 => {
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
        let result = self.store.commit(&batches);
        self.metrics.commit_seconds.observe(started.elapsed().as_secs_f64());
        match result {
            Err(StoreError::Failed(_)) => {
                self.metrics.commit_failures.inc();
                self.failing.store(true, Ordering::Relaxed);
            }
            Ok(_) if was_failing => {
                self.failing.store(false, Ordering::Relaxed);
                tracing::info!("the store works again");
            }
            _ => {}
        }
        result
    }
}

/// A writer that has panicked may be in the middle of a transaction, so it does not go on.
/// `/healthz` must then say that nothing can be saved.
impl Drop for Writer {
    fn drop(&mut self) {
        self.failing.store(true, Ordering::Relaxed);
    }
}

/// How long after a commit starts the next may. A commit costs as much CPU as a dozen moves, so when
/// many tables are moving it pays to gather more of them. One or two tables never wait.
fn gathering_time(group: &[Entry]) -> Duration {
    let writes = group.iter().flat_map(|entry| &entry.writes);
    let tables = writes.filter(|write| matches!(write, Write::SaveTable { .. })).count() as u32;
    (GATHERING_FOR_A_TABLE * tables.saturating_sub(2)).min(LONGEST_GATHERING)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_writer_that_dies_shows_as_a_failing_store() {
        let (store, failing) = (Arc::new(Store::in_memory("dying")), Arc::<AtomicBool>::default());
        let writer = Writer { store, metrics: Arc::default(), failing: failing.clone() };
        let dying = thread::spawn(move || {
            writer.commit(Vec::new()).unwrap();
            panic!("a fault in the store");
        });
        assert!(dying.join().is_err() && failing.load(Ordering::Relaxed));
    }
}
