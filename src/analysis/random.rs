//! Random choices that are the same on every machine.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

#[derive(Debug)]
pub(crate) struct Random(Pcg32);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    /// Numbers that depend on a request too, so that one seed gives unrelated puzzles for two requests.
    pub(crate) fn for_request(seed: u64, request: &str) -> Self {
        Self::new(request.bytes().fold(seed, |seed, byte| Self::new(seed ^ u64::from(byte)).seed()))
    }

    /// A number below `bound` that depends only on a seed, and is far quicker than to start a generator from that. It is
    /// SplitMix64's mixing function.
    pub(crate) fn once_below(seed: u64, bound: usize) -> usize {
        let mixed = (seed ^ seed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (((mixed >> 32) * bound as u64) >> 32) as usize
    }

    pub(crate) fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `bound`, which is so far below 2^32 that the bias is negligible. Zero if `bound` is.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
