//! The game that a command of peg solitaire is about.

use cupmachine_engine::AnyGame;
use cupmachine_engine::games::Pegs;

use crate::failure::bad_input;

#[derive(Debug, clap::Args)]
pub struct Problem {
    /// pegs, pegs:cross, pegs:submarine, pegs:pyramid, pegs:empty=5 or pegs:start=10/15-19,goal=24
    #[arg(default_value = "pegs")]
    game: String,
}

impl Problem {
    pub fn game(&self) -> anyhow::Result<Pegs> {
        parse_game(&self.game)
    }
}

pub fn parse_game(spec: &str) -> anyhow::Result<Pegs> {
    match spec.parse()? {
        AnyGame::Pegs(game) => Ok(game),
        other => Err(bad_input(format!("{other} is not peg solitaire; try pegs or pegs:cross"))),
    }
}
