//! Turns an agent argument into agents. Every offline command that takes one comes through here.

use std::fmt;

use cupmachine_engine::agents::{Agent, AgentSpec, Limits};
use cupmachine_engine::{AnyGame, AnyPosition};

/// What an agent argument names.
#[derive(Debug)]
pub enum Player {
    BuiltIn(AgentSpec),
}

impl Player {
    pub fn parse(typed: &str, _game: &AnyGame) -> anyhow::Result<Player> {
        Ok(Player::BuiltIn(typed.parse()?))
    }

    /// A fresh agent, for play from `position` on.
    pub fn agent(
        &self,
        game: &AnyGame,
        position: &AnyPosition,
        limits: &Limits,
    ) -> anyhow::Result<Box<dyn Agent>> {
        match self {
            Player::BuiltIn(spec) => Ok(spec.build_from(game, position, limits.clone())?),
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Player::BuiltIn(spec) => spec.fmt(formatter),
        }
    }
}
