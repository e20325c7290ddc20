use std::iter::{from_fn, once};
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::Builder;
use std::time::{Duration, Instant};

use crate::agents::{Cancel, Limits, Progress};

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
#[derive(Clone, Debug)]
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
    /// Raised when the race that this thread runs in is decided.
    race_over: Option<Cancel>,
    progress: Option<Progress>,
    nodes_shown: u64,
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
            race_over: None,
            progress: limits.progress.clone(),
            nodes_shown: 0,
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
        if let Some(progress) = &self.progress {
            progress.add_nodes(self.nodes - std::mem::replace(&mut self.nodes_shown, self.nodes));
        }
        if self.nodes >= self.most_nodes
            || self.race_over.as_ref().is_some_and(Cancel::is_cancelled)
            || self.cancel.is_cancelled()
            || self.started.elapsed() >= self.time
        {
            return Err(Stopped);
        }
        self.next_check = self.most_nodes.min(self.nodes + NODES_BETWEEN_CHECKS);
        Ok(())
    }

    /// Says what the search is doing, if anyone is watching.
    pub fn announce(&self, stage: impl FnOnce() -> String) {
        if let Some(progress) = &self.progress {
            progress.set_stage(stage());
        }
    }

    /// Runs `work` on several threads, numbered from 0, each with a meter that is added to this one.
    ///
    /// All are stopped when one has an answer, or when thread 0, the caller's own, gives up.
    /// If the system refuses a thread, the race goes on without it.
    pub fn race<T: Send>(
        &mut self,
        threads: usize,
        work: impl Fn(usize, &mut Meter) -> Result<T, Stopped> + Sync,
    ) -> Result<T, Stopped> {
        let answers = self.on_threads(threads, |thread, meter| {
            let answer = work(thread, meter);
            if let Some(race) = meter.race_over.as_ref().filter(|_| thread == 0 || answer.is_ok()) {
                race.cancel();
            }
            answer
        });
        answers.into_iter().find_map(Result::ok).ok_or(Stopped)
    }

    /// Does tasks numbered from 0, each on the first thread that is free.
    pub fn share(
        &mut self,
        threads: usize,
        tasks: usize,
        work: impl Fn(usize, &mut Meter) -> Result<(), Stopped> + Sync,
    ) -> Result<(), Stopped> {
        let next = AtomicUsize::new(0);
        let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|task| *task < tasks);
        let run = |_, meter: &mut Meter| from_fn(take).try_for_each(|task| work(task, meter));
        self.on_threads(threads.min(tasks), run).into_iter().collect()
    }

    fn on_threads<T: Send>(
        &mut self,
        threads: usize,
        work: impl Fn(usize, &mut Meter) -> T + Sync,
    ) -> Vec<T> {
        if threads <= 1 {
            return vec![work(0, self)];
        }
        let over = Cancel::default();
        let run = |thread: usize| {
            let mut meter = self.for_runner(&over);
            (work(thread, &mut meter), meter)
        };
        let (answers, meters): (Vec<T>, Vec<Meter>) = std::thread::scope(|scope| {
            let spawn = |thread| Builder::new().spawn_scoped(scope, move || run(thread)).ok();
            let helpers: Vec<_> = (1..threads).filter_map(spawn).collect();
            let joined = helpers.into_iter().map(|helper| helper.join());
            once(run(0))
                .chain(joined.map(|run| run.unwrap_or_else(|why| resume_unwind(why))))
                .unzip()
        });
        meters.iter().for_each(|meter| self.absorb(meter));
        answers
    }

    fn for_runner(&self, race_over: &Cancel) -> Meter {
        Meter {
            nodes: 0,
            cutoffs: 0,
            estimates: 0,
            most_nodes: self.most_nodes.saturating_sub(self.nodes),
            next_check: 0,
            race_over: Some(race_over.clone()),
            nodes_shown: 0,
            ..self.clone()
        }
    }

    fn absorb(&mut self, runner: &Meter) {
        self.nodes += runner.nodes;
        self.nodes_shown += runner.nodes_shown;
        self.cutoffs += runner.cutoffs;
        self.estimates += runner.estimates;
        self.deepest = self.deepest.max(runner.deepest);
    }

    /// Whether a chore that cannot be interrupted, such as growing a table, still fits.
    pub fn has_time_to_spare(&self) -> bool {
        self.started.elapsed() < self.time / 2
    }
}
