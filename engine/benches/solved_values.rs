//! Solves games from their start and checks the values: `cargo bench --bench solved_values -- FILE`.
//!
//! The file is a JSON object from each game's spec to the first player's margin.

use std::collections::BTreeMap;
use std::error::Error;
use std::time::Instant;

use cupmachine_engine::agents::Limits;
use cupmachine_engine::solve::solve;
use cupmachine_engine::{AnyGame, Game};

fn main() -> Result<(), Box<dyn Error>> {
    let Some(path) = std::env::args().skip(1).find(|argument| argument != "--bench") else {
        println!("Name a file of values, such as tests/games/fixtures/values.json.");
        return Ok(());
    };
    let file = std::fs::read(&path).map_err(|why| format!("cannot read {path}: {why}"))?;
    let values: BTreeMap<String, i32> = serde_json::from_slice(&file)?;
    let threads = rayon::current_num_threads();
    let limits = Limits { memory_bytes: 2 << 30, threads, ..Limits::default() };
    let first_started = Instant::now();
    for (spec, expected) in &values {
        let (game, started) = (spec.parse::<AnyGame>()?, Instant::now());
        let solution = solve(&game, &game.start(), &limits)?;
        let (value, nodes) = (solution.value, solution.nodes);
        println!("{spec:<24} {value:>+4} {nodes:>13} nodes {:>10.2?}", started.elapsed());
        if value != *expected {
            return Err(format!("{spec} should be {expected:+}").into());
        }
    }
    println!(
        "All {} agree, in {:.1?} on {threads} threads.",
        values.len(),
        first_started.elapsed()
    );
    Ok(())
}
