use cupmachine_engine::Game;
use cupmachine_engine::solitaire::Census;
use serde_json::json;

use super::problem::Problem;
use super::solution::await_search;
use crate::ceilings::Ceilings;
use crate::figures::{grouped, table};
use crate::output::Output;
use crate::seed::NeedlessSeed;

/// Count the positions and solutions of a game
#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    problem: Problem,

    #[command(flatten)]
    ceilings: Ceilings,

    #[command(flatten)]
    _seed: NeedlessSeed,
}

pub fn run(arguments: Arguments, output: Output) -> anyhow::Result<()> {
    let game = arguments.problem.game()?;
    let census = await_search("Counting", || Census::take(&game, &arguments.ceilings.limits()))?;
    if output.json {
        return Ok(output.object(&json!({
            "game": game.spec(),
            "reachable": census.reachable,
            "winnable": census.winnable,
            // As text, because many readers of JSON round an integer beyond 2^53.
            "solutions": census.solutions.to_string(),
        }))?);
    }
    let rows = [
        ["Reachable positions, up to symmetry".to_owned(), grouped(census.reachable)],
        ["Of those, still winnable".to_owned(), grouped(census.winnable)],
        ["Solutions".to_owned(), grouped(census.solutions)],
    ];
    Ok(output.lines(table([&game.spec(), ">Count"], &rows))?)
}
