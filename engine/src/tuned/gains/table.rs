//! A transposition table that threads share without locks, since an entry is one atomic word.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::entry::Entry;
use crate::search::{Meter, Stopped};
use crate::tuned::memory::{Words, prefetch};

pub(super) const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
const WAYS: usize = 4;
const BUCKET_BYTES: usize = WAYS * size_of::<u64>();
/// Most nodes are leaves or are answered by the table, and leave no entry.
const NODES_A_BUCKET: u64 = 16;
/// However short the search, a table takes up to this many if that tells all keys apart.
const FEW_BUCKETS: u64 = 1 << 16;
const GROWTH: usize = 4;
const LEAST_BUCKETS_ON_HUGE_PAGES: usize = 1 << 21;

/// Buckets of words, each an entry above the low half of its key.
///
/// Multiplying by an odd number permutes the keys of `key_bits` bits, and a bucket takes a stretch of
/// the products. While a stretch is no longer than 2^32, no two of its keys share their low half.
#[derive(Debug)]
pub(super) struct GainsTable {
    words: Words,
    most_buckets: usize,
    key_bits: u32,
    /// The odd number, shifted so that products fill the top of a word.
    multiplier: u64,
}

impl GainsTable {
    /// A table for a search of about so many nodes.
    pub fn new(nodes: u64, most_bytes: usize, key_bits: u32) -> GainsTable {
        let key_bits = key_bits.clamp(1, 64);
        let most_buckets = ((most_bytes / BUCKET_BYTES) as u64).clamp(1, 1 << (key_bits - 1));
        let to_tell_apart = Some(buckets_to_tell_apart(key_bits)).filter(|n| *n <= FEW_BUCKETS);
        let buckets = (nodes / NODES_A_BUCKET).max(to_tell_apart.unwrap_or(1)).min(most_buckets);
        GainsTable {
            words: Words::zeroed(buckets as usize * WAYS),
            most_buckets: most_buckets as usize,
            key_bits,
            multiplier: (ODD >> (64 - key_bits) | 1) << (64 - key_bits),
        }
    }

    pub fn key_bits(&self) -> u32 {
        self.key_bits
    }

    /// If not, about one probe in a thousand million finds another board's entry.
    pub fn tells_all_keys_apart(&self) -> bool {
        self.buckets().len() as u64 >= buckets_to_tell_apart(self.key_bits)
    }

    /// Makes room for a search of so many nodes. The table must tell all keys apart.
    pub fn grow(&mut self, nodes: u64, meter: &mut Meter) -> Result<(), Stopped> {
        // The old buckets and the new are held together. Dividing down makes the last step fit.
        let largest = self.most_buckets / (GROWTH + 1) * GROWTH;
        let sizes = std::iter::successors(Some(largest), |size| Some(size / GROWTH));
        let mut larger = sizes.take_while(|size| *size > self.buckets().len());
        let Some(size) = larger.find(|size| *size as u64 <= nodes / NODES_A_BUCKET) else {
            return Ok(());
        };
        let words = Words::zeroed(size * WAYS);
        let words = if size < LEAST_BUCKETS_ON_HUGE_PAGES { words } else { words.on_huge_pages() };
        if words.len() <= self.words.len() {
            return Ok(());
        }
        let grown = GainsTable { words, ..*self };
        for (place, bucket) in self.buckets().iter().enumerate() {
            if place % 1024 == 0 {
                meter.check()?;
            }
            for word in bucket.iter().map(|slot| slot.load(Relaxed)).filter(|word| *word != 0) {
                put(grown.bucket_of(self.product_of(place, word as u32)), word);
            }
        }
        *self = grown;
        Ok(())
    }

    /// The one product in a bucket's stretch whose key has this low half.
    fn product_of(&self, place: usize, low_half: u32) -> u64 {
        let shift = 64 - self.key_bits;
        let first =
            ((place as u128) << self.key_bits).div_ceil(self.buckets().len() as u128) as u64;
        let low_half = low_half.wrapping_mul((self.multiplier >> shift) as u32);
        (first + u64::from(low_half.wrapping_sub(first as u32))) << shift
    }

    #[inline]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.bucket(key));
    }

    #[inline]
    pub fn find(&self, key: u64) -> Entry {
        let words = self.bucket(key).iter().map(|slot| slot.load(Relaxed));
        let found = words.fold(0, |found, word| {
            select_unpredictable(word as u32 == key as u32, found.max(word), found)
        });
        select_unpredictable(found == 0, Entry::UNKNOWN, entry_of(found))
    }

    #[inline]
    pub fn store(&self, key: u64, entry: Entry) {
        put(self.bucket(key), u64::from(entry.0) << 32 | u64::from(key as u32));
    }

    #[inline]
    fn buckets(&self) -> &[Bucket] {
        self.words.as_chunks().0
    }

    #[inline]
    fn bucket(&self, key: u64) -> &Bucket {
        self.bucket_of(key.wrapping_mul(self.multiplier))
    }

    #[inline]
    fn bucket_of(&self, product: u64) -> &Bucket {
        &self.buckets()[((u128::from(product) * self.buckets().len() as u128) >> 64) as usize]
    }
}

type Bucket = [AtomicU64; WAYS];

#[inline]
fn entry_of(word: u64) -> Entry {
    Entry((word >> 32) as u32)
}

/// Replaces the board's own entry, or else the shallowest.
#[inline]
fn put(bucket: &Bucket, word: u64) {
    let claims = bucket.iter().zip(0..).map(|(slot, way)| {
        let old = slot.load(Relaxed);
        let claim = if old as u32 == word as u32 { 0 } else { 1 + entry_of(old).depth() as usize };
        claim * WAYS + way
    });
    bucket[claims.min().unwrap_or(0) % WAYS].store(word, Relaxed);
}

fn buckets_to_tell_apart(key_bits: u32) -> u64 {
    1 << key_bits.saturating_sub(32)
}

#[cfg(test)]
mod tests {
    use super::super::entry::Bound;
    use super::*;
    use crate::agents::Limits;
    use crate::search::Budget;

    #[test]
    fn keys_with_one_low_half_are_told_apart_before_and_after_growing() {
        let mut table = GainsTable::new(0, 1_000_000, 40);
        assert!(
            table.tells_all_keys_apart() && !GainsTable::new(0, 8000, 40).tells_all_keys_apart()
        );
        let entry = |high| Entry::UNKNOWN.updated(Bound::proven(high), Some(1), 1, 1);
        let key = |high: i32| (high as u64) << 32 | 7;
        (0..256).for_each(|high| table.store(key(high), entry(high)));
        for (nodes, buckets) in [(0, 256), (10_000, 390), (u64::MAX, 25_000)] {
            table.grow(nodes, &mut Meter::start(Budget::default(), &Limits::default())).unwrap();
            assert_eq!(table.buckets().len(), buckets);
            assert!((0..256).all(|high| table.find(key(high)).0 == entry(high).0));
        }
    }
}
