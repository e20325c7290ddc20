//! Waiting for a search, and showing what it found.

use anyhow::anyhow;
use cupmachine_client::coach::proof_lines;
use cupmachine_client::text::{Line, Look, counted, paragraph};
use cupmachine_engine::games::{Holes, Jump, Pegs};
use cupmachine_engine::solitaire::{Proof, Unfinished};
use cupmachine_engine::{AnyGame, Game, Move};
use serde_json::{Value, json};

use crate::figures::move_texts;
use crate::output::note;
use crate::{interrupt, progress};

/// Shows a spinner during the search. If a limit stops it, the error names the flag to raise.
pub fn await_search<T>(
    doing: &'static str,
    search: impl FnOnce() -> Result<T, Unfinished>,
) -> anyhow::Result<T> {
    let spinner = progress::spinner(doing);
    let shown = spinner.downgrade();
    interrupt::on_first(move || {
        shown.upgrade().inspect(|spinner| spinner.finish_and_clear());
        note("Stopped. This search has no answer until it ends.");
        interrupt::exit()
    })?;
    search().map_err(|cause| {
        let flag = if cause == Unfinished::Memory { "--memory" } else { "--time" };
        anyhow!("{cause}; allow more with {flag}")
    })
}

pub fn object(game: &Pegs, solution: Option<&[Move]>) -> Value {
    let jumps = solution.unwrap_or_default();
    json!({
        "game": game.spec(),
        "solvable": solution.is_some(),
        "moves": move_texts(&AnyGame::Pegs(*game), jumps.iter().copied()),
        "chains": Jump::chains(jumps),
    })
}

pub fn lines(game: &Pegs, pegs: Holes, solution: Option<&[Move]>, look: Look) -> Vec<Line> {
    let Some(jumps) = solution else {
        let proof = proof_lines(Proof::of_loss(game, pegs), pegs, game.goal(), look);
        return [vec![Line::plain("There is no solution.")], proof].concat();
    };
    if jumps.is_empty() {
        return vec![Line::plain("This is already the goal.")];
    }
    let chains = Jump::chains(jumps);
    let (moves, jumps) =
        (counted(chains.len() as u64, "move"), counted(jumps.len() as u64, "jump"));
    paragraph(&format!("Solved in {moves} ({jumps}):\n{}", chains.join(" ")))
}
