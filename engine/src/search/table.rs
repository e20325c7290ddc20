use crate::Move;

const FIRST_BUCKETS: usize = 64;

/// What a search found out about one position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    /// The whole key, so that no two positions are ever confused.
    pub key: [u64; 2],
    /// Bounds on what the mover gains from here on.
    pub lower: i16,
    pub upper: i16,
    pub depth: u16,
    pub best: Move,
    /// The number of bits in the count of nodes that it took. 0 marks a free slot.
    pub work: u8,
}

const FREE: Entry =
    Entry { key: [0, 0], lower: 0, upper: 0, depth: 0, best: Move::new(0), work: 0 };

/// The costliest entry that ever came here, then the latest.
type Bucket = [Entry; 2];

/// A transposition table. It starts empty and doubles as it fills, up to its memory limit.
#[derive(Debug)]
pub(crate) struct TranspositionTable {
    buckets: Vec<Bucket>,
    most_buckets: usize,
    stores: usize,
}

impl TranspositionTable {
    pub fn new(memory_bytes: usize) -> TranspositionTable {
        // While it grows, the old buckets and the new are held together.
        let most_buckets = (memory_bytes / size_of::<Bucket>() / 3 * 2).max(1);
        TranspositionTable { buckets: Vec::new(), most_buckets, stores: 0 }
    }

    #[inline]
    pub(super) fn find(&self, key: [u64; 2]) -> Option<Entry> {
        let bucket = self.buckets.get(self.place(key))?;
        bucket.iter().find(|entry| entry.key == key && entry.work > 0).copied()
    }

    /// `may_grow` is asked only when the table is crowded.
    #[inline]
    pub(super) fn store(&mut self, entry: Entry, may_grow: impl FnOnce() -> bool) {
        self.stores += 1;
        if self.stores > self.buckets.len() {
            self.stores = 0;
            if self.buckets.is_empty() || may_grow() {
                self.grow();
            }
        }
        self.insert(entry);
    }

    #[inline]
    fn insert(&mut self, entry: Entry) {
        let place = self.place(entry.key);
        let [costliest, latest] = &mut self.buckets[place];
        if costliest.key == entry.key {
            *costliest = Entry { work: entry.work.max(costliest.work), ..entry };
        } else if entry.work >= costliest.work {
            *latest = std::mem::replace(costliest, entry);
        } else {
            *latest = entry;
        }
    }

    #[cold]
    fn grow(&mut self) {
        // Halving down from the limit makes the last doubling land on it.
        let sizes = (0..usize::BITS).map(|halvings| self.most_buckets >> halvings);
        let wanted = sizes.take_while(|size| *size > self.buckets.len().max(FIRST_BUCKETS)).last();
        let Some(size) = wanted.or(self.buckets.is_empty().then_some(self.most_buckets)) else {
            return;
        };
        let mut larger = Vec::new();
        if !self.buckets.is_empty() && larger.try_reserve_exact(size).is_err() {
            self.most_buckets = self.buckets.len();
            return;
        }
        larger.resize(size, [FREE; 2]);
        let old = std::mem::replace(&mut self.buckets, larger);
        self.stores = old.len();
        old.into_iter()
            .flatten()
            .filter(|entry| entry.work > 0)
            .for_each(|entry| self.insert(entry));
    }

    #[inline]
    fn place(&self, [low, high]: [u64; 2]) -> usize {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let mix = |bits: u64| (bits ^ bits >> 32).wrapping_mul(ODD);
        let hash = mix(mix(low) ^ high);
        ((u128::from(hash) * self.buckets.len() as u128) >> 64) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_grows_with_use_and_stays_within_its_limit() {
        for limit in [0, 1000, 100_000] {
            let mut table = TranspositionTable::new(limit);
            assert_eq!(table.buckets.capacity(), 0);
            for number in 0..50_000 {
                let before = table.buckets.len();
                table.store(Entry { key: [number, 7], work: 1, ..FREE }, || true);
                assert!(table.find([number, 7]).is_some() && table.find([number, 8]).is_none());
                let held =
                    table.buckets.len() + if table.buckets.len() > before { before } else { 0 };
                assert!(held * size_of::<Bucket>() <= limit.max(size_of::<Bucket>()));
            }
            assert_eq!(table.buckets.len(), table.most_buckets);
        }
    }
}
