//! The one writer. It commits whatever all rooms have queued in one transaction.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{io, thread};

use tokio::sync::{mpsc, oneshot};

use crate::store::{Committed, Store, StoreError, StoreResult, Write};

const MOST_BATCHES_IN_A_COMMIT: usize = 4096;

#[derive(Debug)]
struct Entry {
    writes: Vec<Write>,
    done: oneshot::Sender<StoreResult<Committed>>,
}

/// The queue is bounded by its users: each room and connection has one batch in it at most.
#[derive(Debug)]
pub struct Journal {
    queue: mpsc::UnboundedSender<Entry>,
    failing: Arc<AtomicBool>,
}

impl Journal {
    /// The thread ends once the journal is dropped and its queue is empty.
    pub fn start(store: Arc<dyn Store>) -> io::Result<(Journal, thread::JoinHandle<()>)> {
        let (queue, mut entries) = mpsc::unbounded_channel();
        let failing = Arc::<AtomicBool>::default();
        let journal = Journal { queue, failing: failing.clone() };
        let writer = thread::Builder::new().name("journal".into()).spawn(move || {
            let mut group = Vec::new();
            while entries.blocking_recv_many(&mut group, MOST_BATCHES_IN_A_COMMIT) > 0 {
                commit_group(&*store, std::mem::take(&mut group), &failing);
            }
        })?;
        Ok((journal, writer))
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

    /// Whether the last commit failed.
    pub fn is_failing(&self) -> bool {
        self.failing.load(Ordering::Relaxed)
    }
}

fn commit_group(store: &dyn Store, group: Vec<Entry>, failing: &AtomicBool) {
    let batches: Vec<&[Write]> = group.iter().map(|entry| &entry.writes[..]).collect();
    let result = store.commit(&batches);
    failing.store(matches!(result, Err(StoreError::Failed(_))), Ordering::Relaxed);
    match result {
        Ok(committed) => {
            for (entry, committed) in group.into_iter().zip(committed) {
                let _ = entry.done.send(Ok(committed));
            }
        }
        // One batch's conflict must not fail those that happened to share its transaction.
        Err(StoreError::Conflict) if group.len() > 1 => {
            group.into_iter().for_each(|entry| commit_group(store, vec![entry], failing));
        }
        Err(error) => {
            for entry in group {
                let _ = entry.done.send(Err(error.clone()));
            }
        }
    }
}
