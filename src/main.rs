//! The command line: parse, call a crate, print.

// They panic once the terminal is closed; `output` does not.
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod ceilings;
mod commands;
mod database;
mod failure;
mod figures;
mod game_spec;
mod help;
mod hosting;
mod input_file;
mod interrupt;
mod invitation;
mod limits;
mod machine_file;
mod node;
mod online;
mod output;
mod player;
mod plot;
mod progress;
mod record_format;
mod seed;
mod sharing;
mod start;
mod target_file;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use commands::Command;
use online::Remote;
use output::Output;

/// Play a machine of cups and balls that learns from everyone who visits its room.
///
/// With no command, it plays in the room sticks on this machine, and serves it if nothing else does.
#[derive(Debug, Parser)]
#[command(version, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,

    /// Print JSON, one object a line
    #[arg(long, global = true, help_heading = "General")]
    json: bool,

    /// Keep to plain lines on a terminal too, in place of the full screen
    #[arg(long, global = true, help_heading = "General")]
    plain: bool,

    #[command(flatten)]
    remote: Remote,
}

fn main() -> ExitCode {
    let parser = help::grouped(Arguments::command());
    let typed = match commands::open::is_double_clicked() {
        true => parser.get_matches_from(commands::open::ON_DOUBLE_CLICK),
        false => parser.get_matches(),
    };
    let Arguments { command, json, plain, remote } =
        Arguments::from_arg_matches(&typed).unwrap_or_else(|error| error.exit());
    let output = Output::new(json, plain);
    failure::report(match command {
        Some(command) => command.run(output, &remote),
        None => online::block_on(commands::quick::run(output, &remote)),
    })
}
