use std::f64::consts::SQRT_2;
use std::fmt;
use std::str::FromStr;

use super::best::Best;
use super::cautious::Cautious;
use super::chains::Chains;
use super::corners::Corners;
use super::greedy::Greedy;
use super::ladder::{Ladder, Rung};
use super::mcts::{MOST_PLAYOUTS, Mcts};
use super::minimax::Minimax;
use super::options::{self, take_budget, take_choice, take_noise};
use super::perfect::Perfect;
use super::uniform::Uniform;
use super::{Agent, Limits, Searching, seat};
use crate::game::quoted;
use crate::games::{Bohnenspiel, Dots, Reversi};
use crate::registry::{Registered, with_game};
use crate::search::{Budget, Evaluation, FULL_DEPTH, Style};
use crate::spec::{Spec, write_spec};
use crate::tuned::Tuned;
use crate::{AnyGame, AnyPosition, Game, SpecError, tidy_spec};

const STAND_IN_NODES: u64 = 10_000;
const DEFAULT_PLAYOUTS: u64 = 2_000;
const TIES: [(&str, bool); 2] = [("random", false), ("first", true)];
const EVALUATIONS: [(&str, Evaluation); 3] = [
    ("standard", Evaluation::Standard),
    ("score", Evaluation::Score),
    ("beans", Evaluation::Beans),
];

/// A built-in agent with its options, parsed from `name[:option=value,...]`.
#[derive(Clone, Debug, PartialEq)]
pub struct AgentSpec(Kind);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Random,
    Greedy(Greedy),
    Cautious,
    Corners,
    Chains,
    Minimax(Style, Budget),
    Mcts { budget: Budget, exploration: f64 },
    Perfect,
    Ladder(Rung),
}

impl AgentSpec {
    /// The name of every built-in agent.
    pub const NAMES: &[&str] = &[
        "easy",
        "medium",
        "hard",
        "best",
        "random",
        "greedy",
        "cautious",
        "corners",
        "chains",
        "minimax",
        "alphabeta",
        "mcts",
        "perfect",
    ];

    /// The agent that plays out a seat whose visitor left: good, and on a small budget.
    pub fn stand_in() -> AgentSpec {
        let mut rung = Rung::BEST;
        rung.budget.nodes = Some(STAND_IN_NODES);
        AgentSpec(Kind::Ladder(rung))
    }

    /// Says at once whether [`AgentSpec::build`] would refuse this game. It never searches.
    pub fn check(&self, game: &AnyGame, limits: &Limits) -> Result<(), SpecError> {
        self.build(game, limits.clone()).map(drop)
    }

    /// Makes the agent for one game. It is cheap, so a server can make one for each move.
    pub fn build(&self, game: &AnyGame, limits: Limits) -> Result<Box<dyn Agent>, SpecError> {
        self.build_from(game, &game.start(), limits)
    }

    /// Makes the agent for play from `position` on, so `perfect` accepts the end of a large game.
    pub fn build_from(
        &self,
        game: &AnyGame,
        position: &AnyPosition,
        limits: Limits,
    ) -> Result<Box<dyn Agent>, SpecError> {
        let specialist = |rung| with_game!(game, |game: G| game.specialist(rung, &limits));
        Ok(match self.0 {
            Kind::Corners => seat(only_for::<Reversi>("corners", "reversi", game)?, Corners),
            Kind::Chains => seat(only_for::<Dots>("chains", "dots", game)?, Chains),
            Kind::Random => with_game!(game, |game: G| seat(game, Uniform)),
            Kind::Greedy(greedy) => with_game!(game, |game: G| seat(game, greedy)),
            Kind::Cautious => with_game!(game, |game: G| seat(game, Cautious)),
            Kind::Minimax(style, budget) => {
                if style.evaluation == Evaluation::Beans {
                    only_for::<Bohnenspiel>("eval=beans", "bohnenspiel", game)?;
                }
                with_game!(game, |game: G| seat(game, Searching(Minimax { style, budget, limits })))
            }
            Kind::Mcts { budget, exploration } => {
                with_game!(game, |game: G| seat(
                    game,
                    Searching(Mcts::new(game, budget, exploration, limits))
                ))
            }
            Kind::Perfect if let Some(agent) = specialist(None) => agent,
            Kind::Perfect => with_game!(game, |game: G| {
                seat(game, Searching(Perfect::new(game, G::own(position), limits)?))
            }),
            Kind::Ladder(rung) if let Some(agent) = specialist(Some(rung)) => agent,
            Kind::Ladder(rung) if rung.name == Rung::BEST.name => {
                with_game!(game, |game: G| seat(
                    game,
                    Searching(Best::new(game, rung.budget, limits))
                ))
            }
            Kind::Ladder(rung) => {
                with_game!(game, |game: G| seat(game, Searching(Ladder { rung, limits })))
            }
        })
    }

    /// The options and the depth of `minimax` or `alphabeta`.
    pub(crate) fn textbook(&self) -> Option<(Style, Option<u32>)> {
        let Kind::Minimax(style, budget) = self.0 else { return None };
        Some((style, budget.depth))
    }

