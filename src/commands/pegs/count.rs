use cupmachine_engine::Game;
use cupmachine_engine::solitaire::Census;
use serde_json::json;

use super::problem::{Problem, with_remedy};
use crate::ceilings::Ceilings;
use crate::figures::grouped;
use crate::output::Output;

/// Count the positions and solutions of a game
#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    problem: Problem,

    #[command(flatten)]
    ceilings: Ceilings,
}

pub fn run(arguments: Arguments, output: Output) -> anyhow::Result<()> {
    let game = arguments.problem.game()?;
    let census = Census::take(&game, &arguments.ceilings.limits()).map_err(with_remedy)?;
    if output.json {
        return Ok(output.object(&json!({
            "game": game.spec(),
            "reachable": census.reachable,
            "winnable": census.winnable,
            // As text, because many readers of JSON round an integer beyond 2^53.
            "solutions": census.solutions.to_string(),
        }))?);
    }
    Ok(output.say(format!(
        "Reachable positions, up to symmetry  {}\nOf those, still winnable             {}\nSolutions                            {}",
        grouped(census.reachable),
        grouped(census.winnable),
        grouped(census.solutions),
    ))?)
}
