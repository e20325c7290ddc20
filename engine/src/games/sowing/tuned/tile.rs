//! Works out endgames by the hundred: one large row against each of a tile of small rows.
//!
//! A rank is the sum of a part for each row, once the rows' totals are fixed. So among moves that do
//! the same to the other row, the ranks they lead to lie apart by offsets that hold for every large
//! row. One move of such a batch is played, and the rest cost an addition and a load.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicU8;

use rustc_hash::FxHashMap;

use super::layout::{Rows, total};
use super::sower::{Effect, Sower};
use crate::games::dots::grid::members;
use crate::tuned::gains::Endgame;
use crate::tuned::memory::prefetch;

/// So many small rows keep what they touch within the second-level cache.
pub(super) const TILE: usize = 512;
/// The next small rows, or the next large ones, need the ranks that follow.
const AHEAD: usize = 64;

/// A small row's place in the tile, and the pit that is sown.
type Case = (usize, u8);

#[derive(Debug)]
struct Batch {
    first: Case,
    /// For each case, its rank less that of the first, times [`TILE`], plus its place.
    offsets: Vec<isize>,
}

impl Batch {
    fn new(cases: &[Case], rank: impl Fn(Case) -> u64) -> Batch {
        let (first, base) = (cases[0], rank(cases[0]));
        let packed =
            |case: &Case| rank(*case).wrapping_sub(base) as isize * TILE as isize + case.0 as isize;
        Batch { first, offsets: cases.iter().map(packed).collect() }
    }

    /// The place and the endgame of each case, if the first has this rank.
    #[inline(always)]
    fn each<'a>(
        &self,
        gains: &'a [AtomicU8],
        rank: u64,
        mut visit: impl FnMut(usize, Endgame<'a>),
    ) {
        for packed in &self.offsets {
            let rank = (rank as usize).wrapping_add_signed(packed >> TILE.ilog2());
            prefetch(gains.get(rank + AHEAD).unwrap_or(&gains[0]));
            visit(*packed as usize % TILE, Endgame(&gains[rank]));
        }
    }
}

#[derive(Debug)]
pub(super) struct Tile<'a> {
    sower: Sower,
    gains: &'a [AtomicU8],
    smalls: &'a [u64],
    /// For a move of the large row, the small rows by the seeds that it would capture.
    large_moves: FxHashMap<Effect, Vec<Batch>>,
    /// The moves of the small rows by their effect, with a batch for each number of seeds captured.
    small_moves: Vec<(Effect, Vec<Case>, FxHashMap<i32, Batch>)>,
    /// The positions themselves, with the large row to move and with the small.
    positions: [Option<Batch>; 2],
}

impl<'a> Tile<'a> {
    pub fn new(sower: Sower, gains: &'a [AtomicU8], smalls: &'a [u64]) -> Tile<'a> {
        let cases =
            (0..smalls.len()).flat_map(|place| pits_of(smalls[place]).map(move |pit| (place, pit)));
        let groups = grouped(cases, |(place, pit)| sower.effect(smalls[place], pit));
        let small_moves = groups
            .into_iter()
            .map(|(effect, cases)| (effect, cases, FxHashMap::default()))
            .collect();
        Tile {
            sower,
            gains,
            smalls,
            large_moves: FxHashMap::default(),
            small_moves,
            positions: [None, None],
        }
    }

    pub fn work_out(&mut self, large: u64) {
        let (sower, gains, smalls) = (self.sower, self.gains, self.smalls);
        let facing = |place: usize| Rows { own: large, far: smalls[place] };
        let sow = |rows: Rows, pit: u8| {
            let step = sower.sow(rows, pit);
            (step, sower.layout.rank(step.board))
        };
        let improve = |best: &mut [i32; TILE], batch: &Batch, rows: Rows, pit: u8| {
            let (step, rank) = sow(rows, pit);
            batch.each(gains, rank, |place, next| {
                best[place] = best[place].max(step.worth(next.gain()))
            });
        };

        let mut best = [i32::MIN; TILE];
        for pit in pits_of(large) {
            let effect = sower.effect(large, pit);
            let batches = self.large_moves.entry(effect).or_insert_with(|| {
                let cases = (0..smalls.len()).map(|place| (place, pit));
                let groups = grouped(cases, |(place, _)| prey(effect, smalls[place]));
                groups
                    .values()
                    .map(|cases| Batch::new(cases, |case| sow(facing(case.0), pit).1))
                    .collect()
            });
            batches.iter().for_each(|batch| improve(&mut best, batch, facing(batch.first.0), pit));
        }
        self.record(0, &best, facing);

        best.fill(i32::MIN);
        let turned = |place: usize| facing(place).swapped();
        for (effect, cases, batches) in &mut self.small_moves {
            let new = || Batch::new(cases, |(place, pit)| sow(turned(place), pit).1);
            let batch = batches.entry(prey(*effect, large)).or_insert_with(new);
            improve(&mut best, batch, turned(batch.first.0), batch.first.1);
        }
        self.record(1, &best, turned);
    }

    fn record(&mut self, side: usize, best: &[i32; TILE], rows: impl Fn(usize) -> Rows) {
        let rank = |(place, _): Case| self.sower.layout.rank(rows(place));
        let cases = || (0..self.smalls.len()).map(|place| (place, 0)).collect::<Vec<_>>();
        let batch = self.positions[side].get_or_insert_with(|| Batch::new(&cases(), rank));
        batch.each(self.gains, rank(batch.first), |place, endgame| endgame.set_gain(best[place]));
    }
}

fn pits_of(own: u64) -> impl Iterator<Item = u8> {
    members(Rows { own, far: 0 }.filled().into())
}

/// The seeds of `row` that a move from the other side would capture.
fn prey(effect: Effect, row: u64) -> i32 {
    total((row + effect.spilled) & effect.threatened)
}

fn grouped<K: Ord>(
    cases: impl Iterator<Item = Case>,
    key: impl Fn(Case) -> K,
) -> BTreeMap<K, Vec<Case>> {
    let mut groups = BTreeMap::<K, Vec<Case>>::new();
    cases.for_each(|case| groups.entry(key(case)).or_default().push(case));
    groups
}
