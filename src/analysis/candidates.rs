//! True candidates: the values that each cell takes in some solution.
//!
//! It takes at most two searches for each candidate, however many solutions there are.

use super::first_solutions;
use crate::Error;
use crate::engine::{Cell, End, Inquiry, Limits, Literal, Model, Solution, Values};

/// What is known so far of the values that some cells take.
pub(crate) struct Survey<'a> {
    model: &'a Model,
    cells: &'a [Cell],
    pub(crate) has_solution: bool,
    /// For each cell, the values that some solution has, and those that have not been ruled out.
    pub(crate) seen: Vec<Values>,
    pub(crate) possible: Vec<Values>,
}

impl<'a> Survey<'a> {
    pub(crate) fn new(model: &'a Model, cells: &'a [Cell]) -> Result<Self, Error> {
        model.clone().project(cells.iter().copied())?;
        let possible = cells.iter().map(|&cell| model.domain(cell)).collect();
        Ok(Self { model, cells, has_solution: false, seen: vec![Values::NONE; cells.len()], possible })
    }

    fn note(&mut self, solution: &Solution) {
        self.has_solution = true;
        for (seen, &cell) in self.seen.iter_mut().zip(self.cells) {
            *seen |= Values::only(solution[cell]);
        }
    }

    /// Finds or rules out every value. If the limits cut it short, what it has found is kept.
    pub(crate) fn settle(&mut self, limits: &Limits) -> Result<(), Error> {
        /// A puzzle that is nearly sound has few solutions, and listing them is cheaper than refuting each candidate.
        const FEW: u64 = 64;

        let model = self.model;
        let cells = self.cells;
        model.validate(limits)?;
        if let Some(left) = model.propagated(limits) {
            self.possible = cells.iter().map(|cell| left[cell.index()]).collect();
        }
        let mut inquiry = Inquiry::new(model, limits)?;
        let mut search = model.solutions_within(&limits.clone().solutions(FEW));
        let found = search.by_ref().map(|solution| self.note(&solution)).count() as u64;
        match search.end() {
            Some(end) if end != End::Exhausted && found < FEW => return Err(end.into_error()),
            _ if found < FEW => self.possible.clone_from(&self.seen),
            _ => {}
        }
        // What has been found to hold in every solution, and then that the cell in question takes a new value.
        let mut assumptions: Vec<Literal> = Vec::new();
        for (index, &cell) in cells.iter().enumerate() {
            let known = assumptions.len();
            for round in 0.. {
                assumptions.truncate(known);
                if self.seen[index] == self.possible[index] {
                    break;
                }
                assumptions.extend(self.seen[index].iter().map(|value| cell.is_not(value)));
                let found = match varied_solution(model, &assumptions, (index as u64) << 8 | round, limits) {
                    Ok(found) => found,
                    Err(Unsettled) => inquiry.solution_with(&assumptions)?,
                };
                match found {
                    Some(solution) => self.note(&solution),
                    None => self.possible[index] = self.seen[index],
                }
            }
            assumptions.extend((model.domain(cell) - self.seen[index]).iter().map(|value| cell.is_not(value)));
        }
        Ok(())
    }

    /// For each cell and each value that it has been seen with, in how many solutions it has that, up to `most`.
    pub(crate) fn count(&self, most: u64, limits: &Limits) -> Result<Vec<Vec<u64>>, Error> {
        let count = |cell: Cell, value: u32| {
            let mut model = self.model.clone();
            model.restrict(cell, Values::only(value));
            let tally = model.count(&limits.clone().solutions(most))?;
            let is_whole = tally.end() == End::Exhausted || tally.solutions() >= most.into();
            if is_whole { Ok(tally.solutions() as u64) } else { Err(tally.end().into_error()) }
        };
        // Where there are few solutions, one pass over them counts everything.
        let few = most.saturating_mul(16).min((1 << 22) / self.model.cells().len().max(1) as u64);
        let solutions = first_solutions(self.model, few, limits)?;
        let counts = |(&cell, seen): (&Cell, &Values)| {
            let of = |value: u32| match solutions.iter().filter(|solution| solution[cell] == value).count() as u64 {
                listed if listed >= most || (solutions.len() as u64) < few => Ok(listed.min(most)),
                _ => count(cell, value),
            };
            seen.iter().map(of).collect()
        };
        self.cells.iter().zip(&self.seen).map(counts).collect()
    }
}

/// A search gave up before it had an answer.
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
    for literal in assumptions {
        shuffled.restrict(literal.cell(), literal.values());
    }
    shuffled.shuffle(seed);
    let budget = (model.cells().len() as u64 + SPARE_GUESSES).min(limits.guesses.unwrap_or(u64::MAX));
    let mut solutions = shuffled.solutions_within(&limits.clone().solutions(1).guesses(budget));
    match solutions.next() {
        None if solutions.end() != Some(End::Exhausted) => Err(Unsettled),
        found => Ok(found),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::constraints::AllDifferent;
    use crate::grid::Grid;

    #[test]
    fn true_candidates_are_the_union_of_all_solutions() {
        for givens in [
            &[(0, 1), (6, 2), (12, 3), (3, 2)][..],
            &[(0, 1), (1, 2), (2, 3), (5, 2), (6, 1), (12, 1), (13, 4), (15, 3), (21, 5)],
        ] {
            let grid = Grid::new(5, 5).unwrap();
            let mut model = grid.model(1..=5).unwrap();
            for (_, line) in grid.lines() {
                model.post(AllDifferent::new(line));
            }
            for &(cell, value) in givens {
                model.give(Cell::new(cell), value);
            }
            let cells: Vec<Cell> = model.cells().collect();
            let solutions: Vec<Solution> = model.solutions().collect();
            let union = cells.iter().map(|&cell| solutions.iter().map(|solution| solution[cell]).collect());
            let mut survey = Survey::new(&model, &cells).unwrap();
            survey.settle(&Limits::new()).unwrap();
            assert!(survey.has_solution);
            assert_eq!(survey.seen, union.collect::<Vec<Values>>());
        }
    }
}
