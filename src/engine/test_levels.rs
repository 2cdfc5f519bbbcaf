//! The instruction sets that vector code is tested at.

use fearless_simd::{Level, Simd};

/// Every level that this machine has.
pub(crate) fn instruction_sets() -> Vec<Level> {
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
