use std::fmt;
use std::str::FromStr;

use super::cautious::Cautious;
use super::perfect::Perfect;
use super::uniform::Uniform;
use super::{Agent, Limits, seat};
use crate::registry::with_game;
use crate::spec::Spec;
use crate::{AnyGame, SpecError};

/// A built-in agent with its options, parsed from `name[:option=value,...]`.
#[derive(Clone, Debug, PartialEq)]
pub struct AgentSpec(Kind);

#[derive(Clone, Debug, PartialEq)]
enum Kind {
    Random,
    Cautious,
    Perfect,
}

impl AgentSpec {
    /// The name of every built-in agent.
    pub const NAMES: &[&str] = &["random", "cautious", "perfect"];

    /// The agent that plays out a seat whose visitor left: good, and on a small budget.
    pub fn stand_in(_game: &AnyGame) -> AgentSpec {
        AgentSpec(Kind::Perfect)
    }

    /// Says at once whether [`AgentSpec::build`] would refuse this game. It never searches.
    pub fn check(&self, game: &AnyGame, limits: &Limits) -> Result<(), SpecError> {
        self.build(game, limits.clone()).map(drop)
    }

    /// Makes the agent for one game. It is cheap, so a server can make one for each move.
    pub fn build(&self, game: &AnyGame, limits: Limits) -> Result<Box<dyn Agent>, SpecError> {
        Ok(with_game!(game, |game: G| match self.0 {
            Kind::Random => seat(game, Uniform),
            Kind::Cautious => seat(game, Cautious),
            Kind::Perfect => seat(game, Perfect::new(game, &limits)?),
        }))
    }
}

impl FromStr for AgentSpec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<AgentSpec, SpecError> {
        let spec = Spec::parse(text)?;
        let kind = match spec.name() {
            "random" => Kind::Random,
            "cautious" => Kind::Cautious,
            "perfect" => Kind::Perfect,
            _ => return Err(spec.unknown("agent", AgentSpec::NAMES)),
        };
        spec.finish().map(|()| AgentSpec(kind))
    }
}

impl fmt::Display for AgentSpec {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self.0 {
            Kind::Random => "random",
            Kind::Cautious => "cautious",
            Kind::Perfect => "perfect",
        })
    }
}
