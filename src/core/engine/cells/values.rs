//! Sets of small numbers, as bit masks.

use std::fmt;
use std::iter::FusedIterator;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// A set of values: the candidates of a cell. `|`, `&` and `-` give union, intersection and difference.
///
/// No cell can hold a value of [`LIMIT`](Self::LIMIT) or more, so a set simply leaves those out.
///
/// ```
/// use gridwright::engine::Values;
///
/// let odd: Values = [1, 3, 5, 7, 9].into_iter().collect();
/// assert_eq!((odd & Values::above(4)).iter().collect::<Vec<_>>(), [5, 7, 9]);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Values(pub(crate) u128);

impl Values {
    /// Every value is below this. A later release may raise it.
    pub const LIMIT: u32 = u128::BITS;
    /// The empty set.
    pub const NONE: Self = Self(0);
    /// Every value.
    pub const ALL: Self = Self(u128::MAX);

    /// The set of one value.
    #[inline]
    pub const fn only(value: u32) -> Self {
        Self(1u128.unbounded_shl(value))
    }

    /// The values strictly below `bound`.
    #[inline]
    pub const fn below(bound: u32) -> Self {
        Self(!u128::MAX.unbounded_shl(bound))
    }

    /// The values strictly above `bound`.
    #[inline]
    pub const fn above(bound: u32) -> Self {
        Self((u128::MAX << 1).unbounded_shl(bound))
    }

    /// The values from `low` to `high`, both included.
    #[inline]
    pub const fn between(low: u32, high: u32) -> Self {
        Self(!(Self::below(low).0 | Self::above(high).0))
    }

    /// Whether `value` is in the set.
    #[inline]
    pub const fn contains(self, value: u32) -> bool {
        self.0.unbounded_shr(value) & 1 != 0
    }

    /// Whether the set is empty.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the two sets share a value.
    #[inline]
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// How many values the set holds.
    #[inline]
    pub const fn len(self) -> usize {
        // Without a popcount instruction each half costs a dozen operations, and the upper one is nearly always empty.
        let high = (self.0 >> 64) as u64;
        ((self.0 as u64).count_ones() + if high == 0 { 0 } else { high.count_ones() }) as usize
    }

    /// The least value.
    #[inline]
    pub const fn min(self) -> Option<u32> {
        if self.is_empty() { None } else { Some(self.0.trailing_zeros()) }
    }

    /// The greatest value.
    #[inline]
    pub const fn max(self) -> Option<u32> {
        self.0.checked_ilog2()
    }

    /// The value, if the set holds exactly one.
    #[inline]
    pub const fn single(self) -> Option<u32> {
        if self.is_open() { None } else { self.min() }
    }

    /// The set with `offset` added to each value. Those that fall below 0 are left out.
    #[inline]
    #[must_use]
    #[doc(hidden)]
    pub const fn shifted(self, offset: i32) -> Self {
        let distance = offset.unsigned_abs();
        Self(if offset < 0 { self.0.unbounded_shr(distance) } else { self.0.unbounded_shl(distance) })
    }

    /// The values, from the least up.
    #[inline]
    pub const fn iter(self) -> ValuesIter {
        ValuesIter(self)
    }

    /// Whether the set holds two values or more.
    #[inline]
    #[doc(hidden)]
    pub const fn is_open(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// Every value above the least of these, or none if there are none.
    #[inline]
    #[doc(hidden)]
    pub const fn above_least(self) -> Self {
        Self(!(self.0 ^ self.0.wrapping_sub(1)))
    }

    /// Every value below the greatest of these, or none if there are none.
    #[inline]
    pub(crate) const fn below_greatest(self) -> Self {
        Self(u128::MAX >> 1 >> (self.0 | 1).leading_zeros())
    }
}

macro_rules! set_operator {
    ($name:ident $method:ident $assign:ident $assign_method:ident |$a:ident, $b:ident| $bits:expr) => {
        impl $name for Values {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let $a = self.0;
                let $b = other.0;
                Self($bits)
            }
        }

        impl $assign for Values {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

set_operator!(BitOr bitor BitOrAssign bitor_assign |a, b| a | b);
set_operator!(BitAnd bitand BitAndAssign bitand_assign |a, b| a & b);
set_operator!(Sub sub SubAssign sub_assign |a, b| a & !b);

impl FromIterator<u32> for Values {
    #[inline]
    fn from_iter<I: IntoIterator<Item = u32>>(values: I) -> Self {
        values.into_iter().fold(Self::NONE, |set, value| set | Self::only(value))
    }
}

impl IntoIterator for Values {
    type Item = u32;
    type IntoIter = ValuesIter;

    #[inline]
    fn into_iter(self) -> ValuesIter {
        self.iter()
    }
}

impl fmt::Debug for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// The values of a [`Values`], from the least up.
#[derive(Clone, Debug)]
pub struct ValuesIter(Values);

impl Iterator for ValuesIter {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        let least = self.0.min()?;
        self.0.0 &= self.0.0 - 1;
        Some(least)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl DoubleEndedIterator for ValuesIter {
    #[inline]
    fn next_back(&mut self) -> Option<u32> {
        let greatest = self.0.max()?;
        self.0 -= Values::only(greatest);
        Some(greatest)
    }
}

impl ExactSizeIterator for ValuesIter {}
impl FusedIterator for ValuesIter {}
