//! The positions that a search has found to be lost.

use crate::games::Holes;

const WAYS: usize = 8;
const FIRST_BUCKETS: usize = 1 << 8;

/// Holes 1 to 32 of each position, or 0 where there is none. Hole 33 is the bucket's lowest bit.
type Bucket = [u32; WAYS];

/// A set that grows to a limit and then forgets, which costs time but never truth.
#[derive(Clone, Debug)]
pub(super) struct DeadPositions {
    buckets: Vec<Bucket>,
    count: usize,
}

impl DeadPositions {
    pub fn new() -> DeadPositions {
        DeadPositions { buckets: vec![[0; WAYS]; FIRST_BUCKETS], count: 0 }
    }

    #[inline]
    pub fn contains(&self, pegs: Holes) -> bool {
        let bucket = &self.buckets[self.bucket_of(pegs)];
        // A lone peg in hole 33 has the key of a free place, so it is never remembered.
        let wanted = pegs.0 as u32;
        wanted != 0 && bucket.iter().fold(false, |found, key| found | (*key == wanted))
    }

    /// A full bucket forgets the position with the fewest pegs, which is the quickest to redo.
    pub fn insert(&mut self, pegs: Holes) {
        let index = self.bucket_of(pegs);
        let bucket = &mut self.buckets[index];
        if let Some(free) = bucket.iter_mut().find(|key| **key == 0) {
            *free = pegs.0 as u32;
            self.count += 1;
        } else if let Some(smallest) = bucket.iter_mut().min_by_key(|key| key.count_ones()) {
            *smallest = pegs.0 as u32;
        }
    }

    /// Doubles the room if it is getting short, and if old and new together fit in `memory_bytes`.
    pub fn make_room(&mut self, memory_bytes: usize) {
        let crowded = 5 * self.count > 2 * WAYS * self.buckets.len();
        if !crowded || 3 * size_of_val(&self.buckets[..]) > memory_bytes {
            return;
        }
        let larger = DeadPositions { buckets: vec![[0; WAYS]; 2 * self.buckets.len()], count: 0 };
        for (index, bucket) in std::mem::replace(self, larger).buckets.into_iter().enumerate() {
            for key in bucket.into_iter().filter(|key| *key != 0) {
                self.insert(Holes(u64::from(key) | (index as u64 & 1) << 32));
            }
        }
    }

    #[inline]
    fn bucket_of(&self, pegs: Holes) -> usize {
        let mixed = pegs.0.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let index = mixed >> (u64::BITS - self.buckets.len().ilog2());
        (index & !1 | pegs.0 >> 32) as usize
    }
}
