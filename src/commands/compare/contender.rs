//! Lets a program stand beside the built-in searches.

use std::fmt;
use std::time::Duration;

use cupmachine_client::external::{Bot, Program};
use cupmachine_engine::agents::{Agent, AgentSpec, Decision, Forfeit, Limits, Question};
use cupmachine_engine::compare::Contender;
use cupmachine_engine::{AnyGame, Game, Random};

use super::DEFAULT_TIME;
use super::ranges::HIGHEST;
use crate::failure::bad_input;

#[derive(Clone, Debug)]
pub enum Compared {
    BuiltIn(AgentSpec),
    Program(Program),
}

impl Compared {
    /// One agent, or one for each class of a Python file.
    pub fn parse(typed: &str, games: &[AnyGame], limits: &Limits) -> anyhow::Result<Vec<Compared>> {
        let Some(program) = Program::parse(typed, &games[0])? else {
            let agent: AgentSpec = typed.parse()?;
            games.iter().try_for_each(|game| agent.check(game, limits))?;
            return Ok(vec![Compared::BuiltIn(agent)]);
        };
        games.iter().try_for_each(|game| program.for_game(game).map(drop))?;
        let players = program.players(DEFAULT_TIME).map_err(|_| {
            bad_input(format!("{program} could not be loaded; any reason that it gave is above"))
        })?;
        let each = players.iter().map(|player| program.clone().with_player(player));
        let programs = if players.is_empty() { vec![program.clone()] } else { each.collect() };
        Ok(programs.into_iter().map(Compared::Program).collect())
    }
}

impl Contender for Compared {
    type Error = anyhow::Error;

    fn at_depth(&self, depth: Option<u32>) -> Option<Compared> {
        match self {
            Compared::BuiltIn(agent) => Contender::at_depth(agent, depth).map(Compared::BuiltIn),
            Compared::Program(program) => {
                program.at_depth(depth.unwrap_or(HIGHEST)).map(Compared::Program)
            }
        }
    }

    fn first_move(
        &self,
        game: &AnyGame,
        limits: &Limits,
        seed: u64,
    ) -> anyhow::Result<Option<(Decision, Duration)>> {
        let program = match self {
            Compared::BuiltIn(agent) => return Ok(agent.first_move(game, limits, seed)?),
            Compared::Program(program) => program.for_game(game)?.seeded(seed),
        };
        let (mut bot, start) = (Bot::new(program, limits.time), game.start());
        let mut question = Question::new(&start);
        question.moves = Some(&[]);
        match bot.answer(question, &mut Random::seeded(seed)) {
            Ok(decision) => Ok(Some((decision, bot.log().time))),
            Err(Forfeit::Late { .. }) => Ok(None),
            Err(forfeit) => Err(bad_input(format!("{self} {forfeit}, in {game}"))),
        }
    }
}

impl fmt::Display for Compared {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Compared::BuiltIn(agent) => agent.fmt(formatter),
            Compared::Program(program) => program.fmt(formatter),
        }
    }
}

impl PartialEq for Compared {
    fn eq(&self, other: &Compared) -> bool {
        self.to_string() == other.to_string()
    }
}
