//! How a puzzle is brought down to a grade of difficulty.

use super::Draft;
use crate::Error;
use crate::analysis::Difficulty;
use crate::analysis::hints::Rung;
use crate::engine::{Cell, Limits, Model, Stepper};
use crate::plugins::sudoku::techniques::rating_up_to;

/// Rates puzzles that have one solution against one grade.
#[derive(Debug)]
pub(super) struct Grader {
    pub(super) difficulty: Difficulty,
    pub(super) coach: Coach,
}

/// Who would rate the puzzle.
#[derive(Debug)]
pub(super) enum Coach {
    /// The named techniques, on boxes of so many rows and columns.
    Techniques(usize, usize),
    /// The engine, on these rules, with the cells that a player knows of.
    Engine(Model, Vec<bool>),
}

impl Grader {
    /// Whether the draft is of this grade. If `may_restore`, one that is too hard first gets some givens back.
    pub(super) fn fit(&self, draft: &mut Draft<'_>, may_restore: bool, limits: &Limits) -> Result<bool, Error> {
        let grade = match self.grade(&draft.givens, limits)? {
            None if may_restore => Some(self.restore(draft, limits)?),
            grade => grade,
        };
        Ok(grade == Some(self.difficulty))
    }

    /// Bisects the order of removal for a point where the puzzle grew too hard, and goes back to just before it.
    fn restore(&self, draft: &mut Draft<'_>, limits: &Limits) -> Result<Difficulty, Error> {
        let dug = std::mem::replace(&mut draft.givens, draft.solution.clone());
        let mut fitting = 0;
        let mut too_hard = draft.order.len();
        let mut grade = Difficulty::Easy;
        while fitting + 1 < too_hard {
            let middle = fitting.midpoint(too_hard);
            let mut givens = draft.givens.clone();
            for &cell in draft.order[fitting..middle].iter().copied().flatten() {
                givens[cell] = dug[cell];
            }
            match self.grade(&givens, limits)? {
                Some(tried) => (fitting, grade, draft.givens) = (middle, tried, givens),
                None => too_hard = middle,
            }
        }
        Ok(grade)
    }

    /// `None` if it is too hard.
    fn grade(&self, givens: &[u8], limits: &Limits) -> Result<Option<Difficulty>, Error> {
        match &self.coach {
            // Chains are slow, and never need to be found.
            &Coach::Techniques(rows, columns) => {
                let ceiling = *self.difficulty.min(Difficulty::Hard).ratings().end();
                let expert = Some(Difficulty::Expert).filter(|&expert| self.difficulty == expert);
                Ok(rating_up_to(rows, columns, givens, ceiling).map(Difficulty::of).or(expert))
            }
            Coach::Engine(rules, told) => {
                let mut model = rules.clone();
                let digits = (0..).map(Cell::new).zip(givens).filter(|&(_, &digit)| digit != 0);
                for (cell, &digit) in digits {
                    model.give(cell, digit.into());
                }
                let mut stepper = Stepper::new(&model, told.clone(), limits)?;
                for rung in Rung::up_to(self.difficulty) {
                    if rung.exhaust(&mut stepper, None)? && stepper.open_cells().next().is_none() {
                        return Ok(Some(rung.grade()));
                    }
                }
                Ok(None)
            }
        }
    }
}
