//! Sixteen numbers side by side, and the bits of a mask: what the vector searches are built from.

use fearless_simd::{prelude::*, u16x16};

/// The nodes that are searched at once. It is the same at every instruction-set level, so that the search is too.
pub(crate) const LANES: usize = 16;

/// One number for each lane, in registers.
pub(crate) type Vector<S> = u16x16<S>;

/// One number for each lane, in memory.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(crate) struct Row(pub(crate) [u16; LANES]);

impl Row {
    #[inline(always)]
    pub(crate) fn load<S: Simd>(&self, simd: S) -> Vector<S> {
        Vector::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub(crate) fn store<S: Simd>(&mut self, vector: Vector<S>) {
        vector.store_array(&mut self.0);
    }
}

/// The places of the bits that are set, lowest first.
#[inline(always)]
pub(crate) fn bits(mask: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut mask = mask.into();
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// Every level that this machine has.
#[cfg(test)]
pub(crate) fn instruction_sets() -> Vec<fearless_simd::Level> {
    use fearless_simd::Level;
    let best = Level::new();
    let mut levels = vec![best];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        levels.extend(best.as_avx2().map(Simd::level));
        levels.extend(best.as_sse4_2().map(Simd::level));
        levels.extend(best.as_sse2().map(Simd::level));
    }
    levels.push(Level::baseline());
    levels
}
