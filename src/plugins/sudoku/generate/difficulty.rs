//! How a puzzle is brought down to a grade of difficulty, or to a technique.

use super::Draft;
use crate::Error;
use crate::analysis::Difficulty;
use crate::analysis::hints::{Guide, Tier};
use crate::engine::{Cell, Limits, Model, Stepper, Subtlety};
use crate::plugins::sudoku::techniques::steps_up_to;

/// The techniques that can be asked for, each with the highest rating that it has. Hints call them the same, but for
/// capitals and spaces.
pub(super) const TECHNIQUES: [(&str, u32); 19] = [
    ("naked-single", 23),
    ("pointing", 26),
    ("claiming", 28),
    ("naked-pair", 30),
    ("x-wing", 32),
    ("hidden-pair", 34),
    ("naked-triple", 36),
    ("swordfish", 38),
    ("hidden-triple", 40),
    ("skyscraper", 40),
    ("two-string-kite", 41),
    ("turbot-fish", 42),
    ("xy-wing", 42),
    ("xyz-wing", 44),
    ("unique-rectangle", 48),
    ("unique-loop", 53),
    ("wxyz-wing", 56),
    ("bivalue-universal-grave", 61),
    ("nishio", 79),
];

/// Rates puzzles that have one solution against what was asked for.
#[derive(Debug)]
pub(super) struct Grader {
    pub(super) aim: Aim,
    pub(super) rater: Rater,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    Grade(Difficulty),
    /// One of [`TECHNIQUES`], and nothing harder.
    Technique(&'static str, u32),
}

/// Who would rate the puzzle.
#[derive(Debug)]
pub(super) enum Rater {
    /// The named techniques, on boxes of so many rows and columns.
    Techniques(usize, usize),
    /// The engine, on these rules, with the cells that a player knows of.
    Engine(Model, Vec<bool>),
}

impl Grader {
    /// Whether the draft is as was asked. If `may_restore`, one that is too hard first gets some givens back.
    pub(super) fn fit(&self, draft: &mut Draft<'_>, may_restore: bool, limits: &Limits) -> Result<bool, Error> {
        match self.is_hard_enough(&draft.givens, limits)? {
            None if may_restore => self.restore(draft, limits),
            verdict => Ok(verdict == Some(true)),
        }
    }

    /// Bisects the order of removal for a point where the puzzle grew too hard, and goes back to just before it.
    fn restore(&self, draft: &mut Draft<'_>, limits: &Limits) -> Result<bool, Error> {
        let dug = std::mem::replace(&mut draft.givens, draft.solution.clone());
        let mut fitting = 0;
        let mut too_hard = draft.order.len();
        let mut is_hard_enough = self.aim == Aim::Grade(Difficulty::Easy);
        while fitting + 1 < too_hard {
            let middle = fitting.midpoint(too_hard);
            let mut givens = draft.givens.clone();
            for &cell in draft.order[fitting..middle].iter().copied().flatten() {
                givens[cell] = dug[cell];
            }
            if let Some(verdict) = self.is_hard_enough(&givens, limits)? {
                fitting = middle;
                is_hard_enough = verdict;
                draft.givens = givens;
            } else {
                too_hard = middle;
            }
        }
        Ok(is_hard_enough)
    }

    /// `None` if it is too hard.
    fn is_hard_enough(&self, givens: &[u8], limits: &Limits) -> Result<Option<bool>, Error> {
        Ok(match (&self.rater, self.aim) {
            (&Rater::Techniques(rows, columns), Aim::Technique(name, ceiling)) => {
                let is_named = |step: &(&str, u32)| step.0.to_lowercase().replace(' ', "-") == name;
                steps_up_to(rows, columns, givens, ceiling).map(|steps| steps.iter().any(is_named))
            }
            // Chains are slow, and never need to be found.
            (&Rater::Techniques(rows, columns), Aim::Grade(Difficulty::Expert)) => {
                Some(steps_up_to(rows, columns, givens, *Difficulty::Hard.ratings().end()).is_none())
            }
            (&Rater::Techniques(rows, columns), Aim::Grade(difficulty)) => {
                steps_up_to(rows, columns, givens, *difficulty.ratings().end()).map(|steps| {
                    let grades = steps.iter().map(|step| Difficulty::of(step.1));
                    let hard_steps = grades.clone().filter(|&grade| grade >= Difficulty::Hard).count();
                    difficulty.is_met_by(grades.max().unwrap_or(Difficulty::Easy), hard_steps)
                })
            }
            (Rater::Engine(rules, told), Aim::Grade(difficulty)) => {
                let mut model = rules.clone();
                for (cell, &digit) in (0..).map(Cell::new).zip(givens).filter(|&(_, &digit)| digit != 0) {
                    model.give(cell, digit.into());
                }
                let stepper = Stepper::new(&model, told.clone(), limits)?;
                needed_tier(stepper, difficulty)?.map(|tier| tier.grade() == difficulty)
            }
            (Rater::Engine(..), Aim::Technique(..)) => None,
        })
    }
}

fn needed_tier(mut stepper: Stepper, difficulty: Difficulty) -> Result<Option<Tier>, Error> {
    stepper.wake_all(Subtlety::Plain);
    for &tier in Tier::up_to(difficulty) {
        if tier.exhaust(&mut stepper, Guide::default())?.is_some() && stepper.open_cells().next().is_none() {
            return Ok(Some(tier));
        }
    }
    Ok(None)
}
