//! Steps that a person could take, and the coaches that find them.

mod mistakes;
mod rules;
#[cfg(test)]
mod tests;
mod trials;

pub(crate) use mistakes::Standing;
pub(crate) use rules::RuleCoach;

use crate::Error;
use crate::engine::{Cell, Solution, Values};

/// One step towards a solution.
#[derive(Clone, Debug, Default)]
pub(crate) struct Move {
    pub technique: &'static str,
    /// In tenths, on the Sudoku Explainer scale.
    pub rating: u32,
    /// Why it holds, as sentences that stop short of the conclusion.
    pub reason: String,
    pub placed: Vec<(Cell, u32)>,
    pub removed: Vec<(Cell, Values)>,
    /// The cells to look at.
    pub evidence: Vec<Cell>,
}

/// Works through a puzzle, always by the easiest step that it knows.
pub(crate) trait Coach {
    /// The next step, or `None` if the puzzle is solved or the coach is stuck. It is not yet taken.
    fn suggest(&mut self) -> Result<Option<Move>, Error>;

    /// Takes a step.
    fn take(&mut self, step: &Move);

    /// The pencil marks of a cell. There is at most one if it is filled.
    fn candidates(&self, cell: Cell) -> Values;
}

/// How a puzzle's cells and values are spoken of.
pub(crate) trait Wording {
    /// `None` for a cell that a player knows nothing of.
    fn cell(&self, cell: Cell) -> Option<String>;

    /// The value of a cell, as it follows "is".
    fn value(&self, cell: Cell, value: u32) -> String;

    fn claim(&self, cell: Cell, value: u32) -> String {
        format!("{} is {}", self.cell(cell).unwrap_or_default(), self.value(cell, value))
    }
}

/// A tenth is added to a chain's rating past each of the lengths 6, 8, 10, 14, 18, 26, 34 and so on.
pub(crate) fn chain_rating(base: u32, length: usize) -> u32 {
    let thresholds = (1..usize::BITS - 2).flat_map(|power| [2 << power, 3 << power]);
    base + thresholds.take_while(|threshold: &usize| threshold + 2 < length).count() as u32
}

/// The last resort, for a puzzle with one solution: the cell with the fewest candidates, as the search found it.
pub(crate) fn by_search(coach: &dyn Coach, solution: &Solution, wording: &dyn Wording) -> Option<Move> {
    let open = (0..solution.values().len()).map(Cell::new).filter(|&cell| coach.candidates(cell).is_open());
    let (cell, name) = open
        .filter_map(|cell| Some((cell, wording.cell(cell)?)))
        .min_by_key(|(cell, _)| coach.candidates(*cell).len())?;
    let reason =
        format!("No short argument was found, but a full search shows that only one candidate of {name} works.");
    Some(Move { technique: "search", rating: 120, reason, placed: vec![(cell, solution[cell])], ..Move::default() })
}
