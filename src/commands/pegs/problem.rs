//! The arguments that the commands of peg solitaire share.

use std::time::Duration;

use anyhow::anyhow;
use cupmachine_engine::AnyGame;
use cupmachine_engine::agents::Limits;
use cupmachine_engine::games::Pegs;
use cupmachine_engine::solitaire::Unfinished;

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

#[derive(Debug, clap::Args)]
pub struct Ceilings {
    /// Give up after this long, such as 30s
    #[arg(long, value_parser = humantime::parse_duration)]
    time: Option<Duration>,

    /// The most memory to use, in MiB
    #[arg(long, value_name = "MIB", default_value_t = 1024, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,
}

impl Ceilings {
    pub fn limits(&self) -> Limits {
        let memory_bytes = (self.memory as usize).saturating_mul(1 << 20);
        Limits { time: self.time, memory_bytes, ..Limits::default() }
    }
}

pub fn with_remedy(cause: Unfinished) -> anyhow::Error {
    let flag = if cause == Unfinished::Memory { "--memory" } else { "--time" };
    anyhow!("{cause}; allow more with {flag}")
}
