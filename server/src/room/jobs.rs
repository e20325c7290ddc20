//! Work that is too slow for a room's task, and what comes back from it.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use cupmachine_engine::agents::{AgentSpec, Cancel, Decision, Limits};
use cupmachine_engine::machine::{Effort, Machine, Thought};
use cupmachine_engine::{AnyGame, AnyPosition, Playthrough, Random};

use super::context::Context;
use super::parts::coach::Advised;
use super::parts::teaching::TeachingResult;
use crate::common::TableId;
use crate::store::AnnotationRow;

/// The longest that a short job runs.
const SHORT: Duration = Duration::from_millis(50);

/// A machine looks half as far ahead for each such time that its move has waited for a thread.
const WAIT_TO_HALVE: Duration = Duration::from_millis(25);

/// How soon a job should run, most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    /// Someone is waiting, and it takes milliseconds.
    Short,
    /// Someone is waiting, and it may take seconds.
    Long,
    BackgroundShort,
    BackgroundLong,
}

/// A result, or the job to run in its place.
type Outcome = ControlFlow<Option<JobResult>, Job>;

/// Work for the thinking pool. It cannot see the room.
pub struct Job {
    priority: Priority,
    cancel: Cancel,
    work: Box<dyn FnOnce() -> Outcome + Send>,
}

/// What a job has worked out, by the part that asked.
#[derive(Debug)]
pub enum JobResult {
    AgentMoved(TableId, Answer),
    MachineMoved(TableId, Box<Thought>),
    Judged(TableId, Option<Box<AnnotationRow>>),
    Teaching(TeachingResult),
    Advised(Box<Advised>),
}

/// A result on its way back to the room.
#[derive(Debug)]
pub struct JobDone {
    cancel: Cancel,
    outcome: Outcome,
}

/// Cancels its jobs when dropped, so that work never outlives what it was for.
#[derive(Debug, Default)]
pub struct JobGuard(Cancel);

impl Priority {
    pub fn of(is_awaited: bool, is_long: bool) -> Priority {
        match (is_awaited, is_long) {
            (true, false) => Priority::Short,
            (true, true) => Priority::Long,
            (false, false) => Priority::BackgroundShort,
            (false, true) => Priority::BackgroundLong,
        }
    }
}

impl Job {
    pub fn priority(&self) -> Priority {
        self.priority
    }

    pub fn cancel(&self) -> Cancel {
        self.cancel.clone()
    }

    pub fn run(self) -> JobDone {
        JobDone { cancel: self.cancel, outcome: (self.work)() }
    }
}

impl fmt::Debug for Job {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Job").field("priority", &self.priority).finish_non_exhaustive()
    }
}

impl JobDone {
    /// No result if the job was cancelled, even after it had finished.
    pub fn outcome(self) -> Outcome {
        if self.cancel.is_cancelled() { ControlFlow::Break(None) } else { self.outcome }
    }
}

impl JobGuard {
    /// For work that watches this flag itself, and so can stop part of the way.
    pub fn of(cancel: &Cancel) -> JobGuard {
        JobGuard(cancel.clone())
    }

    pub fn flag(&self) -> Cancel {
        self.0.clone()
    }

    pub fn job(
        &self,
        priority: Priority,
        work: impl FnOnce() -> JobResult + Send + 'static,
    ) -> Job {
        Job {
            priority,
            cancel: self.0.clone(),
            work: Box::new(|| ControlFlow::Break(Some(work()))),
        }
    }
}

impl Drop for JobGuard {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// A position for an agent to move in.
#[derive(Debug)]
pub struct Question {
    pub agent: Option<AgentSpec>,
    pub position: AnyPosition,
    /// It runs from when the agent gets a thread, so a busy pool cannot make it late.
    pub time: Option<Duration>,
    pub is_awaited: bool,
    /// Whether the last answer at this table took long.
    pub is_long: bool,
    pub seed: u64,
}

#[derive(Debug)]
pub struct Answer {
    pub decision: Decision,
    pub took_long: bool,
}

struct Search<F> {
    game: AnyGame,
    question: Question,
    limits: Limits,
    result: F,
}

/// Has an agent choose a move. Nobody knows how long that takes, so it is tried as a short job first.
pub fn ask_agent(
    cx: &mut Context,
    question: Question,
    result: impl FnOnce(Answer) -> JobResult + Send + 'static,
) -> JobGuard {
    let (game, mut limits) = (cx.game.clone(), cx.thinking_limits());
    limits.time = limits.time.into_iter().chain(question.time).min();
    let guard = JobGuard::of(&limits.cancel);
    cx.out.start(Search { game, question, limits, result }.job());
    guard
}

impl<F: FnOnce(Answer) -> JobResult + Send + 'static> Search<F> {
    fn job(self) -> Job {
        let priority = Priority::of(self.question.is_awaited, self.question.is_long);
        Job { priority, cancel: self.limits.cancel.clone(), work: Box::new(|| self.run()) }
    }

    fn run(mut self) -> Outcome {
        let (started, mut limits) = (Instant::now(), self.limits.clone());
        if !self.question.is_long {
            limits.cancel = limits.cancel.or_after(SHORT);
        }
        let decision = self.decide(limits);
        let took_long = started.elapsed() >= SHORT;
        if took_long && !std::mem::replace(&mut self.question.is_long, true) {
            return ControlFlow::Continue(self.job());
        }
        ControlFlow::Break(decision.map(|decision| (self.result)(Answer { decision, took_long })))
    }

    fn decide(&self, limits: Limits) -> Option<Decision> {
        let build = |agent: &AgentSpec| agent.build(&self.game, limits.clone()).ok();
        // A stored agent that today's limits refuse must still let its game end.
        let agent = self.question.agent.as_ref().and_then(build);
        let mut agent = agent.or_else(|| build(&AgentSpec::stand_in()))?;
        agent.decide(&self.question.position, &mut Random::seeded(self.question.seed))
    }
}

/// Has a machine that thinks draw the next move of `played`. On a busy server a visitor gets a
/// weaker move rather than a late one, while games that nobody waits for lose only time.
pub fn ask_machine(
    cx: &mut Context,
    machine: &Arc<Machine>,
    played: &Playthrough,
    (is_awaited, seed): (bool, u64),
    result: impl FnOnce(Thought) -> JobResult + Send + 'static,
) -> JobGuard {
    let (machine, played) = (machine.clone(), played.clone());
    let (cancel, queued_at) = (Cancel::default(), Instant::now());
    let (guard, own) = (JobGuard::of(&cancel), cancel.clone());
    let work = move || {
        let waited = if is_awaited { queued_at.elapsed() } else { Duration::ZERO };
        let effort = Effort { cancel: own, ..effort_after(&machine, waited) };
        ControlFlow::Break(machine.think(&played, &effort, &mut Random::seeded(seed)).map(result))
    };
    let priority = Priority::of(is_awaited, false);
    cx.out.start(Job { priority, cancel, work: Box::new(work) });
    guard
}

fn effort_after(machine: &Machine, waited: Duration) -> Effort {
    let halvings = waited.div_duration_f32(WAIT_TO_HALVE) as u32;
    Effort::at_most(machine.look_ahead().checked_shr(halvings).unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longer_a_move_has_waited_the_less_the_machine_thinks() {
        let machine = Machine::new("kalah".parse().unwrap(), "thinker:look=4000".parse().unwrap());
        let positions = |ms| effort_after(&machine, Duration::from_millis(ms)).positions;
        assert_eq!([0, 24, 60, 400, 60_000].map(positions), [4000, 4000, 1000, 0, 0]);
    }
}
