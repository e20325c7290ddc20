//! The command line: parse, call a crate, print.

mod ceilings;
mod commands;
mod database;
mod failure;
mod figures;
mod game_spec;
mod hosting;
mod input_file;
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

use clap::Parser;

use commands::Command;
use online::Remote;
use output::Output;

const EXAMPLES: &str = "\
Examples:
  cupmachine                                 play sticks against the machine, at once
  cupmachine lobby --server example.org      see who is playing there, and join in
  cupmachine serve --listen 0.0.0.0:7878     run a server for others to join
  cupmachine play reversi --vs human         play whoever else is waiting
  cupmachine match sticks machine perfect --games 100
  cupmachine machine sticks                  look into the cups
  cupmachine arena kalah mcts greedy         compare two agents, offline";

/// Play a machine of cups and balls that learns from everyone who visits its room.
///
/// With no command, it plays in the room sticks on this machine, and serves it if nothing else does.
#[derive(Debug, Parser)]
#[command(version, max_term_width = 100, after_help = EXAMPLES)]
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
    let Arguments { command, json, plain, remote } = Arguments::parse();
    let output = Output::new(json, plain);
    failure::report(match command {
        Some(command) => command.run(output, &remote),
        None => online::block_on(commands::quick::run(output, &remote)),
    })
}
