//! Work that is too slow for a room's task, and what comes back from it.

use std::fmt;
use std::time::Duration;

use cupmachine_engine::agents::{AgentSpec, Cancel, Decision};
use cupmachine_engine::{AnyPosition, Random};

use super::context::Context;
use super::parts::coach::Advised;
use super::parts::teaching::TeachingResult;
use crate::common::TableId;

/// Work for the thinking pool. It cannot see the room.
pub struct Job {
    cancel: Cancel,
    work: Box<dyn FnOnce() -> Option<JobResult> + Send>,
}

/// What a job has worked out, by the part that asked.
#[derive(Debug)]
pub enum JobResult {
    AgentMoved(TableId, Decision),
    Teaching(TeachingResult),
    Advised(Box<Advised>),
}

/// A result on its way back to the room.
#[derive(Debug)]
pub struct JobDone {
    cancel: Cancel,
    result: Option<JobResult>,
}

/// Cancels its jobs when dropped, so that work never outlives what it was for.
#[derive(Debug, Default)]
pub struct JobGuard(Cancel);

impl Job {
    pub fn cancel(&self) -> Cancel {
        self.cancel.clone()
    }

    pub fn run(self) -> JobDone {
        JobDone { cancel: self.cancel, result: (self.work)() }
    }
}

impl fmt::Debug for Job {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Job").field("cancel", &self.cancel).finish_non_exhaustive()
    }
}

impl JobDone {
    /// `None` if the job was cancelled, even after it had finished.
    pub fn result(self) -> Option<JobResult> {
        self.result.filter(|_| !self.cancel.is_cancelled())
    }
}

impl JobGuard {
    /// For work that watches this flag itself, and so can stop part of the way.
    pub fn of(cancel: &Cancel) -> JobGuard {
        JobGuard(cancel.clone())
    }

    pub fn job(&self, work: impl FnOnce() -> JobResult + Send + 'static) -> Job {
        Job { cancel: self.0.clone(), work: Box::new(|| Some(work())) }
    }
}

impl Drop for JobGuard {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// Has an agent choose a move. Its `time` runs from when it gets a thread, so a busy pool cannot make it late.
pub fn ask_agent(
    cx: &mut Context,
    agent: Option<AgentSpec>,
    position: AnyPosition,
    time: Option<Duration>,
    result: impl FnOnce(Decision) -> JobResult + Send + 'static,
) -> JobGuard {
    let (game, mut limits) = (cx.game.clone(), cx.thinking_limits());
    limits.time = limits.time.into_iter().chain(time).min();
    let (guard, mut random) =
        (JobGuard::of(&limits.cancel), Random::seeded(cx.out.random.next_seed()));
    let decide = move || {
        // A stored agent that today's limits refuse must still let its game end.
        let built = agent.and_then(|agent| agent.build(&game, limits.clone()).ok());
        let mut built = built.or_else(|| AgentSpec::stand_in().build(&game, limits).ok())?;
        built.decide(&position, &mut random).map(result)
    };
    cx.out.start(Job { cancel: guard.0.clone(), work: Box::new(decide) });
    guard
}
