use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// Ceilings on one decision. They hold whatever the agent's spec asks for.
#[derive(Clone, Debug)]
pub struct Limits {
    /// The longest that a decision may take.
    pub time: Option<Duration>,
    /// The most that the agent may hold in tables and trees.
    pub memory_bytes: usize,
    /// Ends a search early, from another thread.
    pub cancel: Cancel,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { time: None, memory_bytes: 1 << 30, cancel: Cancel::default() }
    }
}

/// A flag that asks work to stop. Its clones share it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Raises the flag, for good.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether it has been raised.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
