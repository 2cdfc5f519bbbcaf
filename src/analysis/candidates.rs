//! True candidates.

use super::{any_solution, first_solutions};
use crate::Error;
use crate::engine::{Cell, End, Limits, Model, Solution, Values};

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
/// If a search is cut short by the limits.
pub fn candidates(model: &Model, cells: &[Cell], limits: &Limits) -> Result<Option<Vec<Values>>, Error> {
    /// A puzzle that is nearly sound has few solutions, and listing them is cheaper than refuting each candidate.
    const FEW: u64 = 64;

    let limits = limits.started();
    let mut seen = vec![Values::NONE; cells.len()];
    let note = |seen: &mut [Values], solution: &Solution| {
        seen.iter_mut().zip(cells).for_each(|(seen, &cell)| *seen |= Values::only(solution[cell]));
    };
    let first = first_solutions(model, FEW, &limits)?;
    first.iter().for_each(|solution| note(&mut seen, solution));
    if (first.len() as u64) < FEW {
        return Ok((!first.is_empty()).then_some(seen));
    }
    let mut model = model.clone();
    for (index, &cell) in cells.iter().enumerate() {
        for round in 0.. {
            let mut trial = model.clone();
            trial.restrict(cell, Values::ALL - seen[index]);
            let Some(solution) = varied_solution(&trial, (index as u64) << 8 | round, &limits)? else { break };
            note(&mut seen, &solution);
        }
        model.restrict(cell, seen[index]);
    }
    Ok(Some(seen))
}

/// Solutions that are unlike each other settle more candidates each, so a shuffled search goes first. It is a slow one,
/// and gives way to the model's own unless a solution comes easily.
fn varied_solution(model: &Model, seed: u64, limits: &Limits) -> Result<Option<Solution>, Error> {
    const SPARE_GUESSES: u64 = 200;
    let mut shuffled = model.clone();
    shuffled.shuffle(seed);
    let budget = (model.cells().len() as u64 + SPARE_GUESSES).min(limits.guesses.unwrap_or(u64::MAX));
    let mut solutions = shuffled.solutions_within(&limits.clone().solutions(1).guesses(budget));
    match solutions.next() {
        None if solutions.end() != Some(End::Exhausted) => any_solution(model, limits),
        found => Ok(found),
    }
}
