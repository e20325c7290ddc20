//! The first move of several agents, on several boards and at several depths, side by side.

use std::fmt::Display;
use std::time::{Duration, Instant};

use crate::agents::{AgentSpec, Decision, Limits};
use crate::info::Module;
use crate::registry::{Registered, with_game};
use crate::search::Heuristic;
use crate::solve::{Solution, solve};
use crate::{AnyGame, Game, Random, SpecError};

/// A study in progress. It remembers what was too slow, so as not to try it on a larger board.
#[derive(Debug)]
pub struct Comparison {
    depths: Vec<Option<u32>>,
    limits: Limits,
    seed: u64,
    too_slow: Vec<(AnyGame, String)>,
    unsolved: Vec<AnyGame>,
}

/// Whatever can be asked for a first move. Its text tells it from the others.
pub trait Contender: Clone + Display {
    /// Why it gave no move.
    type Error;

    /// The same searching to `depth`, or to the end. `None` if its depth is not open.
    fn at_depth(&self, depth: Option<u32>) -> Option<Self>;

    /// Its decision at the start and how long that took, or `None` if it ran out of time.
    fn first_move(
        &self,
        game: &AnyGame,
        limits: &Limits,
        seed: u64,
    ) -> Result<Option<(Decision, Duration)>, Self::Error>;
}

impl Contender for AgentSpec {
    type Error = SpecError;

    fn at_depth(&self, depth: Option<u32>) -> Option<AgentSpec> {
        AgentSpec::at_depth(self, depth)
    }

    fn first_move(
        &self,
        game: &AnyGame,
        limits: &Limits,
        seed: u64,
    ) -> Result<Option<(Decision, Duration)>, SpecError> {
        // Told of the time limit, a search would hold some of it back. So it is cancelled instead.
        let alarm = limits.cancel.or_after(limits.time.unwrap_or(Duration::MAX));
        let mut agent =
            self.build(game, Limits { time: None, cancel: alarm.clone(), ..limits.clone() })?;
        let started = Instant::now();
        let decision = agent.decide(&game.start(), &mut Random::seeded(seed));
        let timed = decision.map(|decision| (decision, started.elapsed()));
        Ok(timed.filter(|_| !alarm.is_cancelled()))
    }
}

/// One agent on one board, at each depth that was worth trying.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Series<A = AgentSpec> {
    /// The board.
    pub game: AnyGame,
    /// The agent, without a depth of the study's.
    pub agent: A,
    /// What a full search finds, if the solver had time for it.
    pub solution: Option<Solution>,
    /// Shallowest first.
    pub trials: Vec<Trial>,
}

/// One decision.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trial {
    /// The depth that the study set. `None` for a full search, or an agent that takes no depth.
    pub depth: Option<u32>,
    /// The decision and its time on the wall clock, or `None` if it was too slow.
    pub finished: Option<(Decision, Duration)>,
}

impl Comparison {
    /// `None` among the depths is a full search. `limits` hold for each decision, and their
    /// `cancel` leaves out the trials that it cuts short.
    pub fn new(mut depths: Vec<Option<u32>>, limits: Limits, seed: u64) -> Comparison {
        depths.sort_by_key(|depth| depth.unwrap_or(u32::MAX));
        depths.dedup();
        Comparison { depths, limits, seed, too_slow: Vec::new(), unsolved: Vec::new() }
    }

    /// Tries each agent on one board. Give the boards from small to large.
    pub fn run(&mut self, game: &AnyGame, agents: &[AgentSpec]) -> Result<Vec<Series>, SpecError> {
        self.run_any(game, agents)
    }

    /// [`Comparison::run`] for contenders that need not be built in.
    pub fn run_any<A: Contender>(
        &mut self,
        game: &AnyGame,
        agents: &[A],
    ) -> Result<Vec<Series<A>>, A::Error> {
        // The trials come first, so that they are there if the solver is cancelled.
        let trials = agents.iter().map(|agent| self.trials(game, agent));
        let trials = trials.collect::<Result<Vec<_>, _>>()?;
        let hopeless = self.unsolved.iter().any(|smaller| contains(game, smaller));
        let solution = (!hopeless).then(|| solve(game, &game.start(), &self.limits).ok()).flatten();
        if solution.is_none() {
            self.unsolved.push(game.clone());
        }
        let series = |(agent, trials): (&A, _)| Series {
            game: game.clone(),
            agent: agent.clone(),
            solution: solution.clone(),
            trials,
        };
        Ok(agents.iter().zip(trials).map(series).collect())
    }

