//! Has the allocator keep what one puzzle has freed for the next.
//!
//! By default glibc hands memory back as soon as 128 KB are free, and each page then has to be faulted in again.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
pub(super) fn keep_freed_memory() {
    // SAFETY: `mallopt` takes the allocator's lock, and these two settings only choose how it gets memory.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 8 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 32 << 20);
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub(super) fn keep_freed_memory() {}
