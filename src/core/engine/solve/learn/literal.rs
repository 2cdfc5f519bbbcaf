//! The learner's yes-or-no variables, and their negations.

use std::ops::Not;

/// A variable or its negation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Lit(pub(super) u32);

impl Lit {
    pub(super) fn new(variable: usize, positive: bool) -> Self {
        Self(variable as u32 * 2 + u32::from(!positive))
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(super) fn variable(self) -> usize {
        self.index() / 2
    }

    #[inline]
    pub(super) fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }
}

impl Not for Lit {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
