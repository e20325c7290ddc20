//! Ways to settle a position without searching its moves in full.

use super::search::{PROOF, Window, Worker, below};
use super::stability;
use super::table::Key;
use crate::games::reversi::bitboard::each;
use crate::games::reversi::kernel::{Board, Kernel};
use crate::search::{POINT, Stopped};

const LEAST_DEPTH_TO_LOOK_UP_REPLIES: u32 = 6;
const LEAST_DEPTH_TO_GUESS: u32 = 3;
/// Near a wipe-out, estimates say little.
const LARGEST_VALUE: i32 = 48 * POINT;

impl<K: Kernel> Worker<'_, K> {
    /// A bound outside the window. Only a selective search gets one that may be wrong.
    #[inline(always)]
    pub fn shortcut(
        &mut self,
        board: Board,
        moves: u64,
        depth: u32,
        (alpha, beta): Window,
    ) -> Result<Option<i32>, Stopped> {
        let empty = self.empty(board);
        if depth >= empty.count_ones()
            && let Some(most) = stability::ceiling(board, empty, alpha)
        {
            return Ok(Some(most));
        }
        if depth >= LEAST_DEPTH_TO_LOOK_UP_REPLIES {
            for square in each(moves) {
                let reply = self.table.probe(Key::of(self.kernel.play(board, square)));
                if reply.depth >= below(depth) && -reply.upper >= beta {
                    return Ok(Some(-reply.upper));
                }
            }
        }
        if self.selective && depth != PROOF && alpha + 1 == beta {
            return self.probable_cut(board, depth, alpha);
        }
        Ok(None)
    }

    /// ProbCut: a shallow search that lands far outside the window stands in for the deep one.
    #[inline(always)]
    fn probable_cut(
        &mut self,
        board: Board,
        depth: u32,
        alpha: i32,
    ) -> Result<Option<i32>, Stopped> {
        if depth < LEAST_DEPTH_TO_GUESS || alpha.abs() > LARGEST_VALUE {
            return Ok(None);
        }
        // Values swing with the side that moves last, so both depths have the same parity.
        let shallow = depth / 4 * 2 + depth % 2;
        let margin = deviation(self.empty(board).count_ones(), depth, shallow);
        let outlook = self.estimate(board) - alpha;
        let (high, low) = (alpha + margin, alpha - margin);
        if outlook > margin / 2 && self.search(board, shallow, (high, high + 1))? > high {
            return Ok(Some(alpha + 1));
        }
        if outlook < -margin / 2 && self.search(board, shallow, (low, low + 1))? <= low {
            return Ok(Some(alpha));
        }
        Ok(None)
    }
}

/// About the standard deviation of the difference between two depths, as measured in self-play.
#[inline(always)]
fn deviation(empties: u32, depth: u32, shallow: u32) -> i32 {
    510 - 7 * empties as i32 + 14 * (depth - shallow) as i32
}
