//! The questions that are put to one constraint: does it keep to what it says of itself?

use super::cases::Case;
use super::failure::{Checked, Fault};
use crate::engine::{Cell, Conflict, ConstraintPart, Limits, Model, Values, View};

/// The guesses that the search for a solution which breaks a reason may take.
const GUESSES_FOR_A_REASON: u64 = 1000;

type Narrowed = Result<Vec<Values>, Conflict>;

/// The candidates after one run.
fn after(candidates: &[Values], run: impl FnOnce(&mut View<'_>) -> Result<(), Conflict>) -> Narrowed {
    let mut after = candidates.to_vec();
    run(&mut View::new(&mut after, &mut Vec::new())).map(|()| after)
}

fn narrowed(part: &ConstraintPart<'_>, candidates: &[Values]) -> Narrowed {
    after(candidates, |view| part.constraint.narrow(view))
}

/// Holds one constraint to what its `setup` declares.
pub(super) fn setup(part: &ConstraintPart<'_>, case: &Case) -> Checked {
    let Case { candidates, filling } = case;
    let label = &part.label;
    let after = narrowed(part, candidates);
    if narrowed(part, candidates) != after {
        return Err((Fault::HiddenState, format!("{label:?} gives another result when it is run again")));
    }
    if let Ok(after) = &after
        && part.setup.is_idempotent()
        && narrowed(part, after).as_ref() != Ok(after)
    {
        return Err((Fault::NotIdempotent, format!("{label:?} finds more when it is run on its own result")));
    }
    let unwatched = |&cell: &usize| !part.setup.reads_any_cell() && !part.setup.watched.contains(&Cell::new(cell));
    for cell in (0..candidates.len()).filter(unwatched) {
        if after.as_ref().is_ok_and(|after| after[cell] != candidates[cell]) {
            return Err((Fault::UnwatchedCell, format!("{label:?} changes cell {cell}")));
        }
        let fix = |candidates: &[Values]| {
            let mut fixed = candidates.to_vec();
            fixed[cell] = Values::only(filling[cell]);
            fixed
        };
        if candidates[cell].len() > 1 && narrowed(part, &fix(candidates)) != after.as_deref().map(fix).map_err(|e| *e) {
            return Err((Fault::UnwatchedCell, format!("{label:?} acts on cell {cell} becoming {}", filling[cell])));
        }
    }
    Ok(())
}

/// Holds a constraint to the reasons that it gives. `alone` is a model of nothing but its bare rule.
pub(super) fn reasons(part: &ConstraintPart<'_>, alone: &Model, case: &Case) -> Checked {
    let before = &case.candidates;
    let updated = part.memory().map(|mut memory| after(before, |view| part.constraint.update(view, &mut memory)));
    for outcome in [narrowed(part, before)].into_iter().chain(updated) {
        let Ok(after) = outcome else {
            reason(part, alone, before, None)?;
            continue;
        };
        for cell in alone.cells() {
            for value in before[cell.index()] - after[cell.index()] {
                reason(part, alone, before, Some((cell, value)))?;
            }
        }
    }
    Ok(())
}

fn reason(part: &ConstraintPart<'_>, alone: &Model, candidates: &[Values], removed: Option<(Cell, u32)>) -> Checked {
    let reason = part.constraint.reason(&View::new(&mut candidates.to_vec(), &mut Vec::new()), removed);
    let Some(reason) = reason else { return Ok(()) };
    let what =
        removed.map_or("failing".to_owned(), |(cell, value)| format!("taking {value} from cell {}", cell.index()));
    let wrong = |why: String| Err((Fault::WrongReason, format!("that of {:?} for {what} {why}", part.label)));
    let mut model = alone.clone();
    for (cell, values) in reason.0 {
        if !candidates.get(cell.index()).is_some_and(|&left| (left - values).is_empty()) {
            return wrong(format!("says more of cell {} than is known", cell.index()));
        }
        model.restrict(cell, values);
    }
    if let Some((cell, value)) = removed {
        model.give(cell, value);
    }
    match model.solutions_within(&Limits::new().guesses(GUESSES_FOR_A_REASON)).next() {
        Some(solution) => wrong(format!("holds in {:?}, which meets the rule", solution.values())),
        None => Ok(()),
    }
}
