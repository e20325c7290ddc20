mod graph;
mod pegs;

use std::time::{Duration, Instant};

use anyhow::anyhow;
use cupmachine_engine::agents::Limits;
use cupmachine_engine::solve::{Solution, Unsolved, solve};
use cupmachine_engine::{AnyGame, AnyPosition, Game, GameInfo};
use serde_json::json;

use self::graph::{Export, Graph};
use crate::ceilings::{Ceilings, Threads};
use crate::failure::bad_input;
use crate::figures::{elapsed, grouped, move_texts};
use crate::output::{Output, note};
use crate::seed::Seed;
use crate::start::{Start, board};
use crate::{interrupt, progress};

const DEFAULT_TIME: Duration = Duration::from_secs(120);

/// Find the result of perfect play, and the moves that reach it
#[derive(Debug, clap::Args)]
#[command(after_help = "Without --time it gives up after 2 minutes.

Examples:
  cupmachine solve kalah:4x3 --moves \"2 4\"
  cupmachine solve inverted --graph dot | dot -Tsvg > inverted.svg")]
pub struct Arguments {
    #[command(flatten)]
    start: Start,

    /// Print the graph of a counting game, or a graph with its values, in place of the answer
    #[arg(long, value_name = "FORMAT", ignore_case = true, conflicts_with = "json")]
    graph: Option<Export>,

    #[command(flatten)]
    ceilings: Ceilings,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    seed: Seed,
}

pub fn run(arguments: Arguments, output: Output) -> anyhow::Result<()> {
    let (game, position) = arguments.start.read()?;
    let graph = Graph::of(&game, &position);
    if let Some(format) = arguments.graph {
        let graph = graph.ok_or_else(|| {
            bad_input(format!("--graph is for sticks, takeaway, inverted and graphs, not {game}"))
        })?;
        if matches!(format, Export::Matrix) && graph.is_misere() {
            note("note: a matrix cannot say that the last move loses; play it as file:PATH,misere");
        }
        return Ok(output.say(graph.export(format)?)?);
    }

    let mut limits = arguments.ceilings.limits_or(DEFAULT_TIME);
    // Threads race, and a seed promises the same count of nodes every time.
    let must_repeat = arguments.seed.is_given() && arguments.ceilings.limits().time.is_none();
    limits.threads = if must_repeat { 1 } else { arguments.threads.or_all() };
    if let (AnyGame::Pegs(game), Some(pegs)) = (&game, position.pegs()) {
        return pegs::run(*game, pegs, &limits, output);
    }
    limits.cancel = interrupt::catch()?;
    let (started, spinner) = (Instant::now(), progress::of_search("Solving", &mut limits));
    let log = progress::log_of_search("Solving", &mut limits);
    let solved = solve(&game, &position, &limits);
    let time = started.elapsed();
    drop((spinner, log));
    if solved.is_err() && interrupt::has_come() {
        let status = limits.progress.as_ref().map(progress::status).unwrap_or_default();
        note(format!("Unsolved after {}{status}.", elapsed(time)));
        return Ok(());
    }
    let solution = solved.map_err(|why| advice(&game, &why, &limits))?;

    let best = move_texts(&game, solution.best);
    if output.json {
        let mut object = json!({
            "game": game.spec(),
            "mover": game.mover(&position).number(),
            "value": solution.value,
            "best": best,
            "nodes": solution.nodes,
            "seconds": time.as_secs_f64(),
        });
        if let Some(graph) = graph {
            object["winning"] = graph.json(true);
            object["losing"] = graph.json(false);
        }
        return Ok(output.object(&object)?);
    }
    output.lines(board(&game, &position, output.look))?;
    output.say(verdict(&game, &position, &solution))?;
    if !best.is_empty() {
        output.say(format!("Best moves: {}", best.join(" ")))?;
    }
    if let Some(graph) = graph {
        output.say(graph.in_words())?;
    }
    Ok(output.say(format!("{} nodes in {}.", grouped(solution.nodes), elapsed(time)))?)
}

fn verdict(game: &AnyGame, position: &AnyPosition, solution: &Solution) -> String {
    let by =
        if game.has_points() { format!(" by {}", solution.value.abs()) } else { String::new() };
    let result = match solution.value {
        ..0 => format!("loses{by}"),
        0 => "draws".to_owned(),
        1.. => format!("wins{by}"),
    };
    if game.seats().len() == 1 {
        format!("It {} be solved from here.", if solution.value > 0 { "can" } else { "cannot" })
    } else if game.is_over(position) {
        format!("The game is over: seat {} {result}.", game.mover(position))
    } else {
        format!("Seat {}, to move, {result} with perfect play.", game.mover(position))
    }
}

fn advice(game: &AnyGame, why: &Unsolved, limits: &Limits) -> anyhow::Error {
    const REMEDY: &str =
        "choose a smaller board or a later position, or get an estimate from think";
    let Unsolved::Stopped { nodes } = why else {
        return bad_input(format!("{game} is too large to solve from here; {REMEDY}"));
    };
    anyhow!(
        "{game} is too large to solve in {} and {} MiB ({} nodes); raise --time or --memory, {REMEDY}",
        humantime::format_duration(limits.time.unwrap_or(DEFAULT_TIME)),
        limits.memory_bytes >> 20,
        grouped(*nodes),
    )
}
