//! Finding moves and turning discs in the fastest way that this processor has.

use super::bitboard;

/// A position without colours: the discs of the mover and of the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    pub own: u64,
    pub other: u64,
}

impl Board {
    #[inline(always)]
    pub fn passed(self) -> Board {
        Board { own: self.other, other: self.own }
    }

    #[inline(always)]
    pub fn discs(self) -> u64 {
        self.own | self.other
    }

    /// The mover's margin if the game ended here. Empty squares count for the winner.
    #[inline(always)]
    pub fn margin(self, empty: u64) -> i32 {
        let lead = self.own.count_ones() as i32 - self.other.count_ones() as i32;
        lead + lead.signum() * empty.count_ones() as i32
    }
}

/// One instruction set. Holding a value proves that the processor has it.
pub(crate) trait Kernel: Copy + Send + Sync {
    /// Runs `work` as a function compiled for this instruction set. Only what is inlined into it
    /// gains, so mark the closure `#[inline(always)]`, and wrap each recursive function anew.
    fn compiled<T>(self, work: impl FnOnce() -> T) -> T;

    /// The squares of `empty` on which the mover may place a disc.
    fn placements(self, board: Board, empty: u64) -> u64;

    /// The discs that turn when the mover places one on an empty square.
    fn flips(self, board: Board, square: u32) -> u64;

    #[inline(always)]
    fn play(self, board: Board, square: u32) -> Board {
        let turned = self.flips(board, square);
        Board { own: board.other ^ turned, other: board.own | turned | 1 << square }
    }

    /// The square of `set` that has `rank` lower ones.
    #[inline(always)]
    fn nth(self, set: u64, rank: u32) -> u32 {
        (0..rank).fold(set, |rest, _| rest & (rest - 1)).trailing_zeros()
    }
}

/// Plain 64-bit arithmetic, for any processor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Kernel for Portable {
    #[inline(always)]
    fn compiled<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn placements(self, board: Board, empty: u64) -> u64 {
        bitboard::placements(board.own, board.other, empty)
    }

    #[inline(always)]
    fn flips(self, board: Board, square: u32) -> u64 {
        bitboard::flips(board.own, board.other, 1 << square)
    }
}

/// Evaluates `$body` with `$kernel` bound to the best kernel that this processor has.
macro_rules! with_kernel {
    (|$kernel:ident| $body:expr) => {
        'chosen: {
            #[cfg(target_arch = "x86_64")]
            if let Some($kernel) = $crate::games::reversi::avx2::Avx2::detect() {
                break 'chosen ($body);
            }
            let $kernel = $crate::games::reversi::kernel::Portable;
            break 'chosen ($body);
        }
    };
}
pub(crate) use with_kernel;
