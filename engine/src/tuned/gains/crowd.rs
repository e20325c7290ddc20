use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::search::FULL_DEPTH;

const SLOT_BITS: u32 = 10;
/// A shallower search is over before another thread could make use of knowing about it.
const LEAST_DEPTH: u32 = 6;

/// The boards that threads are at work on, so that another can try a different move first (ABDADA).
///
/// It is only advice: a mark that is lost or stale costs time and changes no value.
#[derive(Debug)]
pub(super) struct Crowd {
    slots: Box<[AtomicU64; 1 << SLOT_BITS]>,
    least_stake: i32,
}

impl Crowd {
    pub fn new(root_stake: i32) -> Crowd {
        Crowd {
            slots: Box::new([const { AtomicU64::new(0) }; 1 << SLOT_BITS]),
            least_stake: root_stake / 2,
        }
    }

    /// Whether a search is large enough to be worth marking.
    #[inline]
    pub fn heeds(&self, stake: i32, depth: u32) -> bool {
        if depth == FULL_DEPTH { stake > self.least_stake } else { depth >= LEAST_DEPTH }
    }

    #[inline]
    pub fn is_at(&self, key: u64) -> bool {
        self.slot(key).load(Relaxed) == key
    }

    #[inline]
    pub fn enter(&self, key: u64) {
        self.slot(key).store(key, Relaxed);
    }

    #[inline]
    pub fn leave(&self, key: u64) {
        self.slot(key).store(0, Relaxed);
    }

    #[inline]
    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.slots[(key.wrapping_mul(super::table::ODD) >> (64 - SLOT_BITS)) as usize]
    }
}
