//! Discs that can never turn, which bound the final margin.

use crate::games::reversi::bitboard::LINES;
use crate::games::reversi::kernel::Board;
use crate::search::POINT;

/// A bound of at most `alpha` on the mover's final margin, if the opponent's safe discs give one.
#[inline(always)]
pub(super) fn ceiling(board: Board, empty: u64, alpha: i32) -> Option<i32> {
    let squares = (board.discs() | empty).count_ones() as i32;
    let keeping = |discs: u64| POINT * (squares - 2 * discs.count_ones() as i32);
    // With many squares empty, few discs are safe, and looking for them is wasted.
    if keeping(board.other) > alpha || alpha < POINT * (2 * empty.count_ones() as i32 - 4) {
        return None;
    }
    Some(keeping(stable(board.other, board.discs() | empty, empty))).filter(|most| *most <= alpha)
}

/// Those of `discs` that, on each line through them, lie in a full line, at its end, or next to another such.
#[inline(always)]
pub(super) fn stable(discs: u64, squares: u64, empty: u64) -> u64 {
    let mut sheltered = [0; 4];
    for (sheltered, (step, crossable)) in sheltered.iter_mut().zip(LINES) {
        let inner = squares << step & squares >> step & crossable;
        let (mut up, mut down) = (empty, empty);
        let (mut over_up, mut over_down) = (inner, inner);
        for leap in [step, 2 * step, 4 * step] {
            up |= over_up & up << leap;
            down |= over_down & down >> leap;
            over_up &= over_up << leap;
            over_down &= over_down >> leap;
        }
        *sheltered = !(inner & (up | down));
    }
    let mut stable = 0;
    loop {
        let mut grown = discs;
        for (sheltered, (step, _)) in sheltered.into_iter().zip(LINES) {
            grown &= sheltered | stable << step | stable >> step;
        }
        if grown == stable {
            return stable;
        }
        stable = grown;
    }
}
