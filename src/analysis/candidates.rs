//! True candidates.

use super::first_solutions;
use crate::Error;
use crate::engine::{Cell, End, Inquiry, Limits, Literal, Model, Solution, Values};

/// For each of `cells`, the values that it takes in some solution; or `None` if there is no solution.
///
/// It takes at most two searches for each candidate, however many solutions there are.
///
/// ```
/// use gridwright::constraints::AllDifferent;
/// use gridwright::engine::{Cell, Limits, Model, Values};
///
/// let mut model = Model::new(3, 1..=3)?;
/// model.post(AllDifferent::new(model.cells()));
/// model.give(Cell::new(0), 1);
/// let found = gridwright::analysis::candidates(&model, &[Cell::new(2)], &Limits::new())?;
/// assert_eq!(found, Some(vec![Values::between(2, 3)]));
/// # Ok::<(), gridwright::Error>(())
/// ```
///
/// # Errors
/// If the model is not [valid](Model::validate) or lacks one of the cells, or a search is cut short by the limits.
#[track_caller]
pub fn candidates(model: &Model, cells: &[Cell], limits: &Limits) -> Result<Option<Vec<Values>>, Error> {
    /// A puzzle that is nearly sound has few solutions, and listing them is cheaper than refuting each candidate.
    const FEW: u64 = 64;

    let limits = limits.started();
    model.clone().project(cells.iter().copied())?;
    model.validate(&limits)?;
    let mut inquiry = Inquiry::new(model, &limits)?;
    let mut seen = vec![Values::NONE; cells.len()];
    let note = |seen: &mut [Values], solution: &Solution| {
        seen.iter_mut().zip(cells).for_each(|(seen, &cell)| *seen |= Values::only(solution[cell]));
    };
    let first = first_solutions(model, FEW, &limits)?;
    first.iter().for_each(|solution| note(&mut seen, solution));
    if (first.len() as u64) < FEW {
        return Ok((!first.is_empty()).then_some(seen));
    }
    // What has been found to hold in every solution, and then that the cell in question takes a new value.
    let mut assumptions: Vec<Literal> = Vec::new();
    for (index, &cell) in cells.iter().enumerate() {
        let known = assumptions.len();
        for round in 0.. {
            assumptions.truncate(known);
            assumptions.extend(seen[index].iter().map(|value| cell.is_not(value)));
            let found = match varied_solution(model, &assumptions, (index as u64) << 8 | round, &limits) {
                Ok(found) => found,
                Err(Unsettled) => inquiry.solution_with(&assumptions)?,
            };
            let Some(solution) = found else { break };
            note(&mut seen, &solution);
        }
        assumptions.truncate(known);
        assumptions.extend((model.domain(cell) - seen[index]).iter().map(|value| cell.is_not(value)));
    }
    Ok(Some(seen))
}

struct Unsettled;

/// Solutions that are unlike each other settle more candidates each, so a shuffled search goes first. It is a slow one,
/// and gives way unless an answer comes easily.
fn varied_solution(
    model: &Model,
    assumptions: &[Literal],
    seed: u64,
    limits: &Limits,
) -> Result<Option<Solution>, Unsettled> {
    const SPARE_GUESSES: u64 = 200;
    let mut shuffled = model.clone();
    assumptions.iter().for_each(|literal| shuffled.restrict(literal.cell(), literal.values()));
    shuffled.shuffle(seed);
    let budget = (model.cells().len() as u64 + SPARE_GUESSES).min(limits.guesses.unwrap_or(u64::MAX));
    let mut solutions = shuffled.solutions_within(&limits.clone().solutions(1).guesses(budget));
    match solutions.next() {
        None if solutions.end() != Some(End::Exhausted) => Err(Unsettled),
        found => Ok(found),
    }
}
