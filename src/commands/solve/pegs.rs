//! Peg solitaire has no opponent, so its answer is one way to the goal.

use std::time::Instant;

use cupmachine_engine::agents::Limits;
use cupmachine_engine::games::{Holes, Pegs};
use cupmachine_engine::solitaire::{Pruning, Solver};
use cupmachine_engine::{AnyGame, AnyPosition, Game};
use serde_json::json;

use crate::commands::pegs::solution;
use crate::figures::{elapsed, grouped};
use crate::output::Output;
use crate::start::board;

pub fn run(game: Pegs, pegs: Holes, limits: &Limits, output: Output) -> anyhow::Result<()> {
    let (started, mut solver) = (Instant::now(), Solver::new(&game, Pruning::ALL));
    let jumps = solution::await_search("Solving", || solver.solve(pegs, limits))?;
    let (time, nodes) = (started.elapsed(), solver.effort().nodes);
    if output.json {
        let mut object = solution::object(&game, jumps.as_deref());
        object["value"] = json!(if jumps.is_some() { 1 } else { -1 });
        object["best"] =
            jumps.iter().flatten().take(1).map(|first| game.move_text(*first)).collect();
        (object["nodes"], object["seconds"]) = (json!(nodes), json!(time.as_secs_f64()));
        return Ok(output.object(&object)?);
    }
    output.lines(board(&AnyGame::Pegs(game), &AnyPosition::Pegs(pegs), output.look))?;
    output.lines(solution::lines(&game, pegs, jumps.as_deref(), output.look))?;
    Ok(output.say(format!("{} nodes in {}.", grouped(nodes), elapsed(time)))?)
}
