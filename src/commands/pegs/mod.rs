//! Peg solitaire: its trainer, coach, solver and counts.

mod best;
mod coach;
mod count;
mod dead_ends;
mod play;
mod problem;
mod search;
mod shortest;
pub(super) mod solution;
mod trainer;

use crate::online::{Remote, block_on};
use crate::output::Output;

/// Learn, practise and study peg solitaire
#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    Trainer(trainer::Arguments),
    Play(play::Arguments),
    DeadEnds(dead_ends::Arguments),
    Coach(coach::Arguments),
    Search(search::Arguments),
    Shortest(shortest::Arguments),
    Count(count::Arguments),
    Best(best::Arguments),
}

pub fn run(arguments: Arguments, output: Output, remote: &Remote) -> anyhow::Result<()> {
    match arguments.command {
        Command::Trainer(arguments) => trainer::run(arguments, output),
        Command::Play(arguments) => play::run(arguments, output),
        Command::DeadEnds(arguments) => dead_ends::run(arguments, output),
        Command::Coach(arguments) => coach::run(arguments, output),
        Command::Search(arguments) => search::run(arguments, output),
        Command::Shortest(arguments) => shortest::run(arguments, output),
        Command::Count(arguments) => count::run(arguments, output),
        Command::Best(arguments) => block_on(best::run(arguments, output, remote)),
    }
}
