//! Reversi's engine: one search that estimates by trained patterns, and proves when the end is near.

mod aspiration;
mod cuts;
mod endgame;
mod last_move;
mod ordering;
mod patterns;
mod root;
mod search;
mod stability;
mod table;
#[cfg(test)]
mod tests;
pub(crate) mod training;
mod walks;
mod weights;

use self::root::Root;
use crate::agents::{Decision, Limits};
use crate::games::reversi::kernel::with_kernel;
use crate::games::{Discs, Reversi};
use crate::tuned::{Engine, Job, Tuned};
use crate::{Random, Seat};

/// Each further empty square costs two or three times as much.
const MOST_EMPTIES_TO_SOLVE: u32 = 30;
/// A larger table takes so long to give back that a cancelled search would answer late.
const MOST_BYTES_IN_PLAY: usize = 64 << 20;

impl Tuned for Reversi {
    fn engine(&self) -> Box<dyn Engine<Reversi>> {
        Box::new(PatternEngine)
    }

    fn is_within_reach(&self, position: &Discs) -> bool {
        self.empty(position).count_ones() <= MOST_EMPTIES_TO_SOLVE
    }

    #[inline]
    fn playout(&self, position: &Discs, random: &mut Random) -> i32 {
        let (board, empty) = (position.board(), self.empty(position));
        let margin = with_kernel!(|kernel| walks::playout(kernel, board, empty, random));
        if position.mover == Seat::First { margin } else { -margin }
    }

    fn sequences(&self, position: &Discs, depth: u32) -> u64 {
        if depth == 0 {
            return 1;
        }
        with_kernel!(|kernel| walks::count(kernel, position.board(), self.empty(position), depth))
    }
}

#[derive(Debug)]
struct PatternEngine;

impl Engine<Reversi> for PatternEngine {
    fn search(&mut self, game: &Reversi, position: &Discs, job: Job<'_>) -> Vec<Decision> {
        let memory_bytes = job.limits.memory_bytes.min(MOST_BYTES_IN_PLAY);
        let job = Job { limits: &Limits { memory_bytes, ..job.limits.clone() }, ..job };
        let (ranking, meter) = with_kernel!(|kernel| Root::new(kernel, game, position, job).run());
        ranking.decisions(&meter)
    }

    fn solve(
        &mut self,
        game: &Reversi,
        position: &Discs,
        job: Job<'_>,
    ) -> Result<Vec<Decision>, u64> {
        let (ranking, meter) = with_kernel!(|kernel| Root::new(kernel, game, position, job).run());
        ranking.proven(&meter)
    }
}
