//! Tables for a board of some size: what each sowing adds, and a number for every position.

use std::sync::OnceLock;

use crate::games::sowing::pits::{MAX_PITS, ONE_IN_EACH_PIT, Pits, Row};

pub(super) const ROW: usize = MAX_PITS as usize;

/// The mover's row and the other, a byte a pit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rows {
    pub own: u64,
    pub far: u64,
}

impl Rows {
    pub const EMPTY: Rows = Rows { own: 0, far: 0 };

    #[inline]
    pub fn of(pits: &Pits) -> Rows {
        let (own, far) = pits.sides();
        Rows { own: own.packed(), far: far.packed() }
    }

    #[inline]
    pub fn seeds(self) -> i32 {
        total(self.own + self.far)
    }

    /// How many more seeds lie on the mover's side.
    #[inline]
    pub fn surplus(self) -> i32 {
        total(self.own) - total(self.far)
    }

    /// The mover's pits that hold seeds, a bit each.
    #[inline]
    pub fn filled(self) -> u8 {
        Row::from_packed(self.own).filled().bits() as u8
    }

    #[inline]
    pub fn swapped(self) -> Rows {
        Rows { own: self.far, far: self.own }
    }
}

#[inline]
pub(super) fn total(row: u64) -> i32 {
    Row::from_packed(row).total().into()
}

/// The effect of sowing some number of seeds from some pit. Each fills a cache line.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(super) struct Sowing {
    /// What to add to each row. The first wraps round, since it also empties the pit.
    own: u64,
    far: u64,
    pub stored: u8,
    /// Where the last seed falls, counted from the mover's first pit along the way of the seeds.
    pub last: u8,
    /// If that is on the mover's side, its byte of the row, and the byte opposite in the other row.
    pub landing: u64,
    pub opposite: u64,
}

#[derive(Debug)]
pub(super) struct Layout {
    pub pits: u8,
    /// By the pit, then by the number of seeds.
    sowings: Box<[[Sowing; 256]; ROW]>,
    /// For each pit, what the seeds up to and in it add to a rank. Zero for pits that do not exist.
    rank_terms: Box<[[u64; 256]; 2 * ROW]>,
}

impl Layout {
    /// Made on first use, and shared from then on.
    pub fn of(pits: u8, sows_into_store: bool) -> &'static Layout {
        static LAYOUTS: [[OnceLock<Layout>; 2]; ROW] =
            [const { [const { OnceLock::new() }; 2] }; ROW];
        LAYOUTS[usize::from(pits) - 1][usize::from(sows_into_store)]
            .get_or_init(|| Layout::new(pits, sows_into_store))
    }

    #[cold]
    fn new(pits: u8, sows_into_store: bool) -> Layout {
        let (sowings, rank_terms) = (boxed([Sowing::default(); 256]), boxed([0; 256]));
        let mut layout = Layout { pits, sowings, rank_terms };
        let far_start = pits + u8::from(sows_into_store);
        for pit in 0..pits {
            let mut sowing = Sowing { last: pit, ..Sowing::default() };
            for entry in &mut layout.sowings[usize::from(pit)][1..] {
                sowing.own = sowing.own.wrapping_sub(1 << (8 * pit));
                sowing.last = (sowing.last + 1) % (far_start + pits);
                match sowing.last {
                    own if own < pits => sowing.own = sowing.own.wrapping_add(1 << (8 * own)),
                    far if far >= far_start => sowing.far += 1 << (8 * (far - far_start)),
                    _ => sowing.stored += 1,
                }
                *entry = sowing;
                if sowing.last < pits {
                    entry.landing = 0xff << (8 * sowing.last);
                    entry.opposite = 0xff << (8 * (pits - 1 - sowing.last));
                }
            }
        }
        // Pascal's rule gives C(seeds + n, n + 1) for pit n: the combinatorial number system.
        let mut terms = [1u64; 256];
        terms[0] = 0;
        for pit in (0..2 * ROW).filter(|pit| pit % ROW < usize::from(pits)) {
            (1..256).for_each(|seeds| terms[seeds] = terms[seeds].wrapping_add(terms[seeds - 1]));
            layout.rank_terms[pit] = terms;
        }
        layout
    }

    /// The rows after sowing a pit, before any capture.
    #[inline(always)]
    pub fn sow(&self, rows: Rows, pit: u8) -> (Rows, &Sowing) {
        let pit = usize::from(pit) % ROW;
        let sowing = &self.sowings[pit][usize::from((rows.own >> (8 * pit)) as u8)];
        (Rows { own: rows.own.wrapping_add(sowing.own), far: rows.far + sowing.far }, sowing)
    }

    /// Numbers all positions from 0 without a gap, those with fewer seeds first.
    #[inline(always)]
    pub fn rank(&self, rows: Rows) -> u64 {
        let own = rows.own.wrapping_mul(ONE_IN_EACH_PIT);
        let far = (rows.far + (own >> 56)).wrapping_mul(ONE_IN_EACH_PIT);
        let term = |pit: usize| {
            let own = self.rank_terms[pit][usize::from((own >> (8 * pit)) as u8)];
            own.wrapping_add(self.rank_terms[ROW + pit][usize::from((far >> (8 * pit)) as u8)])
        };
        let usual = (0..6).map(term).fold(0, u64::wrapping_add);
        if self.pits <= 6 { usual } else { (6..ROW).map(term).fold(usual, u64::wrapping_add) }
    }

    /// How many positions have at most this many seeds.
    pub fn positions_up_to(&self, seeds: i32) -> u128 {
        (1..=2 * u128::from(self.pits)).fold(1, |count, n| count * (seeds as u128 + n) / n)
    }
}

/// The bits that it takes to number this many things, or all that a key has.
pub(super) fn bits_for(count: u128) -> u32 {
    count.next_power_of_two().ilog2().min(64)
}

/// An array that is never on the stack, which may be small.
fn boxed<T: Clone, const N: usize>(item: T) -> Box<[T; N]> {
    vec![item; N].try_into().ok().expect("the lengths are equal")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_leave_no_gap_and_follow_the_seeds() {
        for pits in [1, 3, 6, 8] {
            let (layout, mut level) = (Layout::of(pits, true), vec![Rows::EMPTY]);
            for seeds in 1..=4 {
                let grown = level.iter().flat_map(|&Rows { own, far }| {
                    let one_seed = (0..pits).map(|pit| 1 << (8 * pit));
                    one_seed.flat_map(move |seed| [(own + seed, far), (own, far + seed)])
                });
                let distinct: std::collections::BTreeSet<_> = grown.collect();
                level = distinct.into_iter().map(|(own, far)| Rows { own, far }).collect();
                level.sort_by_key(|rows| layout.rank(*rows));
                let expected = layout.positions_up_to(seeds - 1)..layout.positions_up_to(seeds);
                assert!(level.iter().map(|rows| u128::from(layout.rank(*rows))).eq(expected));
            }
        }
    }
}
