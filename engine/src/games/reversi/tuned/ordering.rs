//! Which move to try first.

use super::search::{PROOF, Worker};
use super::table::Key;
use crate::games::reversi::bitboard::{each, spread};
use crate::games::reversi::kernel::{Board, Kernel};
use crate::search::{INFINITY, Stopped};

pub(super) const CORNERS: u64 = 0x8100_0000_0000_0081;
const QUARTERS: [u64; 4] = [0x0f0f_0f0f, 0xf0f0_f0f0, 0x0f0f_0f0f << 32, 0xf0f0_f0f0 << 32];
const LEAST_DEPTH_TO_GLANCE: u32 = 4;

// What each feature adds to the promise of a move.
const CORNER: i32 = 40;
const BESIDE_OPEN_CORNER: i32 = -20;
const REPLY: i32 = -100;
/// An empty square next to one of the mover's discs.
const LATER_REPLY: i32 = -35;

/// Squares that come out most promising first. Most searches take only one, so it never sorts.
#[derive(Debug)]
pub(super) struct Queue<const ROOM: usize> {
    /// The promise, and the square in the lowest byte.
    items: [i32; ROOM],
    len: usize,
}

impl<const ROOM: usize> Queue<ROOM> {
    #[inline(always)]
    pub fn new() -> Self {
        Queue { items: [0; ROOM], len: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, square: u32, promise: i32) {
        self.items[self.len] = promise << 8 | square as i32;
        self.len += 1;
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<u32> {
        self.len = self.len.checked_sub(1)?;
        let mut best = self.items[self.len];
        for item in &mut self.items[..self.len] {
            (best, *item) = (best.max(*item), best.min(*item));
        }
        Some(u32::from(best as u8))
    }
}

/// The lowest of `moves`, after narrowing them to each of the `liked` sets that leaves one.
#[inline(always)]
pub(super) fn likeliest<const SETS: usize>(mut moves: u64, liked: [u64; SETS]) -> u32 {
    for set in liked {
        if moves & set != 0 {
            moves &= set;
        }
    }
    moves.trailing_zeros()
}

/// The quarters of the board that have an odd number of empty squares.
#[inline(always)]
pub(super) fn odd_quarters(empty: u64) -> u64 {
    let mut odd = 0;
    for quarter in QUARTERS {
        odd |= quarter * u64::from((empty & quarter).count_ones() % 2);
    }
    odd
}

/// How little room a move leaves the opponent. Such moves are often good, and quick to prove.
#[inline(always)]
pub(super) fn cramp<K: Kernel>(kernel: K, child: Board, empty: u64, placed: u64) -> i32 {
    let replies = kernel.placements(child, empty);
    let count = |squares: u64| squares.count_ones() as i32;
    CORNER * count(placed & CORNERS)
        + BESIDE_OPEN_CORNER * count(placed & spread(empty & CORNERS))
        + REPLY * (count(replies) + count(replies & CORNERS))
        + LATER_REPLY * count(spread(child.other) & empty)
}

impl<K: Kernel> Worker<'_, K> {
    /// Queues `moves` for a search of `depth`.
    #[inline(always)]
    pub fn order(
        &mut self,
        queue: &mut Queue<64>,
        board: Board,
        moves: u64,
        depth: u32,
    ) -> Result<(), Stopped> {
        // The larger the tree below, the deeper a glance at each move is worth.
        let (glance, eighths_of_cramp) = match depth {
            PROOF => (self.empty(board).count_ones().saturating_sub(15) / 3, 24),
            _ if depth == self.empty(board).count_ones() => (depth.saturating_sub(16) / 3, 8),
            _ => (depth.saturating_sub(7) / 3, 6),
        };
        for square in each(moves) {
            let child = self.kernel.play(board, square);
            self.table.prefetch(Key::of(child));
            let reply = match depth {
                ..LEAST_DEPTH_TO_GLANCE => 0,
                _ => self.search(child, glance, (-INFINITY, INFINITY))?,
            };
            let room = cramp(self.kernel, child, self.empty(child), 1 << square);
            queue.push(square, room * eighths_of_cramp / 8 - reply);
        }
        Ok(())
    }
}
