//! Memory for tables that threads share.
#![allow(unsafe_code, reason = "mapped pages and prefetching have no safe interface")]

use std::ops::Deref;
use std::sync::atomic::{AtomicU8, AtomicU64};

use memmap2::MmapMut;

const PAGE_BYTES: usize = 4096;

pub(crate) type Words = Atomics<AtomicU64>;
pub(crate) type Bytes = Atomics<AtomicU8>;

/// The atomic integers, for which zeroed memory is a valid value.
pub(crate) trait Atomic: Sync {}
impl Atomic for AtomicU8 {}
impl Atomic for AtomicU64 {}

/// Atomics that start as zero and begin on a cache line. A page costs nothing until it is touched.
#[derive(Debug)]
pub(crate) struct Atomics<A> {
    _pages: MmapMut,
    /// The start of the pages.
    first: *const A,
    count: usize,
}

// SAFETY: the pointer leads only to atomics, in a mapping that the value owns.
unsafe impl<A: Atomic> Send for Atomics<A> {}
// SAFETY: as above.
unsafe impl<A: Atomic> Sync for Atomics<A> {}

impl<A: Atomic> Atomics<A> {
    /// `count` of them, or that number halved as often as the system requires.
    pub fn zeroed(mut count: usize) -> Atomics<A> {
        loop {
            let bytes = count.saturating_mul(size_of::<A>()).max(PAGE_BYTES);
            match MmapMut::map_anon(bytes) {
                Ok(mut pages) => {
                    return Atomics { first: pages.as_mut_ptr().cast(), _pages: pages, count };
                }
                Err(error) if bytes == PAGE_BYTES => panic!("out of memory: {error}"),
                Err(_) => count /= 2,
            }
        }
    }

    /// Scattered probes then miss the TLB less. It is for long searches only, because in a virtual
    /// machine the first touch of a huge page can take milliseconds.
    pub fn on_huge_pages(self) -> Atomics<A> {
        #[cfg(target_os = "linux")]
        let _ = self._pages.advise(memmap2::Advice::HugePage);
        self
    }
}

impl<A: Atomic> Deref for Atomics<A> {
    type Target = [A];

    #[inline]
    fn deref(&self) -> &[A] {
        // SAFETY: the mapping is aligned to a page, zeroed, long enough, and used in no other way.
        unsafe { std::slice::from_raw_parts(self.first, self.count) }
    }
}

/// Starts to fetch what will soon be read.
#[inline]
pub(crate) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}
