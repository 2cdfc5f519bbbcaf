//! Steps that a person could take, and the coaches that find them.

mod ladder;
mod mistakes;
mod refutation;
mod rules;
mod telling;
#[cfg(test)]
mod tests;
mod trials;

use indexmap::IndexMap;

pub(crate) use ladder::Rung;
pub use mistakes::Standing;
pub(crate) use rules::RuleCoach;

use crate::Error;
use crate::engine::{Cell, Solution, Values, Wording};
use crate::read::listed;

/// The rating of a step that has no argument.
pub(crate) const SEARCH: u32 = 120;

/// One step towards a solution.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Move {
    /// Its name, in lower case: "hidden single".
    pub technique: &'static str,
    /// In tenths, on the Sudoku Explainer scale.
    pub rating: u32,
    /// Why it holds, as sentences that stop short of the conclusion.
    pub reason: String,
    /// The values that it fills in.
    pub placed: Vec<(Cell, u32)>,
    /// The candidates that it rules out.
    pub removed: Vec<(Cell, Values)>,
    /// The cells to look at.
    pub evidence: Vec<Cell>,
    /// The rule to look at, if it is just one.
    pub(crate) focus: Option<String>,
}

impl Move {
    /// A step that has yet to be given something to place or remove.
    pub fn new(technique: &'static str, rating: u32, reason: impl Into<String>) -> Self {
        Self { technique, rating, reason: reason.into(), ..Self::default() }
    }

    /// What the step places and removes, in words.
    pub(crate) fn conclusion(&self, wording: &dyn Wording) -> String {
        let placed = self.placed.iter().map(|&(cell, value)| (cell, true, Values::only(value)));
        state(placed.chain(self.removed.iter().map(|&(cell, values)| (cell, false, values))), wording, 40)
    }
}

/// Works through a puzzle, always by the easiest step that it knows.
///
/// The engine has one for any model. A kind with named techniques of its own passes another to
/// [`Board::answer_with_coach`](crate::definition::Board::answer_with_coach), which has an example.
pub trait Coach {
    /// The next step, or `None` if the puzzle is solved or the coach is stuck. It is not yet taken.
    ///
    /// # Errors
    /// If time runs out.
    fn suggest(&mut self) -> Result<Option<Move>, Error>;

    /// Takes a step: its own, or the value of one cell that a search found when it was stuck.
    fn take(&mut self, step: &Move);

    /// The pencil marks of a cell. There is at most one if it is filled.
    fn candidates(&self, cell: Cell) -> Values;
}

/// "r1c1 is 5; r1c2 and r1c3 cannot be 4 or 7". A statement is a named cell, whether it has one of some values, and those.
/// Of the cells that the same is said of, only about `most_named` are named.
fn state(statements: impl Iterator<Item = (Cell, bool, Values)>, wording: &dyn Wording, most_named: usize) -> String {
    let mut groups: IndexMap<(bool, String), Vec<String>> = IndexMap::new();
    for (cell, holds, values) in statements {
        groups.entry(predicate(cell, holds, values, wording)).or_default().extend(wording.cell(cell));
    }
    let mut clauses = Vec::new();
    for ((holds, values), mut cells) in groups {
        if cells.len() > most_named + 1 {
            let others = cells.split_off(most_named).len();
            cells.push(format!("{others} others"));
        }
        let verb = match (holds, cells.len()) {
            (false, _) => "cannot be",
            (true, 1) => "is",
            (true, _) if is_noun(&values) => "are each",
            (true, _) => "are",
        };
        clauses.push(format!("{} {verb} {values}", listed(cells, "and")));
    }
    clauses.join("; ")
}

/// Whether a cell is said to be something or not to be it, and what. "Cannot be not drawn" is put as "is drawn", and
/// "is not a star" as "cannot be a star".
fn predicate(cell: Cell, holds: bool, values: Values, wording: &dyn Wording) -> (bool, String) {
    match values.single().and_then(|value| wording.absent(cell, value)) {
        Some(what) if !holds || is_noun(what) => (!holds, what.to_owned()),
        _ => (holds, listed(values.iter().map(|value| wording.value(cell, value)), "or")),
    }
}

fn is_noun(words: &str) -> bool {
    words.starts_with("a ")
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
    Some(Move { technique: "search", rating: SEARCH, reason, placed: vec![(cell, solution[cell])], ..Move::default() })
}
