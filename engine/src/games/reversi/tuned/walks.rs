//! Walks through the game that judge nothing: counting every line, and following one at random.

use crate::Random;
use crate::games::reversi::bitboard::each;
use crate::games::reversi::kernel::{Board, Kernel};

/// The sequences of exactly `depth` moves, which is at least 1.
pub(super) fn count<K: Kernel>(kernel: K, board: Board, empty: u64, depth: u32) -> u64 {
    kernel.compiled(
        #[inline(always)]
        move || {
            let moves = kernel.placements(board, empty);
            if moves == 0 {
                return match depth {
                    _ if kernel.placements(board.passed(), empty) == 0 => 0,
                    1 => 1,
                    _ => count(kernel, board.passed(), empty, depth - 1),
                };
            }
            if depth == 1 {
                return moves.count_ones().into();
            }
            let mut total = 0;
            for square in each(moves) {
                let (child, left) = (kernel.play(board, square), empty ^ 1 << square);
                let last_moves = if depth == 2 { kernel.placements(child, left) } else { 0 };
                total += match last_moves {
                    0 => count(kernel, child, left, depth - 1),
                    _ => last_moves.count_ones().into(),
                };
            }
            total
        },
    )
}

/// The mover's final margin after uniformly random moves.
pub(super) fn playout<K: Kernel>(
    kernel: K,
    mut board: Board,
    mut empty: u64,
    random: &mut Random,
) -> i32 {
    kernel.compiled(
        #[inline(always)]
        move || {
            let mut sign = 1;
            while empty != 0 {
                let moves = kernel.placements(board, empty);
                if moves != 0 {
                    let square = kernel.nth(moves, random.below(moves.count_ones().into()) as u32);
                    (board, empty) = (kernel.play(board, square), empty ^ 1 << square);
                } else if kernel.placements(board.passed(), empty) != 0 {
                    board = board.passed();
                } else {
                    break;
                }
                sign = -sign;
            }
            sign * board.margin(empty)
        },
    )
}
