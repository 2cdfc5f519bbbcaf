//! Words of one length, stored a column at a time so that 64 of them are sifted at once.
//!
//! ```text
//!   words           bytes
//!   c a t           c c d | a o o | t w g | ranks | slack
//!   c o w
//!   d o g           sifting column 0 for {c} gives the mask 110, by which each column is then compressed
//! ```
//!
//! A vector may run past the end of a column, so its extra lanes are masked off, and the last column has slack.

use fearless_simd::{mask8x64, prelude::*, u8x16, u8x64};

use crate::engine::cells::Values;

/// The words in a vector.
pub(crate) const BLOCK: usize = 64;

/// Some words, as they lie at the start of a slice.
#[derive(Clone, Copy)]
pub(crate) struct Columns<'a> {
    pub(crate) bytes: &'a [u8],
    pub(crate) count: usize,
}

impl<'a> Columns<'a> {
    /// One byte for each word. The column after the last letter has the words' ranks.
    #[inline(always)]
    pub(crate) fn column(self, index: usize) -> &'a [u8] {
        &self.bytes[index * self.count..][..self.count]
    }

    #[inline(always)]
    fn block<S: Simd>(self, simd: S, column: usize, block: usize) -> u8x64<S> {
        u8x64::from_slice(simd, &self.bytes[column * self.count + block * BLOCK..][..BLOCK])
    }

    /// Sets `live` to a bit for each word.
    #[inline(always)]
    pub(crate) fn select_all(self, live: &mut Vec<u64>) {
        live.clear();
        live.resize(self.count / BLOCK, u64::MAX);
        if !self.count.is_multiple_of(BLOCK) {
            live.push((1 << (self.count % BLOCK)) - 1);
        }
    }

    /// Clears the bits of the words whose letter in a column is not allowed.
    #[inline(always)]
    pub(crate) fn sift<S: Simd>(self, simd: S, column: usize, allowed: Values, live: &mut [u64]) {
        // A letter's upper bits choose a byte of the set, and its lower three a bit of that.
        let set = u8x64::block_splat(u8x16::simd_from(simd, allowed.0.to_le_bytes()));
        let bits = u8x64::block_splat(u8x16::simd_from(simd, std::array::from_fn(|index| 1 << (index % 8))));
        for (block, live) in live.iter_mut().enumerate() {
            let letters = self.block(simd, column, block);
            let found = set.swizzle_dyn_within_blocks(letters >> 3 & 15) & bits.swizzle_dyn_within_blocks(letters & 7);
            *live &= !found.simd_eq(0).to_bitmask();
        }
    }

    /// Writes a column of the live words to the start of `target`, and may spoil a block of bytes after them.
    #[inline(always)]
    pub(crate) fn compress<S: Simd>(self, simd: S, column: usize, live: &[u64], target: &mut [u8]) {
        let mut written = 0;
        for (block, &live) in live.iter().enumerate() {
            let kept = self.block(simd, column, block).compress(mask8x64::from_bitmask(simd, live));
            kept.store_slice(&mut target[written..][..BLOCK]);
            written += live.count_ones() as usize;
        }
    }
}

#[inline(always)]
pub(crate) fn count_live(live: &[u64]) -> usize {
    live.iter().map(|live| live.count_ones() as usize).sum()
}

/// The letters that occur, all of which are `among` some.
#[inline(always)]
pub(crate) fn letters_in(letters: &[u8], among: Values) -> Values {
    // Most alphabets fit the narrow sets, of which a vector holds more.
    if among.0 >> u32::BITS == 0 {
        Values(letters.iter().fold(0, |set, &letter| set | 1_u32.wrapping_shl(letter.into())).into())
    } else if among.0 >> u64::BITS == 0 {
        Values(letters.iter().fold(0, |set, &letter| set | 1_u64.wrapping_shl(letter.into())).into())
    } else {
        letters.iter().map(|&letter| u32::from(letter)).collect()
    }
}
