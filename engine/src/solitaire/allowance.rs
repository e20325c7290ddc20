use std::time::Instant;

use crate::agents::Limits;

/// Why work stopped before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unfinished {
    /// The time ran out, or the work was cancelled.
    #[error("the time ran out")]
    Time,
    /// The positions would not fit in the memory allowed.
    #[error("there are too many positions for the memory allowed")]
    Memory,
}

/// [`Limits`] whose clock has started.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance<'a> {
    limits: &'a Limits,
    started: Instant,
}

impl Allowance<'_> {
    pub fn new(limits: &Limits) -> Allowance<'_> {
        Allowance { limits, started: Instant::now() }
    }

    pub fn memory_bytes(self) -> usize {
        self.limits.memory_bytes
    }

    pub fn check_time(self) -> Result<(), Unfinished> {
        let late = self.limits.time.is_some_and(|time| self.started.elapsed() >= time);
        if late || self.limits.cancel.is_cancelled() { Err(Unfinished::Time) } else { Ok(()) }
    }

    pub fn check(self, held_bytes: usize) -> Result<(), Unfinished> {
        if held_bytes > self.memory_bytes() { Err(Unfinished::Memory) } else { self.check_time() }
    }
}
