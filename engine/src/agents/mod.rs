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

mod cautious;
mod limits;
mod perfect;
mod spec;
mod uniform;

use std::fmt::Debug;

pub use limits::{Cancel, Limits};
pub use spec::AgentSpec;

use crate::registry::Registered;
use crate::{AnyPosition, Game, Move, Random};

/// A move, and what the agent found on the way to it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// The move.
    pub chosen: Move,
    /// The margin that the mover expects, if the agent has a view.
    pub value: Option<f64>,
    /// How many moves ahead it looked.
    pub depth: u32,
    /// Positions expanded.
    pub nodes: u64,
    /// Branches cut.
    pub cutoffs: u64,
    /// The play that it expects, starting with `chosen`.
    pub line: Vec<Move>,
}

impl Decision {
    /// A move chosen without search.
    pub(crate) fn of(chosen: Move) -> Decision {
        Decision { chosen, value: None, depth: 0, nodes: 0, cutoffs: 0, line: vec![chosen] }
    }
}

/// A player of one game. [`AgentSpec::build`] makes the built-in ones.
pub trait Agent: Debug + Send {
    /// Chooses a legal move, or `None` if the game is over.
    fn decide(&mut self, position: &AnyPosition, random: &mut Random) -> Option<Decision>;
}

/// A way of choosing moves, compiled for one game.
trait Strategy<G: Game>: Debug + Send + 'static {
    fn decide(&mut self, game: &G, position: &G::Position, random: &mut Random)
    -> Option<Decision>;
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
}

fn seat<G: Registered>(game: &G, strategy: impl Strategy<G>) -> Box<dyn Agent> {
    Box::new(Seated { game: game.clone(), strategy })
}
