//! What a Kalah position is likely to bring the mover.
//!
//! Seeds that can move without leaving their side are worth most: they let a player wait until the
//! other runs dry. The weights are from a regression on the values of deep searches, adjusted by
//! the nodes that proofs take.

use super::layout::{ROW, Rows, total};
use crate::games::sowing::pits::{ONE_IN_EACH_PIT, Row};

/// Fuller pits are so rare that they may be misjudged.
const FULLEST: usize = 31;

#[derive(Clone, Copy, Debug, Default)]
struct Pit {
    /// In quarters of a seed, on the mover's side and on the other.
    own: i16,
    far: i16,
    /// The pit of its own side in which its last seed falls, as a byte of ones, if it stays there.
    landing: u64,
}

#[derive(Debug)]
pub(super) struct Worth {
    by_pit_and_seeds: Box<[[Pit; FULLEST + 1]; ROW]>,
    pits: u8,
}

impl Worth {
    pub fn new(pits: u8) -> Worth {
        let pit = |pit: i16, seeds: i16| {
            let to_store = i16::from(pits) - pit;
            let coming_round = (seeds - to_store - i16::from(pits) + 1).max(0);
            let (staying, spilling) = (8 + 3 * seeds, 2 * to_store - 4 + 4 * coming_round);
            match seeds {
                0 => Pit::default(),
                _ if seeds < to_store => {
                    Pit { own: staying, far: staying, landing: 0xff << (8 * (pit + seeds)) }
                }
                _ if seeds == to_store => Pit { own: staying - 3, far: staying - 12, landing: 0 },
                _ => Pit { own: spilling, far: spilling, landing: 0 },
            }
        };
        let row = |number: usize| std::array::from_fn(|seeds| pit(number as i16, seeds as i16));
        Worth { by_pit_and_seeds: Box::new(std::array::from_fn(row)), pits }
    }

    /// In quarters of a seed.
    #[inline(always)]
    pub fn of(&self, rows: Rows) -> i32 {
        let (mut worth, mut landings) = (0, 0);
        let mut add = |pit: usize| {
            let entry =
                |row: u64| &self.by_pit_and_seeds[pit][(row >> (8 * pit)) as usize & FULLEST];
            worth += i32::from(entry(rows.own).own) - i32::from(entry(rows.far).far);
            landings |= entry(rows.own).landing;
        };
        (0..6).for_each(&mut add);
        if self.pits > 6 {
            (6..ROW).for_each(add);
        }
        let empty = (Row::from_packed(rows.own).flags() ^ ONE_IN_EACH_PIT) * 0xff;
        let opposite = rows.far.swap_bytes() >> (8 * (ROW as u8 - self.pits));
        worth + 3 * total(landings & empty & opposite)
    }
}
