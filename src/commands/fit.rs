use std::path::PathBuf;

use clap::value_parser;
use cupmachine_engine::Game;
use cupmachine_engine::training::ReversiFit;
use serde_json::json;

use crate::failure::bad_input;
use crate::game_spec;
use crate::output::Output;
use crate::seed::Seed;
use crate::target_file::TargetFile;
use crate::{interrupt, progress};

/// Fit the weights by which the agent best judges Reversi, by self-play
#[derive(Debug, clap::Args)]
#[command(
    after_help = "The weights are built into the program. To replace them, in its source folder:
  cupmachine fit reversi --seed 1 --save engine/src/games/reversi/tuned/weights.bin
  cargo build --release"
)]
pub struct Arguments {
    /// The game: only reversi has such weights
    game: String,

    /// How many games to learn from. Each takes about 3 ms of a core and 3 KB of memory
    #[arg(long, default_value_t = 180_000, value_parser = value_parser!(u64).range(1..=5_000_000))]
    games: u64,

    #[command(flatten)]
    seed: Seed,

    /// Write the weights to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

pub fn run(arguments: Arguments, output: Output) -> anyhow::Result<()> {
    let game = game_spec::read(&arguments.game)?;
    if game.spec() != "reversi" {
        return Err(bad_input(format!(
            "{game} has no weights to fit; name reversi, or use train to teach a machine"
        )));
    }
    let (file, seed) = (TargetFile::check(arguments.save.as_deref())?, arguments.seed.choose());
    if !output.json {
        output.say(format!("Self-play with seed {seed}\n\n     games  error in discs"))?;
    }
    let (mut fit, bar) =
        (ReversiFit::new(arguments.games, seed), progress::bar(arguments.games, "games"));
    let mut weights = None;
    interrupt::catch()?;
    while let Some((Some(round), advanced)) = interrupt::unless(move || (fit.next(), fit)) {
        (weights, fit) = (Some(advanced.weights()), advanced);
        bar.set_position(round.games);
        bar.suspend(|| match output.json {
            true => {
                output.object(&json!({ "games": round.games, "error": round.error, "seed": seed }))
            }
            false => output.say(format!("{:10}  {:14.2}", round.games, round.error)),
        })?;
    }
    file.zip(weights).map_or(Ok(()), |(file, weights)| file.write(weights))
}
