//! Large buffers that are kept for the next job.
//!
//! A buffer that one thread fills and another frees goes back to the system, and mapping it again costs as much as
//! solving the easy puzzles that it holds.

use std::ops::RangeInclusive;
use std::sync::{Mutex, MutexGuard, PoisonError};

#[derive(Default)]
pub(super) struct Spares(Mutex<Vec<Vec<u8>>>);

impl Spares {
    const MOST: usize = 64;
    /// The bytes in a buffer that is worth keeping.
    const SIZES: RangeInclusive<usize> = 32 << 10..=512 << 10;

    fn lock(&self) -> MutexGuard<'_, Vec<Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// An empty buffer with room for this many bytes.
    pub(super) fn take(&self, bytes: usize) -> Vec<u8> {
        if !Self::SIZES.contains(&bytes) {
            return Vec::with_capacity(bytes);
        }
        let mut buffer = self.lock().pop().unwrap_or_default();
        buffer.reserve_exact(bytes.next_power_of_two());
        buffer
    }

    pub(super) fn give(&self, mut buffer: Vec<u8>) {
        if Self::SIZES.contains(&buffer.capacity()) {
            buffer.clear();
            let mut spares = self.lock();
            if spares.len() < Self::MOST {
                spares.push(buffer);
            }
        }
    }
}
