//! Sets of the cells of a small model, which fit in a register or two.

use std::ops::{BitAnd, BitOr, Sub};

/// Every value is below this, so that a set of values fits in a `u32`.
pub(super) const VALUES: usize = 32;

/// A set of cells, numbered below `64 * W`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Set<const W: usize>(pub(super) [u64; W]);

impl<const W: usize> Set<W> {
    pub(super) const EMPTY: Self = Self([0; W]);

    #[inline(always)]
    pub(super) fn contains(&self, cell: usize) -> bool {
        self.0[cell / 64 % W] >> (cell % 64) & 1 != 0
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, cell: usize) {
        self.0[cell / 64 % W] |= 1 << (cell % 64);
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, cell: usize) {
        self.0[cell / 64 % W] &= !(1 << (cell % 64));
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    pub(super) fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether it holds two cells or more.
    #[inline(always)]
    pub(super) fn has_several(self) -> bool {
        let (within, words) = self
            .0
            .iter()
            .fold((0, 0), |(within, words), &word| (within | word & word.wrapping_sub(1), words + u8::from(word != 0)));
        (within != 0) | (words > 1)
    }

    /// The least cell of a set that is not empty. Which word holds it is unpredictable, so there is no branch.
    #[inline(always)]
    pub(super) fn first(self) -> usize {
        let in_word = |index: usize| 64 * index + self.0[index].trailing_zeros() as usize;
        (0..W - 1).rev().fold(in_word(W - 1), |later, index| {
            std::hint::select_unpredictable(self.0[index] != 0, in_word(index), later)
        })
    }

    /// The greatest cell of a set that is not empty.
    #[inline(always)]
    pub(super) fn last(self) -> usize {
        let in_word = |index: usize| 64 * index + (self.0[index] | 1).ilog2() as usize;
        (1..W).fold(in_word(0), |earlier, index| {
            std::hint::select_unpredictable(self.0[index] != 0, in_word(index), earlier)
        })
    }

    #[inline(always)]
    pub(super) fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let first = (!self.is_empty()).then(|| self.first())?;
            let mut borrow = true;
            for word in &mut self.0 {
                let lower = word.wrapping_sub(borrow.into());
                borrow &= *word == 0;
                *word &= lower;
            }
            Some(first)
        })
    }
}

macro_rules! operator {
    ($name:ident $method:ident |$a:ident, $b:ident| $word:expr) => {
        impl<const W: usize> $name for Set<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|index| {
                    let $a = self.0[index];
                    let $b = other.0[index];
                    $word
                }))
            }
        }
    };
}

operator!(BitAnd bitand |a, b| a & b);
operator!(BitOr bitor |a, b| a | b);
operator!(Sub sub |a, b| a & !b);

impl<const W: usize> FromIterator<usize> for Set<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}
