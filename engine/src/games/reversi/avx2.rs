//! The kernel that follows all four lines through a square at once, one in each lane of a vector.
#![allow(unsafe_code, reason = "instructions that are chosen at run time have no safe interface")]

use std::arch::x86_64::*;
use std::sync::LazyLock;

use super::bitboard::{LINES, RAYS};
use super::kernel::{Board, Kernel};

/// AVX2, and the bit instructions that came with it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

impl Avx2 {
    #[inline]
    pub fn detect() -> Option<Avx2> {
        static FOUND: LazyLock<bool> = LazyLock::new(|| {
            is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("popcnt")
        });
        FOUND.then_some(Avx2(()))
    }
}

impl Kernel for Avx2 {
    #[inline(always)]
    fn compiled<T>(self, work: impl FnOnce() -> T) -> T {
        #[inline]
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: only `detect` makes a `self`, after finding these features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn placements(self, board: Board, empty: u64) -> u64 {
        // SAFETY: as above.
        unsafe { line_ends(board) & empty }
    }

    #[inline(always)]
    fn flips(self, board: Board, square: u32) -> u64 {
        // SAFETY: as above.
        unsafe { flips(board, square) }
    }

    #[inline(always)]
    fn nth(self, set: u64, rank: u32) -> u32 {
        // SAFETY: as above.
        unsafe { _pdep_u64(1 << rank, set).trailing_zeros() }
    }
}

/// The squares just beyond each line of the opponent's discs that starts at one of the mover's.
#[inline]
#[target_feature(enable = "avx2")]
fn line_ends(board: Board) -> u64 {
    let (own, step) = (lanes([board.own; 4]), lanes(STEPS));
    let through = _mm256_and_si256(lanes([board.other; 4]), lanes(CROSSABLE));
    let pairs_up = _mm256_and_si256(through, _mm256_sllv_epi64(through, step));
    let pairs_down = _mm256_srlv_epi64(pairs_up, step);
    let mut up = _mm256_and_si256(through, _mm256_sllv_epi64(own, step));
    let mut down = _mm256_and_si256(through, _mm256_srlv_epi64(own, step));
    let leap = _mm256_add_epi64(step, step);
    for (over_up, over_down, by) in
        [(through, through, step), (pairs_up, pairs_down, leap), (pairs_up, pairs_down, leap)]
    {
        up = _mm256_or_si256(up, _mm256_and_si256(over_up, _mm256_sllv_epi64(up, by)));
        down = _mm256_or_si256(down, _mm256_and_si256(over_down, _mm256_srlv_epi64(down, by)));
    }
    union(_mm256_or_si256(_mm256_sllv_epi64(up, step), _mm256_srlv_epi64(down, step)))
}

#[inline]
#[target_feature(enable = "avx2")]
fn flips(board: Board, square: u32) -> u64 {
    let (own, other) = (lanes([board.own; 4]), lanes([board.other; 4]));
    let rays = &RAYS[square as usize % 64];
    let (rising, falling) = (lanes(rays.rising), lanes(rays.falling));

    // Upwards, subtracting one finds the first square that is not the opponent's.
    let stops = _mm256_andnot_si256(other, rising);
    let to_first_stop = _mm256_xor_si256(stops, _mm256_add_epi64(stops, lanes([u64::MAX; 4])));
    let run = _mm256_and_si256(to_first_stop, rising);
    let is_open = _mm256_cmpeq_epi64(_mm256_and_si256(run, own), _mm256_setzero_si256());
    let up = _mm256_andnot_si256(is_open, _mm256_and_si256(run, other));

    // Downwards, a line is closed if the mover's discs on it outweigh its gaps as a number.
    let anchors = _mm256_and_si256(own, falling);
    let gaps = _mm256_xor_si256(_mm256_andnot_si256(other, falling), anchors);
    let mut beyond = anchors;
    for doublings in 0..3 {
        let by = _mm256_sllv_epi64(lanes(STEPS), lanes([doublings; 4]));
        beyond = _mm256_or_si256(beyond, _mm256_srlv_epi64(beyond, by));
    }
    let closed = _mm256_and_si256(_mm256_cmpgt_epi64(anchors, gaps), falling);
    union(_mm256_or_si256(up, _mm256_andnot_si256(beyond, closed)))
}

const STEPS: [u64; 4] =
    [LINES[0].0 as u64, LINES[1].0 as u64, LINES[2].0 as u64, LINES[3].0 as u64];
const CROSSABLE: [u64; 4] = [LINES[0].1, LINES[1].1, LINES[2].1, LINES[3].1];

#[inline]
#[target_feature(enable = "avx2")]
fn lanes([a, b, c, d]: [u64; 4]) -> __m256i {
    _mm256_setr_epi64x(a as i64, b as i64, c as i64, d as i64)
}

#[inline]
#[target_feature(enable = "avx2")]
fn union(sets: __m256i) -> u64 {
    let halves = _mm_or_si128(_mm256_castsi256_si128(sets), _mm256_extracti128_si256::<1>(sets));
    _mm_cvtsi128_si64(_mm_or_si128(halves, _mm_unpackhi_epi64(halves, halves))) as u64
}

#[cfg(test)]
mod tests {
    use super::super::bitboard::{each, squares};
    use super::super::kernel::Portable;
    use super::*;
    use crate::Random;

    #[test]
    fn it_agrees_with_the_portable_kernel_on_boards_of_every_size_and_mix() {
        let Some(fast) = Avx2::detect() else { return };
        let mut random = Random::seeded(1);
        for round in 0..30_000 {
            let all = squares([4, 6, 8][round % 3]);
            let mut sparse = |draws| (0..draws).fold(all, |set, _| set & random.next_seed());
            let (empty, own) = (sparse(1 + round % 4), sparse(1 + round % 5));
            let board = Board { own: own & !empty, other: all & !own & !empty };
            assert_eq!(fast.placements(board, empty), Portable.placements(board, empty));
            for (rank, square) in (0..).zip(each(empty)) {
                assert_eq!(fast.flips(board, square), Portable.flips(board, square), "{board:x?}");
                assert_eq!([fast.nth(empty, rank), Portable.nth(empty, rank)], [square; 2]);
            }
        }
    }
}
