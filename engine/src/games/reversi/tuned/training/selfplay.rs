//! Games of the search against itself, and the value that each position turned out to have.

use super::super::aspiration::close_in;
use super::super::search::{PROOF, Window, Worker, below};
use super::super::table::BoundsTable;
use super::super::weights::Weights;
use crate::agents::Limits;
use crate::games::Reversi;
use crate::games::reversi::bitboard::each;
use crate::games::reversi::kernel::{Board, Kernel};
use crate::search::{Budget, INFINITY, Meter, POINT};
use crate::{Game, Random};

const DEPTH: u32 = 4;
const SOLVED_EMPTIES: u32 = 12;
const FEWEST_EMPTIES: u32 = 4;
/// A search meets mostly positions after poor moves, so the games need some too.
const LONGEST_RANDOM_OPENING: u64 = 16;
const SLIP: f64 = 0.08;
/// How much of a label comes from the next position's, and not from its own search.
const HINDSIGHT: f32 = 0.85;
const TABLE_BYTES: usize = 128 << 10;

#[derive(Clone, Copy, Debug)]
pub(super) struct Example {
    pub board: Board,
    /// The mover's margin, in discs.
    pub label: f32,
}

/// The searches are full-width and ties are broken here, so a game does not depend on their tuning.
pub(super) fn play<K: Kernel>(kernel: K, weights: &Weights, mut random: Random) -> Vec<Example> {
    let (game, table) = (&Reversi::STANDARD, &BoundsTable::new(TABLE_BYTES));
    let meter = &mut Meter::start(Budget::default(), &Limits::default());
    let mut worker = Worker {
        kernel,
        game,
        weights,
        table,
        meter,
        selective: false,
        in_company: false,
        last_node: u64::MAX,
    };
    let opening = 1 + random.below(LONGEST_RANDOM_OPENING) as usize;
    let (mut board, mut examples, mut hindsights) = (game.start().board(), Vec::new(), Vec::new());
    let mut guess = 0;
    loop {
        let empty = worker.empty(board);
        let moves = kernel.placements(board, empty);
        if empty.count_ones() < FEWEST_EMPTIES
            || moves | kernel.placements(board.passed(), empty) == 0
        {
            break;
        }
        if moves == 0 {
            examples.push(Example { board, label: 0.0 });
            hindsights.push(1.0);
            board = board.passed();
            continue;
        }
        let is_solved = empty.count_ones() <= SOLVED_EMPTIES;
        let (value, best) =
            choose(&mut worker, board, moves, if is_solved { PROOF } else { DEPTH }, guess);
        guess = -value;
        let mut square = best;
        if examples.len() < opening || random.chance(SLIP) {
            square = kernel.nth(moves, random.below(moves.count_ones().into()) as u32);
        }
        examples.push(Example { board, label: value as f32 / POINT as f32 });
        hindsights.push(if square == best && !is_solved { HINDSIGHT } else { 0.0 });
        board = kernel.play(board, square);
    }
    let mut next = board.margin(worker.empty(board)) as f32;
    for (example, hindsight) in examples.iter_mut().zip(hindsights).rev() {
        example.label += hindsight * (-next - example.label);
        next = example.label;
    }
    examples
}

/// The value of a position and its best square. A good `guess` at the value only saves time.
fn choose<K: Kernel>(
    worker: &mut Worker<K>,
    board: Board,
    moves: u64,
    depth: u32,
    guess: i32,
) -> (i32, u32) {
    let kernel = worker.kernel;
    let mut squares: Vec<u32> = each(moves).collect();
    squares.sort_by_cached_key(|square| worker.estimate(kernel.play(board, *square)));
    let mut best = (-INFINITY, 0);
    for square in squares {
        let search = |(alpha, beta): Window| {
            Ok(-worker.search(kernel.play(board, square), below(depth), (-beta, -alpha))?)
        };
        let mut value = best.0;
        close_in(search, guess, &mut value).expect("the meter has no limits");
        if value > best.0 {
            best = (value, square);
        }
    }
    best
}
