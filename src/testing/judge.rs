//! The questions that are put to a model on one case.

use super::cases::{Case, accepted};
use super::{Failure, Fault};
use crate::engine::{Cell, Model, Part, Stepper, Values};

/// The most fillings of one case that are all compared. In a wider case only its own filling is followed.
const MOST_FILLINGS: usize = 512;

type Verdict = Result<(), (Fault, String)>;

pub(super) struct Judge<'a> {
    model: &'a Model,
    parts: Vec<Part<'a>>,
    rule: &'a dyn Fn(&[u32]) -> bool,
    full_pruning: bool,
}

impl<'a> Judge<'a> {
    pub(super) fn new(model: &'a Model, rule: &'a dyn Fn(&[u32]) -> bool, full_pruning: bool) -> Self {
        Self { model, parts: model.parts(), rule, full_pruning }
    }

    pub(super) fn broken_promise(&self, case: &Case) -> Option<Failure> {
        let (fault, detail) = self.parts.iter().find_map(|part| promises(part, case).err())?;
        Some(Failure { fault, detail, candidates: case.candidates.clone() })
    }

    pub(super) fn wrong_answer(&self, case: &Case) -> Option<Failure> {
        let candidates = case.candidates[..self.model.visible_cells()].to_vec();
        let (fault, detail) = self.solutions(&candidates, &case.filling[..candidates.len()]).err()?;
        Some(Failure { fault, detail, candidates })
    }

    /// Compares the model's solutions within the candidates with the predicate's.
    fn solutions(&self, candidates: &[Values], filling: &[u32]) -> Verdict {
        let mut model = self.model.clone();
        model.cells().zip(candidates).for_each(|(cell, &values)| model.restrict(cell, values));
        let left = propagated(&model);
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
        for (cell, &values) in left.iter().flatten().enumerate().take(candidates.len()).filter(|_| self.full_pruning) {
            let idle = values - expected.iter().map(|solution| solution[cell]).collect();
            if !idle.is_empty() {
                return Err((Fault::WeakPruning, format!("cell {cell} keeps {idle:?}, which no solution uses")));
            }
        }
        Ok(())
    }
}

fn lost(filling: &[u32]) -> (Fault, String) {
    (Fault::LostSolution, format!("{filling:?} meets the rule"))
}

/// The candidates once no rule has more to say, or `None` at a conflict.
fn propagated(model: &Model) -> Option<Vec<Values>> {
    let mut stepper = Stepper::new(model).ok()?;
    stepper.settle().ok()?;
    Some(model.cells().map(|cell| stepper.candidates(cell)).collect())
}

/// Holds one constraint to what its `setup` declares.
fn promises(part: &Part<'_>, case: &Case) -> Verdict {
    let Case { candidates, filling } = case;
    let (label, after) = (&part.label, part.narrowed(candidates));
    if part.narrowed(candidates) != after {
        return Err((Fault::HiddenState, format!("{label:?} gives another result when it is run again")));
    }
    if let Ok(after) = &after
        && part.setup.is_idempotent()
        && part.narrowed(after).as_ref() != Ok(after)
    {
        return Err((Fault::NotIdempotent, format!("{label:?} finds more when it is run on its own result")));
    }
    let unwatched = |&cell: &usize| part.setup.declared && !part.setup.watched.contains(&Cell::new(cell));
    for cell in (0..candidates.len()).filter(unwatched) {
        if after.as_ref().is_ok_and(|after| after[cell] != candidates[cell]) {
            return Err((Fault::UnwatchedCell, format!("{label:?} changes cell {cell}")));
        }
        let fix = |candidates: &[Values]| {
            let mut fixed = candidates.to_vec();
            fixed[cell] = Values::only(filling[cell]);
            fixed
        };
        if candidates[cell].len() > 1 && part.narrowed(&fix(candidates)) != after.as_deref().map(fix).map_err(|e| *e) {
            return Err((Fault::UnwatchedCell, format!("{label:?} acts on cell {cell} becoming {}", filling[cell])));
        }
    }
    Ok(())
}
