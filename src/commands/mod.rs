//! One file a command.

mod arena;
mod compare;
mod pegs;
mod perft;
mod replay;
mod rules;
mod solve;
mod think;

use clap::Subcommand;

use crate::output::Output;

#[derive(Debug, Subcommand)]
pub enum Command {
    Rules(rules::Arguments),
    Replay(replay::Arguments),
    Think(think::Arguments),
    Solve(solve::Arguments),
    Arena(arena::Arguments),
    Compare(compare::Arguments),
    Perft(perft::Arguments),
    Pegs(pegs::Arguments),
}

impl Command {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        match self {
            Command::Pegs(arguments) => pegs::run(arguments, output),
            Command::Rules(arguments) => rules::run(arguments, output),
            Command::Replay(arguments) => replay::run(arguments, output),
            Command::Think(arguments) => think::run(arguments, output),
            Command::Solve(arguments) => solve::run(arguments, output),
            Command::Arena(arguments) => arena::run(arguments, output),
            Command::Compare(arguments) => compare::run(arguments, output),
            Command::Perft(arguments) => perft::run(arguments, output),
        }
    }
}
