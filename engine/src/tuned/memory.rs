//! Memory for tables that threads share.
#![allow(unsafe_code, reason = "mapped pages and prefetching have no safe interface")]

use std::ops::Deref;
use std::sync::atomic::AtomicU64;

use memmap2::MmapMut;

const PAGE_BYTES: usize = 4096;

/// Atomic words that start as zero and begin on a cache line. A page costs nothing until it is touched.
#[derive(Debug)]
pub(super) struct Words {
    /// Holds the mapping that `first` points into.
    _pages: MmapMut,
    first: *const AtomicU64,
    count: usize,
}

// SAFETY: the pointer leads only to atomics, in a mapping that the value owns.
unsafe impl Send for Words {}
// SAFETY: as above.
unsafe impl Sync for Words {}

impl Words {
    /// `count` words, or that number halved as often as the system requires.
    pub fn zeroed(mut count: usize) -> Words {
        loop {
            let bytes = count.saturating_mul(size_of::<AtomicU64>()).max(PAGE_BYTES);
            match MmapMut::map_anon(bytes) {
                Ok(mut pages) => {
                    // Probes are scattered, so with small pages most would also miss the TLB.
                    #[cfg(target_os = "linux")]
                    let _ = pages.advise(memmap2::Advice::HugePage);
                    return Words { first: pages.as_mut_ptr().cast(), _pages: pages, count };
                }
                Err(error) if bytes == PAGE_BYTES => panic!("out of memory: {error}"),
                Err(_) => count /= 2,
            }
        }
    }
}

impl Deref for Words {
    type Target = [AtomicU64];

    #[inline]
    fn deref(&self) -> &[AtomicU64] {
        // SAFETY: the mapping is aligned to a page, zeroed, long enough, and used in no other way.
        unsafe { std::slice::from_raw_parts(self.first, self.count) }
    }
}

/// Starts to fetch what will soon be read.
#[inline]
pub(super) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}
