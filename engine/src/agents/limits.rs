use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// Ceilings on one decision. They hold whatever the agent's spec asks for.
#[derive(Clone, Debug)]
pub struct Limits {
    /// The longest that a decision may take.
    pub time: Option<Duration>,
    /// The most that the agent may hold in tables and trees.
    pub memory_bytes: usize,
    /// Ends a search early, from another thread.
    pub cancel: Cancel,
    /// The most threads for `solve`, and for `best` when only time bounds it.
    pub threads: usize,
    /// Where a search shows how far it has come.
    pub progress: Option<Progress>,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            time: None,
            memory_bytes: 1 << 30,
            cancel: Cancel::default(),
            threads: 1,
            progress: None,
        }
    }
}

/// A flag that asks work to stop. Its clones share it.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    flag: Arc<AtomicBool>,
    deadline: Option<Instant>,
}

impl Cancel {
    /// Raises the flag, for good.
    pub fn cancel(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    /// Whether it has been raised.
    pub fn is_cancelled(&self) -> bool {
        self.flag.load(Ordering::Relaxed) || self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    /// A clone that alone also counts as raised after `time`. A search that ends sooner is not
    /// changed by it, as it may be by [`Limits::time`].
    pub fn or_after(&self, time: Duration) -> Cancel {
        Cancel { flag: self.flag.clone(), deadline: Instant::now().checked_add(time) }
    }
}

/// How far a search has come, to be read from another thread. Its clones share it.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<(AtomicU64, Mutex<String>)>);

impl Progress {
    /// About how many positions have been visited.
    pub fn nodes(&self) -> u64 {
        self.0.0.load(Ordering::Relaxed)
    }

    /// What the search is doing or has found, in a few words. It may be empty.
    pub fn stage(&self) -> String {
        self.0.1.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(crate) fn add_nodes(&self, nodes: u64) {
        self.0.0.fetch_add(nodes, Ordering::Relaxed);
    }

    pub(crate) fn set_stage(&self, stage: String) {
        *self.0.1.lock().unwrap_or_else(PoisonError::into_inner) = stage;
    }
}
