/// Has a room's machine give its memory back to the system when it is dropped.
///
/// Once glibc has freed a large block, it takes later ones from each thread's heap, which seldom
/// shrinks. A thousand rooms that came and went then left a gigabyte resident. A fixed threshold stops that.
pub fn return_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code)]
    // SAFETY: it takes no pointer, and changes only where later blocks come from.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
    }
}
