//! Built-in players.
//!
//! ```
//! use cupmachine_engine::agents::{AgentSpec, Limits};
//! use cupmachine_engine::{AnyGame, Game, Random};
//!
//! let game: AnyGame = "sticks".parse()?;
//! let mut agent = "perfect".parse::<AgentSpec>()?.build(&game, Limits::default())?;
//! let decision = agent.decide(&game.start(), &mut Random::seeded(1)).expect("the game is not over");
//! assert_eq!(game.move_text(decision.chosen), "2");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod best;
mod cautious;
mod chains;
mod corners;
mod greedy;
mod ladder;
mod limits;
mod mcts;
mod minimax;
mod options;
mod perfect;
mod question;
mod spec;
mod uniform;
mod verdict;

use std::fmt::Debug;

pub(crate) use greedy::best_by;
pub(crate) use ladder::Rung;
pub use limits::{Cancel, Limits, Progress};
pub use question::{Forfeit, GameOver, Question};
pub use spec::AgentSpec;
pub use verdict::Verdict;

use crate::registry::Registered;
use crate::search::Scope;
use crate::{AnyPosition, Game, Move, Random};

/// A move, and what the agent found on the way to it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// The move.
    pub chosen: Move,
    /// The margin that the mover expects, if the agent has a view.
    pub value: Option<f64>,
    /// Whether `value` is proven to be the final margin under perfect play.
    pub exact: bool,
    /// How many moves ahead it looked.
    pub depth: u32,
    /// Positions visited, the first and those at the horizon included. For `mcts`, playouts.
    pub nodes: u64,
    /// How often the remaining moves of a position were left unsearched.
    pub cutoffs: u64,
    /// The play that it expects, starting with `chosen`.
    pub line: Vec<Move>,
    /// What it says to spectators. Only another program says anything.
    pub remark: Option<String>,
}

impl Decision {
    /// A move chosen without search.
    pub fn of(chosen: Move) -> Decision {
        Decision {
            chosen,
            value: None,
            exact: false,
            depth: 0,
            nodes: 0,
            cutoffs: 0,
            line: vec![chosen],
            remark: None,
        }
    }
}

/// A player of one game. [`AgentSpec::build`] makes the built-in ones.
pub trait Agent: Debug + Send {
    /// Chooses a legal move, or `None` if the game is over.
    fn decide(&mut self, position: &AnyPosition, random: &mut Random) -> Option<Decision>;

    /// Its view of every legal move, best first, within the limits of one decision.
    ///
    /// The counts of nodes and cut-offs are those of the whole search. An agent that does not
    /// search gives no values, and may list only its own choice.
    fn analyse(&mut self, position: &AnyPosition, random: &mut Random) -> Vec<Decision> {
        self.decide(position, random).into_iter().collect()
    }

    /// [`Agent::decide`] under a referee. Only an agent that is another program can fail.
    fn answer(&mut self, question: Question<'_>, random: &mut Random) -> Result<Decision, Forfeit> {
        let decision = self.decide(question.position, random);
        decision.ok_or_else(|| Forfeit::Failed("had no move".to_owned()))
    }

    /// Hears how one of its games ended. Only an agent that learns has a use for it.
    fn game_over(&mut self, _news: GameOver<'_>) {}
}

/// A way of choosing moves, compiled for one game.
pub(crate) trait Strategy<G: Game>: Debug + Send + 'static {
    fn decide(&mut self, game: &G, position: &G::Position, random: &mut Random)
    -> Option<Decision>;

    /// A decision for each legal move, its own choice first. Only a searcher gives them values.
    fn analyse(&mut self, game: &G, position: &G::Position, random: &mut Random) -> Vec<Decision> {
        let choice = self.decide(game, position, random).map(|decision| decision.chosen);
        let others = game.moves(position).iter().filter(|other| Some(*other) != choice);
        choice.into_iter().chain(others).map(Decision::of).collect()
    }
}

/// A strategy that puts values on moves.
pub(crate) trait Searcher<G: Game>: Debug + Send + 'static {
    /// The moves in `scope` of an unfinished game, best first.
    fn search(
        &mut self,
        game: &G,
        position: &G::Position,
        scope: Scope,
        random: &mut Random,
    ) -> Vec<Decision>;
}

#[derive(Debug)]
pub(crate) struct Searching<S>(pub S);

impl<G: Game, S: Searcher<G>> Strategy<G> for Searching<S> {
    fn decide(
        &mut self,
        game: &G,
        position: &G::Position,
        random: &mut Random,
    ) -> Option<Decision> {
        if game.is_over(position) {
            return None;
        }
        self.0.search(game, position, Scope::Best, random).into_iter().next()
    }

    fn analyse(&mut self, game: &G, position: &G::Position, random: &mut Random) -> Vec<Decision> {
        if game.is_over(position) {
            return Vec::new();
        }
        self.0.search(game, position, Scope::Every, random)
    }
}

#[derive(Debug)]
struct Seated<G, S> {
    game: G,
    strategy: S,
}

impl<G: Registered, S: Strategy<G>> Agent for Seated<G, S> {
    fn decide(&mut self, position: &AnyPosition, random: &mut Random) -> Option<Decision> {
        self.strategy.decide(&self.game, G::own(position), random)
    }

    fn analyse(&mut self, position: &AnyPosition, random: &mut Random) -> Vec<Decision> {
        self.strategy.analyse(&self.game, G::own(position), random)
    }
}

pub(crate) fn seat<G: Registered>(game: &G, strategy: impl Strategy<G>) -> Box<dyn Agent> {
    Box::new(Seated { game: game.clone(), strategy })
}
