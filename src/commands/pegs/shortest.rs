use cupmachine_engine::Game;
use cupmachine_engine::solitaire::fewest_moves;

use super::problem::Problem;
use super::solution::{self, await_search};
use crate::ceilings::Ceilings;
use crate::output::Output;
use crate::seed::NeedlessSeed;

/// Find a solution in the fewest moves, where jumps in a row by one peg are one move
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
    let limits = arguments.ceilings.limits();
    let jumps = await_search("Searching", || fewest_moves(&game, game.start(), &limits))?;
    if output.json {
        return Ok(output.object(&solution::object(&game, jumps.as_deref()))?);
    }
    Ok(output.lines(solution::lines(&game, game.start(), jumps.as_deref(), output.look))?)
}
