//! The exact gain of every Kalah position of few seeds: a byte each, found by its rank.
//!
//! A move either stores seeds or brings the mover's own nearer to the store. So if positions are taken
//! by their seeds, and rows with the most advanced first, each needs only those before it.

use super::layout::Rows;
use super::sower::Sower;
use super::tile::{TILE, Tile};
use crate::search::{Meter, Stopped};
use crate::tuned::gains::{Endgame, UNIT};
use crate::tuned::memory::Bytes;

/// So that a gain fits its byte.
const MOST_SEEDS: i32 = i8::MAX as i32;
/// Fewer positions than this are done before a thread could start.
const LEAST_TO_SHARE: u64 = 1 << 16;
const LEAST_ON_HUGE_PAGES: u128 = 1 << 26;

#[derive(Debug)]
pub(super) struct Endgames {
    sower: Sower,
    gains: Bytes,
    /// All positions with up to this many seeds are known.
    seeds: i32,
    known: u64,
}

impl Endgames {
    /// It knows only the finished game, and has room for as many seeds as fit in `bytes`.
    pub fn new(sower: Sower, bytes: usize) -> Endgames {
        let sizes = (0..=MOST_SEEDS).map(|seeds| sower.layout.positions_up_to(seeds));
        let size = sizes.take_while(|size| *size <= bytes as u128).last().unwrap_or(1);
        let gains = Bytes::zeroed(size as usize);
        let gains = if size < LEAST_ON_HUGE_PAGES { gains } else { gains.on_huge_pages() };
        Endgames { sower, gains, seeds: 0, known: 1 }
    }

    pub fn bytes(&self) -> usize {
        self.gains.len()
    }

    #[inline]
    pub fn find(&self, rank: u64) -> Option<Endgame<'_>> {
        (rank < self.known).then(|| Endgame(&self.gains[rank as usize]))
    }

    /// Adds one seed at a time, within both bounds.
    pub fn extend(
        &mut self,
        most_seeds: i32,
        most_positions: u64,
        threads: usize,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        for seeds in self.seeds + 1..=most_seeds.min(MOST_SEEDS) {
            let known = self.sower.layout.positions_up_to(seeds) as u64;
            if known > most_positions.min(self.gains.len() as u64) {
                break;
            }
            meter.announce(|| format!("working out all endgames of {seeds} seeds"));
            let threads = if known < LEAST_TO_SHARE { 1 } else { threads };
            // The most even splits have the most positions, and go first.
            meter.share(threads, seeds as usize / 2 + 1, |task, meter| {
                let fewer = seeds / 2 - task as i32;
                self.work_out_split(fewer, seeds - fewer, meter)
            })?;
            (self.seeds, self.known) = (seeds, known);
        }
        Ok(())
    }

    /// The positions with so many seeds on one side and so many on the other, whoever is to move.
    fn work_out_split(&self, fewer: i32, more: i32, meter: &mut Meter) -> Result<(), Stopped> {
        let pits = self.sower.layout.pits;
        let (small_rows, large_rows) = (rows_of(fewer, pits), rows_of(more, pits));
        for smalls in small_rows.chunks(TILE) {
            let mut tile = Tile::new(self.sower, &self.gains, smalls);
            for &large in &large_rows {
                meter.nodes += 2 * smalls.len() as u64;
                meter.check()?;
                if fewer > 0 {
                    tile.work_out(large);
                } else {
                    self.sweep(Rows { own: large, far: 0 });
                }
            }
        }
        Ok(())
    }

    /// With one side empty, the other keeps its seeds.
    fn sweep(&self, rows: Rows) {
        for rows in [rows, rows.swapped()] {
            let rank = self.sower.layout.rank(rows);
            Endgame(&self.gains[rank as usize]).set_gain(UNIT * rows.surplus());
        }
    }
}

/// All the rows of so many seeds, each before any from which a move within the row leads to it.
fn rows_of(seeds: i32, pits: u8) -> Vec<u64> {
    if pits == 1 {
        return vec![seeds as u64];
    }
    let with_last = |last: i32| {
        rows_of(seeds - last, pits - 1)
            .into_iter()
            .map(move |row| row | (last as u64) << (8 * (pits - 1)))
    };
    (0..=seeds).rev().flat_map(with_last).collect()
}
