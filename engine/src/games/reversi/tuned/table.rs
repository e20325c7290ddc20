//! The transposition table, which threads share without locks.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::games::reversi::kernel::Board;
use crate::search::INFINITY;
use crate::tuned::memory::{Words, prefetch};

/// Four entries of two words: one cache line.
const BUCKET_WORDS: usize = 8;
const CLAIMS: usize = 512;
/// Giving back more than this in small pages would make a search milliseconds late.
const LEAST_BYTES_ON_HUGE_PAGES: usize = 8 << 20;
/// In place of a best move.
pub(super) const NO_SQUARE: u32 = 64;

/// Two independent hashes: one finds the bucket, so all 64 bits of the other tell positions apart.
#[derive(Clone, Copy, Debug)]
pub(super) struct Key {
    place: u64,
    check: u64,
}

impl Key {
    #[inline(always)]
    pub fn of(board: Board) -> Key {
        let mix = |first: u64, second: u64| {
            let product = u128::from(board.own ^ first) * u128::from(board.other ^ second);
            product as u64 ^ (product >> 64) as u64
        };
        Key {
            place: mix(0x243f_6a88_85a3_08d3, 0x9319_8a2e_0370_7345),
            check: mix(0xa409_3822_299f_31d1, 0xc82e_fa98_ec4e_6c89),
        }
    }
}

/// What a search found out about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub lower: i32,
    pub upper: i32,
    pub depth: u32,
    pub square: u32,
}

impl Entry {
    pub const UNKNOWN: Entry =
        Entry { lower: -INFINITY, upper: INFINITY, depth: 0, square: NO_SQUARE };

    /// The result of a search between `alpha` and `beta`.
    #[inline(always)]
    pub fn found(value: i32, (alpha, beta): (i32, i32), depth: u32, square: u32) -> Entry {
        Entry {
            lower: if value > alpha { value } else { -INFINITY },
            upper: if value < beta { value } else { INFINITY },
            depth,
            square,
        }
    }

    /// A value that makes such a search needless.
    #[inline(always)]
    pub fn settles(self, (alpha, beta): (i32, i32), depth: u32) -> Option<i32> {
        if self.depth < depth {
            None
        } else if self.lower >= beta || self.lower == self.upper {
            Some(self.lower)
        } else {
            (self.upper <= alpha).then_some(self.upper)
        }
    }

    /// The top byte says how much work it saves, so that the least word is the first to be replaced.
    #[inline(always)]
    fn pack(self, empties: u32) -> u64 {
        u64::from(self.lower as u16)
            | u64::from(self.upper as u16) << 16
            | u64::from(self.square) << 32
            | u64::from(self.depth) << 40
            | u64::from(self.depth.min(empties)) << 56
    }

    #[inline(always)]
    fn unpack(word: u64) -> Entry {
        Entry {
            lower: (word as i16).into(),
            upper: ((word >> 16) as i16).into(),
            square: ((word >> 32) as u8).into(),
            depth: ((word >> 40) as u8).into(),
        }
    }
}

/// An entry is its data, and its check XOR that data: halves from two writers match no position.
#[derive(Debug)]
pub(super) struct BoundsTable {
    words: Words,
    /// The positions that some thread is searching now.
    claims: Vec<AtomicU64>,
}

impl BoundsTable {
    pub fn new(bytes: usize) -> BoundsTable {
        let words = Words::zeroed((bytes / size_of::<u64>()).max(BUCKET_WORDS));
        let words = if bytes >= LEAST_BYTES_ON_HUGE_PAGES { words.on_huge_pages() } else { words };
        BoundsTable { words, claims: (0..CLAIMS).map(|_| AtomicU64::new(0)).collect() }
    }

    #[inline(always)]
    fn bucket(&self, key: Key) -> &[[AtomicU64; 2]] {
        let buckets = self.words.as_chunks::<BUCKET_WORDS>().0;
        buckets[((u128::from(key.place) * buckets.len() as u128) >> 64) as usize].as_chunks().0
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        prefetch(&self.bucket(key)[0]);
    }

    #[inline(always)]
    pub fn probe(&self, key: Key) -> Entry {
        for [seal, data] in self.bucket(key) {
            let data = data.load(Relaxed);
            if seal.load(Relaxed) ^ data == key.check {
                return Entry::unpack(data);
            }
        }
        Entry::UNKNOWN
    }

    #[inline(always)]
    pub fn store(&self, key: Key, mut entry: Entry, empties: u32) {
        let bucket = self.bucket(key);
        let (mut slot, mut least) = (&bucket[0], u64::MAX);
        for candidate in bucket {
            let data = candidate[1].load(Relaxed);
            if candidate[0].load(Relaxed) ^ data == key.check {
                let old = Entry::unpack(data);
                if old.depth > entry.depth {
                    return;
                }
                // A search that failed low has not learnt which move is best.
                if entry.lower == -INFINITY {
                    entry.square = old.square;
                }
                if old.depth == entry.depth && old.lower <= entry.upper && entry.lower <= old.upper
                {
                    entry.lower = entry.lower.max(old.lower);
                    entry.upper = entry.upper.min(old.upper);
                }
                slot = candidate;
                break;
            }
            if data < least {
                (slot, least) = (candidate, data);
            }
        }
        let data = entry.pack(empties);
        slot[0].store(key.check ^ data, Relaxed);
        slot[1].store(data, Relaxed);
    }

    /// Marks a position as being searched until the claim is dropped. `None` if it already is.
    /// Claims only guide the order of moves, so a lost one does no harm.
    pub fn claim(&self, key: Key) -> Option<Claim<'_>> {
        let mark = &self.claims[key.place as usize % CLAIMS];
        (mark.swap(key.check, Relaxed) != key.check).then(|| Claim(mark))
    }
}

#[derive(Debug)]
pub(super) struct Claim<'a>(&'a AtomicU64);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}
