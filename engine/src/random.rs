use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::{Move, MoveSet};

/// The source of chance in play. A seed gives the same stream on every platform and in every release.
#[derive(Clone, Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// The stream of this seed.
    pub fn seeded(seed: u64) -> Random {
        Random(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// One of many independent streams of a seed, so that parallel work does not depend on its order.
    pub fn stream(seed: u64, stream: u64) -> Random {
        let base = Random::seeded(seed).next_seed();
        Random::seeded(Random::seeded(base ^ stream).next_seed())
    }

    /// A stream seeded by the operating system.
    pub fn unseeded() -> Random {
        Random(rand::make_rng())
    }

    /// 64 random bits, to seed another stream with.
    #[inline]
    pub fn next_seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 to `bound - 1`. Scaled here because `rand` may change its own ranges.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u64
    }

    /// True with the given probability.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        ((self.0.next_u64() >> 11) as f64) < probability * (1u64 << 53) as f64
    }

    /// One of `moves`, each as likely as the next. `None` if there is none.
    #[inline]
    pub fn pick(&mut self, moves: MoveSet) -> Option<Move> {
        moves.iter().nth(self.below(moves.len() as u64) as usize)
    }

    /// Puts `items` in a random order.
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }
}

/// A hash of a number, the same on every platform and in every release: one step of SplitMix64.
#[inline]
pub(crate) fn mixed(number: u64) -> u64 {
    let number = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let number = (number ^ number >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let number = (number ^ number >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    number ^ number >> 31
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_gives_a_pinned_stream() {
        let mut random = Random::seeded(0);
        assert_eq!(
            [random.next_seed(), random.next_seed()],
            [5987356902031041503, 7051070477665621255]
        );
    }
}
