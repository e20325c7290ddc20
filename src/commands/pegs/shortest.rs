use cupmachine_client::text::counted;
use cupmachine_engine::games::{Jump, Pegs};
use cupmachine_engine::solitaire::fewest_moves;
use cupmachine_engine::{Game, Move};
use serde_json::{Value, json};

use super::problem::{Problem, with_remedy};
use crate::ceilings::Ceilings;
use crate::output::Output;

/// Find a solution in the fewest moves, where jumps in a row by one peg are one move
#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    problem: Problem,

    #[command(flatten)]
    ceilings: Ceilings,
}

pub fn run(arguments: Arguments, output: Output) -> anyhow::Result<()> {
    let game = arguments.problem.game()?;
    let limits = arguments.ceilings.limits();
    let jumps = fewest_moves(&game, game.start(), &limits).map_err(with_remedy)?;
    if output.json {
        return Ok(output.object(&solution_object(&game, jumps.as_deref()))?);
    }
    Ok(output.say(solution_text(jumps.as_deref()))?)
}

pub fn solution_object(game: &Pegs, solution: Option<&[Move]>) -> Value {
    let jumps = solution.unwrap_or_default();
    let moves: Vec<String> = jumps.iter().map(|jump| game.move_text(*jump)).collect();
    json!({
        "game": game.spec(),
        "solvable": solution.is_some(),
        "moves": moves,
        "chains": Jump::chains(jumps),
    })
}

pub fn solution_text(solution: Option<&[Move]>) -> String {
    match solution {
        None => "There is no solution.".to_owned(),
        Some([]) => "This is already the goal.".to_owned(),
        Some(jumps) => {
            let chains = Jump::chains(jumps);
            let moves = counted(chains.len() as u64, "move");
            format!("{moves}, {}:\n{}", counted(jumps.len() as u64, "jump"), chains.join(" "))
        }
    }
}
