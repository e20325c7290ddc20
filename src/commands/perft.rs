use std::time::Instant;

use cupmachine_engine::{Game, perft};
use serde_json::json;

use crate::figures::{elapsed, grouped, table};
use crate::output::Output;
use crate::progress;
use crate::seed::NeedlessSeed;
use crate::start::Start;

/// Count the sequences of exactly DEPTH moves, to test a game's rules
#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    start: Start,

    /// How many moves. A pass, a skip and an extra move each count as one
    depth: u32,

    /// Also give the count after each first move
    #[arg(long)]
    divide: bool,

    #[command(flatten)]
    _seed: NeedlessSeed,
}

pub fn run(arguments: Arguments, output: Output) -> anyhow::Result<()> {
    let ((game, position), depth) = (arguments.start.read()?, arguments.depth);
    let (started, spinner) = (Instant::now(), progress::spinner("Counting"));
    let mut parts = Vec::new();
    for first in game.moves(&position).iter().filter(|_| depth > 0) {
        parts.push((game.move_text(first), perft(&game, &game.play(&position, first), depth - 1)));
    }
    let nodes = if depth == 0 { 1 } else { parts.iter().map(|(_, count)| count).sum::<u64>() };
    let time = started.elapsed();
    drop(spinner);

    if output.json {
        let mut object = json!({ "game": game.spec(), "depth": depth, "nodes": nodes, "seconds": time.as_secs_f64() });
        if arguments.divide {
            object["moves"] = parts.into_iter().collect();
        }
        return Ok(output.object(&object)?);
    }
    if arguments.divide {
        let rows: Vec<_> =
            parts.into_iter().map(|(first, count)| [first, grouped(count)]).collect();
        output.lines(table(["Move", ">Sequences"], &rows))?;
    }
    Ok(output.say(format!("{} at depth {depth}, in {}", grouped(nodes), elapsed(time)))?)
}
