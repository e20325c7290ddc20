//! One file a command.

mod rules;

use clap::Subcommand;

use crate::output::Output;

#[derive(Debug, Subcommand)]
pub enum Command {
    Rules(rules::Arguments),
}

impl Command {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        match self {
            Command::Rules(arguments) => rules::run(arguments, output),
        }
    }
}