    fn trials<A: Contender>(&mut self, game: &AnyGame, agent: &A) -> Result<Vec<Trial>, A::Error> {
        let at_depth = |depth: &Option<u32>| Some((*depth, agent.at_depth(*depth)?));
        let plan: Option<Vec<_>> = self.depths.iter().map(at_depth).collect();
        let mut trials: Vec<Trial> = Vec::new();
        for (depth, spec) in plan.unwrap_or_else(|| vec![(None, agent.clone())]) {
            let finished = match trials.last().map(|shallower| &shallower.finished) {
                // It already saw the end of every line, so more depth would change nothing.
                Some(Some((decision, _))) if decision.exact && depth.is_some() => continue,
                Some(None) if depth.is_some() => continue,
                Some(None) => None,
                _ if self.limits.cancel.is_cancelled() => None,
                _ => self.attempt(game, &spec)?,
            };
            if self.limits.cancel.is_cancelled() {
                break;
            }
            trials.push(Trial { depth, finished });
        }
        Ok(trials)
    }

    fn attempt<A: Contender>(
        &mut self,
        game: &AnyGame,
        agent: &A,
    ) -> Result<Option<(Decision, Duration)>, A::Error> {
        let name = agent.to_string();
        if self.too_slow.iter().any(|(smaller, slow)| *slow == name && contains(game, smaller)) {
            return Ok(None);
        }
        let timed = agent.first_move(game, &self.limits, self.seed)?;
        if timed.is_none() {
            self.too_slow.push((game.clone(), name));
        }
        Ok(timed)
    }
}

impl<A> Series<A> {
    /// Whether a trial chose a move that a full search would, if both are known.
    pub fn has_best_move(&self, trial: &Trial) -> Option<bool> {
        Some(self.solution.as_ref()?.best.contains(trial.finished.as_ref()?.0.chosen))
    }

    /// Whether a trial gave the value of a full search, if both are known.
    pub fn has_true_value(&self, trial: &Trial) -> Option<bool> {
        Some(f64::from(self.solution.as_ref()?.value) == trial.finished.as_ref()?.0.value?)
    }

    /// The least depth from which every bounded search that finished passes `test`.
    pub fn agrees_from(&self, test: fn(&Series<A>, &Trial) -> Option<bool>) -> Option<u32> {
        let bounded =
            self.trials.iter().filter_map(|trial| Some((trial.depth?, test(self, trial)?)));
        bounded.rev().take_while(|(_, agrees)| *agrees).last().map(|(depth, _)| depth)
    }
}

/// The boards on which `agent` finished at every depth and which no other such board contains.
/// The one with the most positions comes first.
pub fn largest_boards<'a, A: PartialEq>(study: &'a [Series<A>], agent: &A) -> Vec<&'a AnyGame> {
    let in_time = |series: &&Series<A>| series.trials.iter().all(|trial| trial.finished.is_some());
    let handled = || study.iter().filter(|s| s.agent == *agent).filter(in_time).map(|s| &s.game);
    let is_outdone = |game: &AnyGame| handled().any(|other| other != game && contains(other, game));
    let mut largest: Vec<&AnyGame> = handled().filter(|game| !is_outdone(game)).collect();
    largest.sort_by(|left, right| positions(right).total_cmp(&positions(left)));
    largest
}

fn positions(game: &AnyGame) -> f64 {
    let start = game.start();
    with_game!(game, |game: G| game.positions_ahead(G::own(&start)))
}

/// Whether `large` is the same game as `small`, and no smaller in any respect.
fn contains(large: &AnyGame, small: &AnyGame) -> bool {
    with_game!(large, |large: G| G::within(small).is_some_and(|small| large.contains(small)))
}
