//! Proves that a game ends, by finding a weight for each piece that play uses up.
//!
//! If no move raises the board's total weight and all moves of one seat lower it, a game can last only
//! as long as there is weight to lose.

use super::grid::{Grid, members};
use super::masks::{Planes, Rewrite};
use super::move_table::MoveTable;
use super::{MAX_LENGTH, Piece};

/// A weight for a piece on each square.
type Weights = [i32; 64];

/// Whether every game is over within [`MAX_LENGTH`] moves.
pub(super) fn is_proven_to_end(
    grid: &Grid,
    start: Planes,
    moves: &MoveTable,
    seats: usize,
) -> bool {
    let candidates = candidates(grid);
    let movers = &moves.seats[..seats];
    // By candidate, kind of piece and rewrite.
    let changes: Vec<[Vec<i32>; 3]> = candidates
        .iter()
        .map(|weights| {
            Piece::ALL.map(|piece| moves.rewrites().map(|r| change(r, piece, weights)).collect())
        })
        .collect();
    let count = candidates.len();
    (0..count.pow(3)).any(|number| {
        let chosen = [number % count, number / count % count, number / count / count];
        let total =
            |place: usize| (0..3).map(|kind| changes[chosen[kind]][kind][place]).sum::<i32>();
        let (mut first, mut lowering) = (0, 0);
        for mover in movers {
            let places = first..first + mover.rewrites.len();
            first = places.end;
            if places.clone().any(|place| total(place) > 0) {
                return false;
            }
            lowering += places.map(total).all(|change| change < 0) as usize;
        }
        let to_lose =
            (0..3).map(|kind| weight_to_lose(grid, start[kind], &candidates[chosen[kind]]));
        let turns = to_lose.sum::<i32>() as usize + 1;
        lowering > 0 && turns * (1 + seats - lowering) <= MAX_LENGTH.into()
    })
}

/// No weight, minus one each, and the distance from each side and corner plus a little or a lot.
/// A lot lets a capture outweigh a step back.
fn candidates(grid: &Grid) -> Vec<Weights> {
    let along = |step: i32, at: i32, size: u8| match step {
        0 => 0,
        1 => at,
        _ => i32::from(size) - 1 - at,
    };
    let slopes = (-1..=1).flat_map(|down| (-1..=1).map(move |right| (down, right)));
    let distances =
        slopes.flat_map(|slope| [(slope, 1), (slope, 8)]).map(|((down, right), base)| {
            std::array::from_fn(|index| {
                let (row, column) = grid.offset(index as u8);
                base + along(down, row, grid.rows) + along(right, column, grid.columns)
            })
        });
    [[0; 64], [-1; 64]].into_iter().chain(distances).collect()
}

fn weight(squares: u64, weights: &Weights) -> i32 {
    members(squares).map(|square| weights[usize::from(square)]).sum()
}

/// The most by which a rewrite can raise the weight of one kind of piece.
fn change(rewrite: &Rewrite, piece: Piece, weights: &Weights) -> i32 {
    weight(rewrite.puts[piece as usize], weights) - weight(rewrite.takes(piece), weights)
        + (-weight(rewrite.sweeps(), weights)).max(0)
}

fn weight_to_lose(grid: &Grid, pieces: u64, weights: &Weights) -> i32 {
    weight(pieces, weights) - weight(grid.squares, weights).min(0)
}
