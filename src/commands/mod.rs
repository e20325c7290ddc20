//! One file a command.

mod pegs;
mod rules;

use clap::Subcommand;

use crate::output::Output;

#[derive(Debug, Subcommand)]
pub enum Command {
    Rules(rules::Arguments),
    Pegs(pegs::Arguments),
}

impl Command {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        match self {
            Command::Pegs(arguments) => pegs::run(arguments, output),
            Command::Rules(arguments) => rules::run(arguments, output),
        }
    }
}
