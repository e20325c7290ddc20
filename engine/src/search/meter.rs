use std::time::{Duration, Instant};

use crate::agents::{Cancel, Limits};

/// Reading the clock costs as much as a few nodes, so it is read only this often.
const NODES_BETWEEN_CHECKS: u64 = 256;

/// How much searching an agent's spec asks for. The first bound that is reached ends the search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Budget {
    pub depth: Option<u32>,
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
}

/// The search ran out of time or nodes, or was cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stopped;

/// Counts the work of one decision and says when it must stop.
#[derive(Debug)]
pub(crate) struct Meter {
    pub nodes: u64,
    pub cutoffs: u64,
    /// How often a value rested on an estimate. While it stands still, values are exact.
    pub estimates: u64,
    /// The longest line followed.
    pub deepest: u32,
    started: Instant,
    time: Duration,
    most_nodes: u64,
    next_check: u64,
    cancel: Cancel,
}

impl Meter {
    pub fn start(budget: Budget, limits: &Limits) -> Meter {
        let mut meter = Meter {
            nodes: 0,
            cutoffs: 0,
            estimates: 0,
            deepest: 0,
            started: Instant::now(),
            time: Duration::MAX,
            most_nodes: u64::MAX,
            next_check: 0,
            cancel: limits.cancel.clone(),
        };
        meter.allow(budget, limits);
        meter
    }

    /// Sets new bounds. They count from the start of the decision.
    pub fn allow(&mut self, budget: Budget, limits: &Limits) {
        self.time = budget.time.into_iter().chain(limits.time).min().unwrap_or(Duration::MAX);
        self.most_nodes = budget.nodes.unwrap_or(u64::MAX);
        self.next_check = 0;
    }

    /// Counts a position `ply` moves from the root. Those next to the root are never refused, so
    /// that every search has a move to return.
    #[inline]
    pub fn visit(&mut self, ply: u32) -> Result<(), Stopped> {
        if self.nodes >= self.next_check && ply > 1 {
            self.check()?;
        }
        self.nodes += 1;
        self.deepest = self.deepest.max(ply);
        Ok(())
    }

    pub fn check(&mut self) -> Result<(), Stopped> {
        if self.nodes >= self.most_nodes
            || self.cancel.is_cancelled()
            || self.started.elapsed() >= self.time
        {
            return Err(Stopped);
        }
        self.next_check = self.most_nodes.min(self.nodes + NODES_BETWEEN_CHECKS);
        Ok(())
    }

    /// Whether a chore that cannot be interrupted, such as growing a table, still fits.
    pub fn has_time_to_spare(&self) -> bool {
        self.started.elapsed() < self.time / 2
    }
}
