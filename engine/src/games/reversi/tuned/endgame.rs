//! The last few moves of a proof, where a position must cost as little as possible.
//!
//! Every window here is null: a value above `alpha` is a lower bound, and any other an upper bound.

use super::ordering::{CORNERS, Queue, cramp, likeliest, odd_quarters};
use super::search::{PROOF, Worker};
use super::table::{Entry, Key};
use super::{last_move, stability};
use crate::games::reversi::bitboard::each;
use crate::games::reversi::kernel::{Board, Kernel};
use crate::search::{INFINITY, POINT, Stopped};

/// With more empty squares than this, it pays to order moves by the evaluation.
pub(super) const MOST_EMPTIES: u32 = 10;
/// With this few, neither the table nor sorting pays.
const MOST_EMPTIES_UNSORTED: u32 = 6;
const ODD_QUARTER: i32 = 30;

impl<K: Kernel> Worker<'_, K> {
    #[inline(always)]
    pub fn finish(&mut self, board: Board, empty: u64, alpha: i32) -> Result<i32, Stopped> {
        if empty.count_ones() > MOST_EMPTIES_UNSORTED {
            return self.by_mobility(board, empty, alpha);
        }
        Ok(match empty.count_ones() {
            0 => POINT * board.margin(0),
            1 => last_move::value(board, empty.trailing_zeros(), alpha),
            2 => self.last_two(board, empty, alpha),
            _ => self.by_parity(board, empty, alpha),
        })
    }

    /// Tries first the moves that leave the fewest replies.
    fn by_mobility(&mut self, board: Board, empty: u64, alpha: i32) -> Result<i32, Stopped> {
        let kernel = self.kernel;
        kernel.compiled(
            #[inline(always)]
            move || {
                let (key, window) = (Key::of(board), (alpha, alpha + 1));
                self.table.prefetch(key);
                self.visit()?;
                if let Some(most) = stability::ceiling(board, empty, alpha) {
                    return Ok(most);
                }
                let moves = kernel.placements(board, empty);
                if moves == 0 {
                    return match kernel.placements(board.passed(), empty) {
                        0 => Ok(POINT * board.margin(empty)),
                        _ => Ok(-self.by_mobility(board.passed(), empty, -alpha - 1)?),
                    };
                }
                let (mut queue, odd) =
                    (Queue::<{ MOST_EMPTIES as usize }>::new(), odd_quarters(empty));
                let known = self.table.probe(key);
                if let Some(value) = known.settles(window, PROOF) {
                    return Ok(value);
                }
                for square in each(moves) {
                    let (child, placed) = (kernel.play(board, square), 1 << square);
                    self.table.prefetch(Key::of(child));
                    let promise = cramp(kernel, child, empty ^ placed, placed)
                        + ODD_QUARTER * i32::from(placed & odd != 0)
                        + INFINITY * i32::from(square == known.square);
                    queue.push(square, promise);
                }
                let (mut best, mut best_square) = (-INFINITY, 0);
                while let Some(square) = queue.pop() {
                    let child = kernel.play(board, square);
                    let value = -self.finish(child, empty ^ 1 << square, -alpha - 1)?;
                    if value > best {
                        (best, best_square) = (value, square);
                    }
                    if value > alpha {
                        self.meter.cutoffs += 1;
                        break;
                    }
                }
                self.table.store(
                    key,
                    Entry::found(best, window, PROOF, best_square),
                    empty.count_ones(),
                );
                Ok(best)
            },
        )
    }

    /// Tries first the quarters of the board in which the mover can hope for the last move.
    fn by_parity(&mut self, board: Board, empty: u64, alpha: i32) -> i32 {
        let kernel = self.kernel;
        kernel.compiled(
            #[inline(always)]
            move || {
                self.meter.nodes += 1;
                let moves = kernel.placements(board, empty);
                if empty.count_ones() > 3
                    && let Some(most) = stability::ceiling(board, empty, alpha)
                {
                    return most;
                }
                if moves == 0 {
                    return match kernel.placements(board.passed(), empty) {
                        0 => POINT * board.margin(empty),
                        _ => -self.by_parity(board.passed(), empty, -alpha - 1),
                    };
                }
                let (mut best, mut left, odd) = (-INFINITY, moves, odd_quarters(empty));
                while left != 0 {
                    let square = likeliest(left, [odd, CORNERS]);
                    let (child, rest) = (kernel.play(board, square), empty ^ 1 << square);
                    let value = -match rest.count_ones() {
                        2 => self.last_two(child, rest, -alpha - 1),
                        _ => self.by_parity(child, rest, -alpha - 1),
                    };
                    if value > alpha {
                        self.meter.cutoffs += 1;
                        return value;
                    }
                    best = best.max(value);
                    left ^= 1 << square;
                }
                best
            },
        )
    }

    #[inline(always)]
    fn last_two(&mut self, board: Board, empty: u64, alpha: i32) -> i32 {
        self.meter.nodes += 1;
        if let Some(value) = self.either_square(board, empty, alpha) {
            return value;
        }
        match self.either_square(board.passed(), empty, -alpha - 1) {
            Some(value) => -value,
            None => POINT * board.margin(empty),
        }
    }

    /// `None` if the mover can play on neither of the two empty squares.
    #[inline(always)]
    fn either_square(&mut self, board: Board, empty: u64, alpha: i32) -> Option<i32> {
        let (low, high) = (empty.trailing_zeros(), 63 - empty.leading_zeros());
        let mut best = None;
        for (square, last) in [(low, high), (high, low)] {
            let child = self.kernel.play(board, square);
            if child.own != board.other {
                self.meter.nodes += 1;
                let value = -last_move::value(child, last, -alpha - 1);
                if value > alpha {
                    return Some(value);
                }
                best = best.max(Some(value));
            }
        }
        best
    }
}
