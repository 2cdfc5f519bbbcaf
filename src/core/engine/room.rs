//! Asking whether memory can be had, before work that would abort the process if it ran out halfway.

use std::hint::black_box;

use crate::Error;

/// Less than this is not worth asking for.
const LEAST_ASKED: usize = 32 << 20;

/// Whether so many bytes can be had now. They are reserved and given back, but never touched, which takes microseconds.
pub(crate) fn has_room(bytes: usize) -> bool {
    bytes < LEAST_ASKED || black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok()
}

/// Fails unless there is room for some work, which is named like "reading it".
#[doc(hidden)]
pub fn require_room(work: impl std::fmt::Display, bytes: usize) -> Result<(), Error> {
    if has_room(bytes) {
        return Ok(());
    }
    Err(Error::limit(format!("{work} needs about {} MB, which is not free", bytes >> 20)))
}
