//! Both count the last move in bulk, and take turns so that they meet the same conditions.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use cupmachine_engine::{AnyGame, Game, perft};
use magpie::othello::{Board, Stone};

const DEPTH: u32 = 11;
const RUNS: usize = 5;

fn main() -> Result<(), Box<dyn Error>> {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global()?;
    let game: AnyGame = "reversi".parse()?;
    let mut rates = [Vec::new(), Vec::new()];
    for _ in 0..RUNS {
        let (our_count, ours) = timed(|| perft(&game, &game.start(), black_box(DEPTH)));
        let (peer_count, peers) =
            timed(|| count(&Board::standard(), Stone::Black, black_box(DEPTH)));
        assert_eq!(our_count, peer_count);
        rates[0].push(ours);
        rates[1].push(peers);
    }
    let [ours, peers] = rates.map(|mut rates| {
        rates.sort_by(f64::total_cmp);
        rates[RUNS / 2]
    });
    println!(
        "million leaves a second: cupmachine {ours:.0}, magpie {peers:.0}; {:.2}x",
        ours / peers
    );
    Ok(())
}

/// The count, and its millions a second.
fn timed(work: impl FnOnce() -> u64) -> (u64, f64) {
    let started = Instant::now();
    let leaves = work();
    (leaves, leaves as f64 / started.elapsed().as_secs_f64() / 1e6)
}

fn count(board: &Board, mover: Stone, depth: u32) -> u64 {
    let moves = board.moves_for(mover);
    match (moves.is_empty(), depth) {
        (true, _) if board.moves_for(mover.flip()).is_empty() => 0,
        (true, 1) => 1,
        (true, _) => count(board, mover.flip(), depth - 1),
        (false, 1) => moves.count_set().into(),
        (false, _) => {
            let after = |square| {
                let mut child = board.clone();
                child.play(mover, square);
                count(&child, mover.flip(), depth - 1)
            };
            moves.hot_bits().map(after).sum()
        }
    }
}
