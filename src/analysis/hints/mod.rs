//! Steps that a person could take, and the coaches that find them.

mod mistakes;
mod rules;
#[cfg(test)]
mod tests;
mod trials;

use indexmap::IndexMap;

pub(crate) use mistakes::Standing;
pub(crate) use rules::RuleCoach;

use crate::Error;
use crate::engine::{Cell, Solution, Values};
use crate::read::listed;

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

impl Move {
    /// What the step places and removes, in words.
    pub fn conclusion(&self, wording: &dyn Wording) -> String {
        let placed = self.placed.iter().map(|&(cell, value)| (cell, true, Values::only(value)));
        state(placed.chain(self.removed.iter().map(|&(cell, values)| (cell, false, values))), wording, 40)
    }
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
}

/// "r1c1 is 5; r1c2 and r1c3 cannot be 4 or 7". A statement is a named cell, whether it has one of some values, and those.
/// Of the cells that the same is said of, only about `most_named` are named.
fn state(statements: impl Iterator<Item = (Cell, bool, Values)>, wording: &dyn Wording, most_named: usize) -> String {
    let mut groups: IndexMap<(bool, String), Vec<String>> = IndexMap::new();
    for (cell, holds, values) in statements {
        let values = listed(values.iter().map(|value| wording.value(cell, value)), "or");
        groups.entry((holds, values)).or_default().extend(wording.cell(cell));
    }
    let clauses = groups.into_iter().map(|((holds, values), mut cells)| {
        if cells.len() > most_named + 1 {
            let others = cells.split_off(most_named).len();
            cells.push(format!("{others} others"));
        }
        let verb = match (holds, cells.len()) {
            (false, _) => "cannot be",
            (true, 1) => "is",
            (true, _) => "are",
        };
        format!("{} {verb} {values}", listed(cells, "and"))
    });
    clauses.collect::<Vec<_>>().join("; ")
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
