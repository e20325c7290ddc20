//! Turns an agent argument into agents. Every offline command that takes one comes through here.

use std::fmt;

use cupmachine_client::external::Program;
use cupmachine_engine::agents::{Agent, AgentSpec, Limits};
use cupmachine_engine::machine::Frozen;
use cupmachine_engine::{AnyGame, AnyPosition};

use crate::failure::bad_input;
use crate::machine_file;

/// What an agent argument names.
#[derive(Debug)]
pub enum Player {
    BuiltIn(AgentSpec),
    /// `machine:FILE`.
    Machine {
        path: String,
        frozen: Frozen,
    },
    /// `exec:COMMAND`, `gtp:COMMAND`, `kgp:COMMAND` or `FILE.py`.
    Program(Program),
}

impl Player {
    pub fn parse(typed: &str, game: &AnyGame) -> anyhow::Result<Player> {
        if let Some(program) = Program::parse(typed, game)? {
            return Ok(Player::Program(program));
        }
        let (name, path) = typed.split_once(':').unwrap_or((typed, ""));
        if !name.trim().eq_ignore_ascii_case("machine") {
            return Ok(Player::BuiltIn(typed.parse()?));
        }
        let path = path.trim();
        if path.is_empty() {
            return Err(bad_input(
                "write machine:FILE, with a file from 'train --save' or 'machine --export'",
            ));
        }
        let frozen = Frozen::new(machine_file::read(path.as_ref(), Some(game))?);
        Ok(Player::Machine { path: path.to_owned(), frozen })
    }

    pub fn may_learn(&self) -> bool {
        matches!(self, Player::Program(program) if program.may_learn())
    }

    /// Gives a program a seed. The other agents are handed their chance at each move.
    pub fn seeded(self, seed: u64) -> Player {
        match self {
            Player::Program(program) => Player::Program(program.seeded(seed)),
            other => other,
        }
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
            Player::Machine { frozen, .. } => Ok(Box::new(frozen.clone())),
            Player::Program(program) => Ok(program.start(limits.time)?),
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Player::BuiltIn(spec) => spec.fmt(formatter),
            Player::Machine { path, .. } => write!(formatter, "machine:{path}"),
            Player::Program(program) => program.fmt(formatter),
        }
    }
}
