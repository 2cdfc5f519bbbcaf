//! Steps that a person could take, and the coaches that find them.
//!
//! The engine's own coach suits any model. It looks ahead for the mark that is cheapest to justify ([`finding`]), keeps
//! only the [`link`]s that the mark rests on, and tells those one step at a time ([`telling`]).

mod coach;
mod desk;
mod finding;
mod ladder;
mod link;
mod mistakes;
mod speech;
mod splitting;
mod telling;
#[cfg(test)]
mod tests;
mod tracing;
mod trimming;
mod units;
mod widening;

pub(crate) use coach::RuleCoach;
pub(crate) use finding::{Advice, Adviser, Sighting};
pub(crate) use ladder::{Guide, NESTED, Tier};
pub use mistakes::Standing;
pub(crate) use speech::{Change, Role, Speech};
pub(crate) use units::Name;

use std::borrow::Cow;

use crate::Error;
use crate::engine::{Cell, Fact, Solution, Values, Wording};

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
    pub(crate) argument: Argument,
}

/// What else the engine's coach knows of a step.
#[derive(Clone, Debug, Default)]
pub(crate) struct Argument {
    /// The genre's name for it, in place of its technique.
    pub pattern: Option<Cow<'static, str>>,
    /// The clues and rules that the text names, the main one first.
    pub named: Vec<Name>,
    /// Those that it needs but takes for granted, as a player does the rule that a row has no digit twice.
    pub tacit: Vec<Name>,
    /// Filled cells that it needs only for their being taken, where those are too many to be evidence.
    pub background: Vec<Cell>,
    /// Squares of the grid that the text points at.
    pub squares: Vec<Cell>,
    /// The main rule's own words, which are part of the reason.
    pub words: String,
    /// The sentence after the reason, if it is not just what is placed and removed.
    pub conclusion: Option<String>,
    /// What it finds that cannot be placed or removed: that a shape is chosen, say.
    pub noted: Vec<Fact>,
    pub case: Case,
    /// Whether it is a part of a longer argument.
    pub is_a_part: bool,
    /// Whether another part follows.
    pub goes_on: bool,
}

/// What a step supposes, and where that leads.
#[derive(Clone, Debug, Default)]
pub(crate) struct Case {
    pub supposed: Vec<Change>,
    /// Whether those are options of which one holds, and not all supposed at once.
    pub is_a_choice: bool,
    pub follows: Vec<Change>,
    /// The rule that would break, with the cells at which it does.
    pub broken: Option<(Option<Name>, Vec<Cell>)>,
}

impl Move {
    /// A step that has yet to be given something to place or remove.
    pub fn new(technique: &'static str, rating: u32, reason: impl Into<String>) -> Self {
        Self { technique, rating, reason: reason.into(), ..Self::default() }
    }

    /// What the step leaves to each cell that it changes.
    pub(crate) fn facts(&self) -> impl Iterator<Item = Fact> {
        let placed = self.placed.iter().map(|&(cell, value)| (cell, Values::only(value)));
        placed.chain(self.removed.iter().map(|&(cell, values)| (cell, Values::ALL - values)))
    }

    /// The sentence that follows the reason. It is empty for a part of an argument that goes on.
    pub(crate) fn conclusion(&self, speech: &dyn Speech) -> String {
        let change = |(cell, after)| Change { cell, before: Values::ALL, after };
        let plain = || format!("So {}.", speech.state(&Vec::from_iter(self.facts().map(change))));
        self.argument.conclusion.clone().unwrap_or_else(plain)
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

/// A tenth is added to a chain's rating past each of the lengths 6, 8, 10, 14, 18, 26, 34 and so on.
pub(crate) fn chain_rating(base: u32, length: usize) -> u32 {
    let thresholds = (1..usize::BITS - 2).flat_map(|power| [2 << power, 3 << power]);
    base + thresholds.take_while(|threshold: &usize| threshold + 2 < length).count() as u32
}

/// The last resort, for a puzzle with one solution: the cell with the fewest candidates, as the search found it.
pub(crate) fn by_search(coach: &dyn Coach, solution: &Solution, wording: &dyn Wording) -> Option<Move> {
    let open = (0..solution.values().len()).map(Cell::new).filter(|&cell| coach.candidates(cell).is_open());
    let cell = open.filter(|&cell| wording.cell(cell).is_some()).min_by_key(|&cell| coach.candidates(cell).len())?;
    Some(searched(cell, solution, wording))
}

fn searched(cell: Cell, solution: &Solution, wording: &dyn Wording) -> Move {
    let name = wording.cell(cell).unwrap_or_default();
    let reason =
        format!("No short argument was found, but a full search shows that only one candidate of {name} works.");
    Move { placed: vec![(cell, solution[cell])], ..Move::new("search", SEARCH, reason) }
}
