//! Large sets of positions, one for each number of pegs.

use crate::games::Holes;

/// Positions taken in one step of a sweep, between looks at the limits.
pub(super) const BATCH: usize = 1 << 13;

/// Positions that all have the same number of pegs, in order.
///
/// Only holes 1 to 32 are kept: the number of pegs tells whether hole 33 is filled.
#[derive(Clone, Debug)]
pub(super) struct Level {
    pegs: usize,
    keys: Vec<u32>,
}

impl Level {
    pub fn of(only: Holes) -> Level {
        Level { pegs: only.len(), keys: vec![key(only)] }
    }

    pub fn pegs(&self) -> usize {
        self.pegs
    }

    pub fn len(&self) -> usize {
        self.keys.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.keys[..])
    }

    #[inline]
    pub fn get(&self, index: usize) -> Holes {
        restore(self.keys[index], self.pegs)
    }

    pub fn iter(&self) -> impl Iterator<Item = Holes> {
        self.keys.iter().map(|key| restore(*key, self.pegs))
    }

    /// Up to [`BATCH`] positions, from this index on.
    pub fn batch(&self, first: usize) -> impl Iterator<Item = Holes> {
        (first..self.len().min(first + BATCH)).map(|index| self.get(index))
    }

    /// The index of a position, which must have this level's number of pegs.
    #[inline]
    pub fn find(&self, position: Holes) -> Option<usize> {
        self.keys.binary_search(&key(position)).ok()
    }

    pub fn keep_those_in(&mut self, other: &Level) {
        let mut others = other.keys.iter().peekable();
        self.keys.retain(|key| {
            while others.next_if(|other| *other < key).is_some() {}
            others.peek() == Some(&key)
        });
        self.keys.shrink_to_fit();
    }
}

/// Keys are dealt into piles by their highest bits, and differ within a pile in this many.
const PILE_BITS: u32 = 21;

/// A [`Level`] that is still being gathered.
///
/// A hash set of millions would miss the cache on every insertion. Here an insertion only appends
/// to a pile, and a pile that is full drops its repeats with a bitmap that fits in the cache.
#[derive(Debug)]
pub(super) struct Gathered {
    piles: Vec<Vec<u32>>,
    seen: Vec<u64>,
}

impl Gathered {
    pub fn new() -> Gathered {
        let piles = vec![Vec::new(); 1 << (u32::BITS - PILE_BITS)];
        Gathered { piles, seen: vec![0; (1 << PILE_BITS) / 64] }
    }

    #[inline]
    pub fn insert(&mut self, position: Holes) {
        let pile = &mut self.piles[(key(position) >> PILE_BITS) as usize];
        if pile.len() == pile.capacity() {
            drop_repeats(pile, &mut self.seen);
            pile.reserve_exact(pile.len() / 2 + 16);
        }
        pile.push(key(position));
    }

    /// The most that it holds: its piles, and beside them the level that they become.
    pub fn bytes(&self) -> usize {
        2 * size_of::<u32>() * self.piles.iter().map(Vec::capacity).sum::<usize>()
    }

    /// Gives all that was gathered, and starts afresh.
    pub fn take_level(&mut self, pegs: usize) -> Level {
        self.piles.iter_mut().for_each(|pile| drop_repeats(pile, &mut self.seen));
        let mut keys = Vec::with_capacity(self.piles.iter().map(Vec::len).sum());
        for mut pile in self.piles.iter_mut().map(std::mem::take) {
            pile.sort_unstable();
            keys.append(&mut pile);
        }
        Level { pegs, keys }
    }
}

/// `seen` is all zeros before and after.
fn drop_repeats(pile: &mut Vec<u32>, seen: &mut [u64]) {
    let word = |key: u32| (key % (1 << PILE_BITS) / 64) as usize;
    let mut kept = 0;
    // Without a branch, since half of the keys are repeats and none can be foreseen.
    for index in 0..pile.len() {
        let key = pile[index];
        pile[kept] = key;
        kept += (!seen[word(key)] >> (key % 64) & 1) as usize;
        seen[word(key)] |= 1 << (key % 64);
    }
    pile.truncate(kept);
    pile.iter().for_each(|key| seen[word(*key)] = 0);
}

fn key(position: Holes) -> u32 {
    position.0 as u32
}

fn restore(key: u32, pegs: usize) -> Holes {
    Holes(u64::from(key) | (pegs as u64 - u64::from(key.count_ones())) << 32)
}
