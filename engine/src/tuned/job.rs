use std::time::Duration;

use crate::Move;
use crate::agents::Limits;
use crate::search::{Budget, FULL_DEPTH, Meter, Scope};

/// About the most that one thread of any engine visits.
const NODES_A_MICROSECOND: u128 = 30;

/// What an engine is asked to do, and with what means.
#[derive(Debug)]
pub(crate) struct Job<'a> {
    /// The legal moves. Among equals the first is chosen.
    pub moves: Vec<Move>,
    pub scope: Scope,
    pub budget: Budget,
    pub limits: &'a Limits,
    pub threads: usize,
}

impl<'a> Job<'a> {
    /// A decision. Threads race, so only one that the clock ends, and no seed could repeat, gets them.
    pub fn to_play(moves: Vec<Move>, scope: Scope, budget: Budget, limits: &'a Limits) -> Job<'a> {
        let is_timed = budget.nodes.is_none() && budget.time.or(limits.time).is_some();
        Job {
            moves,
            scope,
            budget,
            limits,
            threads: if is_timed { limits.threads.max(1) } else { 1 },
        }
    }

    /// A proof of all the best moves. Threads change only its count of nodes.
    pub fn to_solve(moves: Vec<Move>, limits: &'a Limits) -> Job<'a> {
        let (scope, budget) = (Scope::Ties, Budget::default());
        Job { moves, scope, budget, limits, threads: limits.threads.max(1) }
    }

    /// Starts the clock.
    pub fn meter(&self) -> Meter {
        Meter::start(self.budget, self.limits)
    }

    pub fn depth(&self) -> u32 {
        self.budget.depth.unwrap_or(FULL_DEPTH)
    }

    /// What all its tables may hold. A quarter is left for the allocator and the program.
    pub fn memory_bytes(&self) -> usize {
        self.limits.memory_bytes / 4 * 3
    }

    /// Roughly the most nodes that it has room for, so that a short search takes a small table.
    pub fn most_nodes(&self) -> u64 {
        let time = self.budget.time.into_iter().chain(self.limits.time).min();
        let in_time = time.unwrap_or(Duration::MAX).as_micros() * NODES_A_MICROSECOND;
        let nodes = u128::from(self.budget.nodes.unwrap_or(u64::MAX));
        nodes.min(in_time.saturating_mul(self.threads as u128)) as u64
    }
}
