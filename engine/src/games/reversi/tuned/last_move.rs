//! The last empty square, where only the number of turned discs matters.

use crate::games::reversi::bitboard::RAYS;
use crate::games::reversi::kernel::Board;
use crate::search::POINT;

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// How many discs turn in a full line, by the place of the new disc and by the mover's discs.
static TURNED: [[u8; 256]; 8] = {
    let mut turned = [[0; 256]; 8];
    let mut done = 0;
    while done < 8 * 256 {
        let (place, own) = (done / 256, done as u32 % 256);
        let (above, below) = (own >> (place + 1), own & ((1 << place) - 1));
        let up = if above == 0 { 0 } else { above.trailing_zeros() };
        let down = if below == 0 { 0 } else { place as u32 - 1 - below.ilog2() };
        turned[place][own as usize] = (up + down) as u8;
        done += 1;
    }
    turned
};

/// The mover's final margin in hundredths. At or below `alpha` it may be only a bound.
#[inline(always)]
pub(super) fn value(board: Board, square: u32, alpha: i32) -> i32 {
    let lead = board.own.count_ones() as i32 - board.other.count_ones() as i32;
    let gained = turned(board.own, square);
    if gained > 0 {
        return POINT * (lead + 1 + 2 * gained);
    }
    let unplayed = POINT * (lead + lead.signum());
    if unplayed <= alpha {
        return unplayed;
    }
    match turned(board.other, square) {
        0 => unplayed,
        lost => POINT * (lead - 1 - 2 * lost),
    }
}

/// Multiplying gathers a column or a diagonal into one byte.
#[inline(always)]
fn turned(own: u64, square: u32) -> i32 {
    let (column, row) = (square as usize % 8, square as usize / 8 % 8);
    let rays = &RAYS[square as usize % 64];
    let diagonal = |line: usize| {
        let discs = own & (rays.rising[line] | rays.falling[line]);
        TURNED[column][(discs.wrapping_mul(FIRST_COLUMN) >> 56) as usize]
    };
    let across = TURNED[column][usize::from((own >> (8 * row)) as u8)];
    let upright = (own >> column & FIRST_COLUMN).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    (across + TURNED[row][upright as usize] + diagonal(1) + diagonal(3)).into()
}