    /// The same agent searching to `depth`, or to the end. `None` if its depth is not open.
    pub(crate) fn at_depth(&self, depth: Option<u32>) -> Option<AgentSpec> {
        let mut kind = self.0;
        match &mut kind {
            Kind::Minimax(_, budget) if budget.depth.is_none() => budget.depth = depth,
            Kind::Ladder(rung) if *rung == Rung::BEST => {
                rung.budget = Budget { depth: depth.or(Some(FULL_DEPTH)), ..Budget::default() };
            }
            _ => return None,
        }
        Some(AgentSpec(kind))
    }
}

fn only_for<'a, G: Registered>(
    what: &str,
    its_game: &str,
    game: &'a AnyGame,
) -> Result<&'a G, SpecError> {
    G::within(game).ok_or_else(|| {
        SpecError(format!(
            "{what} is only for {its_game}; in {game} try greedy, alphabeta:depth=6 or best"
        ))
    })
}

fn read_minimax(spec: &mut Spec, prunes: bool) -> Result<Kind, SpecError> {
    let budget = take_budget(spec)?;
    let evaluation = take_choice(spec, "eval", &EVALUATIONS)?;
    Ok(Kind::Minimax(Style { prunes, evaluation, noise: take_noise(spec)? }, budget))
}

fn read_mcts(spec: &mut Spec) -> Result<Kind, SpecError> {
    let sims = spec.take_number("sims", 1..=MOST_PLAYOUTS)?;
    let mut budget = take_budget(spec)?;
    if sims.is_some() && budget.nodes.is_some() {
        return Err(spec.error("sims and nodes are the same thing; keep one"));
    }
    let default = budget.time.is_none().then_some(DEFAULT_PLAYOUTS);
    budget.nodes = sims.or(budget.nodes.map(|nodes| nodes.min(MOST_PLAYOUTS))).or(default);
    let exploration = spec.take_number("explore", 0.0..=100.0)?.unwrap_or(SQRT_2);
    Ok(Kind::Mcts { budget, exploration })
}

fn read_best(spec: &mut Spec) -> Result<Kind, SpecError> {
    let (mut rung, budget) = (Rung::BEST, take_budget(spec)?);
    if budget != Budget::default() {
        rung.budget = budget;
    }
    Ok(Kind::Ladder(rung))
}

/// Whether it names one of the agents that only a client can start.
fn is_program(typed: &str) -> bool {
    let name = tidy_spec(typed.split(':').next().unwrap_or_default());
    ["exec", "gtp", "kgp"].contains(&name.as_str()) || name.ends_with(".py")
}

impl FromStr for AgentSpec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<AgentSpec, SpecError> {
        if is_program(text) {
            return Err(SpecError(format!(
                "{} is a program, which cannot play here; programs run on your own computer, in \
                 think, arena, compare, grade, train --learner, play --agent and tournament join --agent",
                quoted(text)
            )));
        }
        let mut spec = Spec::parse(text)?;
        let kind = match spec.name() {
            "easy" => Kind::Ladder(Rung::EASY),
            "medium" => Kind::Ladder(Rung::MEDIUM),
            "hard" => Kind::Ladder(Rung::HARD),
            "best" => read_best(&mut spec)?,
            "random" => Kind::Random,
            "greedy" => Kind::Greedy(Greedy {
                takes_first: take_choice(&mut spec, "ties", &TIES)?,
                noise: take_noise(&mut spec)?,
            }),
            "cautious" => Kind::Cautious,
            "corners" => Kind::Corners,
            "chains" => Kind::Chains,
            "minimax" => read_minimax(&mut spec, false)?,
            "alphabeta" => read_minimax(&mut spec, true)?,
            "mcts" => read_mcts(&mut spec)?,
            "perfect" => Kind::Perfect,
            _ => return Err(spec.unknown("agent", AgentSpec::NAMES)),
        };
        spec.finish().map(|()| AgentSpec(kind))
    }
}

impl fmt::Display for AgentSpec {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        use options::{write, write_choice, write_noise, write_time};
        let (name, options) = match self.0 {
            Kind::Random => ("random", vec![]),
            Kind::Greedy(Greedy { takes_first, noise }) => {
                ("greedy", vec![write_choice("ties", &TIES, takes_first), write_noise(noise)])
            }
            Kind::Cautious => ("cautious", vec![]),
            Kind::Corners => ("corners", vec![]),
            Kind::Chains => ("chains", vec![]),
            Kind::Minimax(style, Budget { depth, time, nodes }) => (
                if style.prunes { "alphabeta" } else { "minimax" },
                vec![
                    write("depth", depth),
                    write_choice("eval", &EVALUATIONS, style.evaluation),
                    write_noise(style.noise),
                    write_time(time),
                    write("nodes", nodes),
                ],
            ),
            Kind::Mcts { budget: Budget { depth, time, nodes }, exploration } => (
                "mcts",
                vec![
                    write("sims", nodes.filter(|sims| time.is_some() || *sims != DEFAULT_PLAYOUTS)),
                    write_time(time),
                    write("depth", depth),
                    write("explore", (exploration != SQRT_2).then_some(exploration)),
                ],
            ),
            Kind::Perfect => ("perfect", vec![]),
            Kind::Ladder(rung) if rung.name == Rung::BEST.name && rung != Rung::BEST => {
                let Budget { depth, time, nodes } = rung.budget;
                (rung.name, vec![write("depth", depth), write_time(time), write("nodes", nodes)])
            }
            Kind::Ladder(rung) => (rung.name, vec![]),
        };
        formatter.pad(&write_spec(name, options))
    }
}
