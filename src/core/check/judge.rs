//! The questions that are put to a model on one case.

use std::sync::Arc;

use super::cases::{Case, accepted};
use super::failure::{Checked, Failure, Fault};
use super::promises;
use crate::engine::{Conflict, Constraint, ConstraintPart, Limits, Model, Setup, Values, View};

/// The most fillings of one case that are all compared. In a wider case only its own filling is followed.
const MOST_FILLINGS: usize = 512;

/// A constraint with only its `setup` and `narrow`: no declaration, update, reason or parts.
pub(super) struct Bare(pub(super) Arc<dyn Constraint>);

impl Constraint for Bare {
    fn setup(&self, setup: &mut Setup) {
        self.0.setup(setup);
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        self.0.narrow(view)
    }
}

pub(super) struct Judge<'a> {
    model: &'a Model,
    bare: Model,
    /// Each with a model of nothing but the bare constraint that it is part of.
    parts: Vec<(ConstraintPart<'a>, Model)>,
    rule: &'a dyn Fn(&[u32]) -> bool,
    full_pruning: bool,
}

impl<'a> Judge<'a> {
    pub(super) fn new(model: &'a Model, rule: &'a dyn Fn(&[u32]) -> bool, full_pruning: bool) -> Self {
        let bare = model.replacing(|constraint| Arc::new(Bare(constraint)));
        let mut parts = Vec::new();
        for part in model.parts() {
            let alone = bare.with_only(part.post);
            parts.push((part, alone));
        }
        Self { model, bare, parts, rule, full_pruning }
    }

    pub(super) fn broken_promise(&self, case: &Case) -> Option<Failure> {
        let (fault, detail) = self.parts.iter().find_map(|(part, _)| promises::setup(part, case).err())?;
        Some(Failure { fault, detail, candidates: case.candidates.clone() })
    }

    pub(super) fn wrong_answer(&self, case: &Case) -> Option<Failure> {
        self.answers(&self.bare, case, false)
    }

    /// Once `narrow` is known to be right, a wrong answer is the fault of what stands in for it.
    pub(super) fn wrong_extra(&self, case: &Case) -> Option<Failure> {
        if let Some((fault, detail)) =
            self.parts.iter().find_map(|(part, alone)| promises::reasons(part, alone, case).err())
        {
            return Some(Failure { fault, detail, candidates: case.candidates.clone() });
        }
        let failure = self.answers(self.model, case, self.full_pruning)?;
        if failure.fault == Fault::WeakPruning {
            return Some(failure);
        }
        let detail = format!("{}: {}", failure.fault.headline(), failure.detail);
        Some(Failure { fault: Fault::Disagreement, detail, ..failure })
    }

    fn answers(&self, model: &Model, case: &Case, full_pruning: bool) -> Option<Failure> {
        let candidates = case.candidates[..model.visible_cells()].to_vec();
        let filling = &case.filling[..candidates.len()];
        let (fault, detail) = self.solutions(model.clone(), &candidates, filling, full_pruning).err()?;
        Some(Failure { fault, detail, candidates })
    }

    /// Compares the model's solutions within the candidates with the predicate's.
    fn solutions(&self, mut model: Model, candidates: &[Values], filling: &[u32], full_pruning: bool) -> Checked {
        for (cell, &values) in model.cells().zip(candidates) {
            model.restrict(cell, values);
        }
        let left = model.propagated(&Limits::new());
        let Some(expected) = accepted(candidates, self.rule, MOST_FILLINGS) else {
            let survives = left.is_some_and(|left| filling.iter().zip(left).all(|(&value, set)| set.contains(value)));
            return if survives || !(self.rule)(filling) { Ok(()) } else { Err(lost(filling)) };
        };
        let mut seen = vec![false; expected.len()];
        for solution in model.solutions() {
            let values = &solution.values()[..candidates.len()];
            let Ok(index) = expected.binary_search_by(|other| other[..].cmp(values)) else {
                return Err((Fault::WrongSolution, format!("{values:?} breaks the rule")));
            };
            if std::mem::replace(&mut seen[index], true) {
                return Err((Fault::RepeatedSolution, format!("{values:?} does not fix every added cell")));
            }
        }
        if let Some(index) = seen.iter().position(|&seen| !seen) {
            return Err(lost(&expected[index]));
        }
        if full_pruning && let Some(left) = left {
            for (cell, &values) in left.iter().enumerate().take(candidates.len()) {
                let idle = values - expected.iter().map(|solution| solution[cell]).collect();
                if !idle.is_empty() {
                    return Err((Fault::WeakPruning, format!("cell {cell} keeps {idle:?}, which no solution uses")));
                }
            }
        }
        Ok(())
    }
}

fn lost(filling: &[u32]) -> (Fault, String) {
    (Fault::LostSolution, format!("{filling:?} meets the rule"))
}
