use std::time::{Duration, Instant};

use cupmachine_client::text::counted;
use cupmachine_engine::{AnyGame, AnyPosition, Game, perft, perft_effort};
use serde_json::json;

use crate::failure::bad_input;
use crate::figures::{elapsed, grouped, table};
use crate::output::{Output, note};
use crate::seed::NeedlessSeed;
use crate::start::Start;
use crate::{interrupt, progress};

/// A count of fewer positions is over too soon to need a forecast.
const QUICK_EFFORT: f64 = 1e9;
const TRIAL: Duration = Duration::from_millis(100);
const YEAR_SECONDS: f64 = 365.0 * 86_400.0;
const UNITS: [(f64, &str); 4] =
    [(YEAR_SECONDS, "year"), (86_400.0, "day"), (3600.0, "hour"), (60.0, "minute")];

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
    warn_of_wait(&game, &position, depth)?;
    interrupt::catch()?;
    let (started, spinner) = (Instant::now(), progress::spinner("Counting"));
    let mut parts = Vec::new();
    for first in game.moves(&position).iter().filter(|_| depth > 0) {
        let (own_game, next) = (game.clone(), game.play(&position, first));
        let Some(count) = interrupt::unless(move || perft(&own_game, &next, depth - 1)) else {
            drop(spinner);
            return show_parts(parts, output);
        };
        parts.push((game.move_text(first), count));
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
        show_parts(parts, output)?;
    }
    Ok(output.say(format!("{} at depth {depth}, in {}", grouped(nodes), elapsed(time)))?)
}

fn show_parts(parts: Vec<(String, u64)>, output: Output) -> anyhow::Result<()> {
    if output.json {
        return Ok(output.object(&json!({ "moves": serde_json::Value::from_iter(parts) }))?);
    }
    let rows: Vec<_> = parts.into_iter().map(|(first, count)| [first, grouped(count)]).collect();
    Ok(output.lines(table(["Move", ">Sequences"], &rows))?)
}

fn warn_of_wait(game: &AnyGame, position: &AnyPosition, depth: u32) -> anyhow::Result<()> {
    let effort = |depth| perft_effort(game, position, depth);
    if effort(depth) < QUICK_EFFORT {
        return Ok(());
    }
    let timed = |depth| {
        let started = Instant::now();
        perft(game, position, depth);
        (depth, started.elapsed())
    };
    let Some((tried, time)) = (1..depth).map(timed).find(|(_, time)| *time >= TRIAL) else {
        return Ok(());
    };
    let seconds = time.as_secs_f64() * effort(depth) / effort(tried);
    let Some((length, unit)) = UNITS.into_iter().find(|(length, _)| seconds >= *length) else {
        return Ok(());
    };
    let wait = match (seconds / length).round() as u64 {
        1000.. => "thousands of years or more".to_owned(),
        count => format!("about {}", counted(count, unit)),
    };
    if seconds >= YEAR_SECONDS {
        return Err(bad_input(format!(
            "depth {depth} would take {wait} on this computer; depth {tried} takes {}, so start there",
            elapsed(time)
        )));
    }
    note(format!("This will take {wait}. Ctrl-C stops it."));
    Ok(())
}
