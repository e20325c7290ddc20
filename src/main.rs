//! The command line: parse, call a crate, print.

mod ceilings;
mod commands;
mod failure;
mod figures;
mod output;
mod player;
mod progress;
mod seed;
mod start;
mod target_file;

use std::process::ExitCode;

use clap::Parser;

use commands::Command;
use output::Output;

/// Play a machine of cups and balls that learns from everyone who visits its room.
#[derive(Debug, Parser)]
#[command(version, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Command,

    /// Print JSON, one object a line
    #[arg(long, global = true, help_heading = "General")]
    json: bool,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    failure::report(arguments.command.run(Output::new(arguments.json)))
}
