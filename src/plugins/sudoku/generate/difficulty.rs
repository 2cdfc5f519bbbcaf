//! The grades of difficulty, and how a puzzle is brought down to one.

use std::ops::RangeInclusive;

use super::Draft;
use crate::plugins::sudoku::techniques::rating_up_to;

/// How hard a puzzle's hardest step is, on the Sudoku Explainer scale.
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

/// The highest rating below expert, in tenths.
const HARD_CEILING: u32 = 49;

impl Difficulty {
    /// In tenths.
    fn ratings(self) -> RangeInclusive<u32> {
        match self {
            Self::Easy => 0..=15,
            Self::Medium => 16..=25,
            Self::Hard => 26..=HARD_CEILING,
            Self::Expert => HARD_CEILING + 1..=u32::MAX,
        }
    }
}

/// Rates puzzles that have one solution against one grade.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grader {
    pub(super) difficulty: Difficulty,
    /// The rows and columns of a box.
    pub(super) boxes: (usize, usize),
}

impl Grader {
    /// Whether the draft is of this grade. If `may_restore`, one that is too hard first gets some givens back.
    pub(super) fn fit(self, draft: &mut Draft<'_>, may_restore: bool) -> bool {
        let mut rating = self.rating(&draft.givens);
        if may_restore && self.is_too_hard(rating) {
            rating = self.restore(draft);
        }
        self.difficulty.ratings().contains(&rating)
    }

    /// Bisects the order of removal for a point where the puzzle grew too hard, and goes back to just before it.
    fn restore(self, draft: &mut Draft<'_>) -> u32 {
        let dug = std::mem::replace(&mut draft.givens, draft.solution.clone());
        let (mut fitting, mut too_hard, mut rating) = (0, draft.order.len(), 0);
        while fitting + 1 < too_hard {
            let middle = fitting.midpoint(too_hard);
            let mut givens = draft.givens.clone();
            draft.order[fitting..middle].iter().copied().flatten().for_each(|&cell| givens[cell] = dug[cell]);
            match self.rating(&givens) {
                tried if self.is_too_hard(tried) => too_hard = middle,
                tried => (fitting, rating, draft.givens) = (middle, tried, givens),
            }
        }
        rating
    }

    fn is_too_hard(self, rating: u32) -> bool {
        rating > *self.difficulty.ratings().end()
    }

    /// The rating, or `u32::MAX` if it is above the grade or is expert. Chains are slow, and never need to be found.
    fn rating(self, givens: &[u8]) -> u32 {
        let ceiling = HARD_CEILING.min(*self.difficulty.ratings().end());
        rating_up_to(self.boxes.0, self.boxes.1, givens, ceiling).unwrap_or(u32::MAX)
    }
}
