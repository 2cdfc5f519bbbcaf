//! The grades of difficulty.

use std::fmt;
use std::ops::RangeInclusive;

/// How hard a puzzle's hardest step is, by its rating. The techniques that are named here are those of sudoku.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// Up to 1.5: hidden singles.
    Easy,
    /// Up to 2.5: naked singles, and patterns that give a single at once.
    Medium,
    /// Below 5.0: locked candidates, subsets, fish, wings and unique rectangles.
    Hard,
    /// From 5.0 up, which mostly means chains.
    Expert,
}

impl Difficulty {
    pub(crate) const NAMED: [(&str, Self); 4] =
        [("easy", Self::Easy), ("medium", Self::Medium), ("hard", Self::Hard), ("expert", Self::Expert)];

    /// The grade of a rating in tenths.
    pub(crate) fn of(rating: u32) -> Self {
        Self::NAMED
            .into_iter()
            .map(|(_, grade)| grade)
            .find(|grade| grade.ratings().contains(&rating))
            .unwrap_or(Self::Expert)
    }

    /// How many steps beyond the grade below it a generated puzzle has at least.
    pub(crate) fn fewest_steps(self) -> usize {
        match self {
            Self::Easy => 0,
            Self::Medium | Self::Expert => 1,
            Self::Hard => 3,
        }
    }

    /// Whether a generated puzzle is of this difficulty, given the grade of its hardest step, and how many of its steps
    /// are hard or expert.
    pub(crate) fn is_met_by(self, grade: Self, hard_steps: usize) -> bool {
        grade == self && (self < Self::Hard || hard_steps >= Self::Hard.fewest_steps())
    }

    /// In tenths.
    pub(crate) fn ratings(self) -> RangeInclusive<u32> {
        match self {
            Self::Easy => 0..=15,
            Self::Medium => 16..=25,
            Self::Hard => 26..=49,
            Self::Expert => 50..=u32::MAX,
        }
    }
}

/// Its name in lower case, as `--difficulty` takes it.
impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMED[*self as usize].0)
    }
}
