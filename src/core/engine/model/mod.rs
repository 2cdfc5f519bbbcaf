//! A puzzle as cells, givens and constraints.

mod clues;
mod dominance;
mod excerpt;
mod heuristic;
mod inspect;
mod rules;
mod solution;

use std::borrow::Cow;
use std::fmt;
use std::panic::Location;
use std::sync::Arc;

use bitvec::vec::BitVec;

pub use clues::Clue;
use dominance::Dominance;
pub use excerpt::{Bookmark, Excerpt};
pub use heuristic::Heuristic;
pub(crate) use inspect::ConstraintPart;
pub(crate) use rules::Glossed;
use rules::Prepared;
pub(super) use rules::{Post, PostedFact, Rules};
pub(super) use solution::Projection;
pub use solution::Solution;

use super::cells::{Cell, Literal, Values};
use super::conflict::Conflict;
use super::constraint::Constraint;
use super::inference::Gloss;
use crate::Error;

/// A puzzle as the engine sees it: cells, the values that each may take, and the constraints between them.
///
/// Clones share their constraints and the work of preparing them, so to solve many puzzles with the same rules, build
/// one model and [`give`](Self::give) each clone its own values.
///
/// ```
/// use gridwright::constraints::AllDifferent;
/// use gridwright::engine::{Cell, Model};
///
/// let mut model = Model::new(3, 1..=3)?;
/// model.post(AllDifferent::new(model.cells())).label("the row");
/// model.give(Cell::new(0), 3);
/// model.give(Cell::new(1), 1);
/// let solution = model.solutions().next().unwrap();
/// assert_eq!(solution[Cell::new(2)], 2);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone)]
pub struct Model {
    pub(super) rules: Arc<Rules>,
    pub(super) facts: Vec<PostedFact>,
    pub(super) heuristic: Option<Arc<dyn Heuristic>>,
    /// Seeds the order in which values are tried.
    pub(super) seed: Option<u64>,
    /// The cells that tell solutions apart, if not all do.
    pub(super) projection: Option<Projection>,
    /// The statements that the learner tries first, in order.
    pub(super) preferred: Vec<Literal>,
    /// The values that the learner tries first for the first cells, once it has no better idea.
    pub(super) near: Option<Arc<Solution>>,
    dominance: Option<Arc<Dominance>>,
    /// The clue whose constraints are being posted.
    open_clue: Option<usize>,
}

impl Model {
    /// The most cells in a model.
    const MOST_CELLS: usize = 1 << 22;

    /// A model of `cells` cells, each of which takes one of `values`.
    ///
    /// # Errors
    /// If there are over 4,194,304 cells, no values, or a value of [`Values::LIMIT`] or more.
    pub fn new(cells: usize, values: impl IntoIterator<Item = u32>) -> Result<Self, Error> {
        Self::admit(cells)?;
        let domains = vec![domain(values)?; cells];
        let rules =
            Rules { domains, visible: cells, posts: vec![], clue_labels: vec![], prepared: Prepared::default() };
        Ok(Self {
            rules: Arc::new(rules),
            facts: Vec::new(),
            heuristic: None,
            seed: None,
            projection: None,
            preferred: Vec::new(),
            near: None,
            dominance: None,
            open_clue: None,
        })
    }

    /// Adds a cell that the player does not see, such as an edge or a running total.
    ///
    /// Solutions that differ in any cell count separately, so either the rules fix an added cell once the others are
    /// known, or the model is [projected](Self::project) onto the others.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn add_cell(&mut self, values: impl IntoIterator<Item = u32>) -> Result<Cell, Error> {
        self.add_cell_of(domain(values)?)
    }

    pub(crate) fn add_cell_of(&mut self, values: Values) -> Result<Cell, Error> {
        let index = self.rules.domains.len();
        let values = not_empty(values)?;
        Self::admit(index + 1)?;
        self.rules_mut().domains.push(values);
        Ok(Cell::new(index))
    }

    fn admit(cells: usize) -> Result<(), Error> {
        if cells > Self::MOST_CELLS {
            return Err(Error::limit(format!("a model holds at most {} cells", Self::MOST_CELLS)));
        }
        Ok(())
    }

    /// Every cell, the added ones last.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone + use<> {
        (0..self.rules.domains.len()).map(Cell::new)
    }

    /// The values that `cell` was made with, before any given or rule.
    pub fn domain(&self, cell: Cell) -> Values {
        self.rules.domains[cell.index()]
    }

    /// Adds a rule.
    #[track_caller]
    pub fn post(&mut self, constraint: impl Constraint + 'static) -> Posted<'_> {
        self.post_shared(Arc::new(constraint))
    }

    #[track_caller]
    pub(crate) fn post_shared(&mut self, constraint: Arc<dyn Constraint>) -> Posted<'_> {
        let post = Post {
            constraint,
            label: None,
            gloss: None,
            is_definition: false,
            is_subtle: false,
            clue: self.open_clue,
            implied: false,
            dormant: false,
            caller: Location::caller(),
        };
        Posted(self.rules_mut().posts.push_mut(post))
    }

    /// Makes one clue of all that `post` adds: a cage, a line, a number in the margin.
    ///
    /// A clue, like a given, is something that a setter could take out, so it is tried when looking for spare clues
    /// and for contradictions. Constraints with no label of their own go by the clue's.
    pub fn clue<T>(&mut self, label: impl Into<Cow<'static, str>>, post: impl FnOnce(&mut Self) -> T) -> T {
        let clue = self.add_clue(label.into());
        self.within_clue(clue, post)
    }

    /// Writes a given into `cell`. A mistake in either comes to light when the model is [validated](Self::validate).
    #[track_caller]
    pub fn give(&mut self, cell: Cell, value: u32) {
        self.facts_mut().push(given(cell, value));
    }

    /// Writes a given into `cell`, where the two come from outside the program.
    ///
    /// # Errors
    /// If the model has no such cell, or the cell was not made with that value. The model is then unchanged.
    #[track_caller]
    #[doc(hidden)]
    pub fn try_give(&mut self, cell: Cell, value: u32) -> Result<(), Error> {
        let fact = given(cell, value);
        self.rules.admit(&fact)?;
        self.facts_mut().push(fact);
        Ok(())
    }

    /// Limits `cell` to `values` as a rule of the puzzle: an odd cell, or a wall that is never shaded.
    #[track_caller]
    pub fn restrict(&mut self, cell: Cell, values: Values) {
        let fact = PostedFact { cell, values, given: None, clue: self.open_clue, caller: Location::caller() };
        self.facts_mut().push(fact);
    }

    /// The givens, in the order in which they were written.
    pub fn givens(&self) -> impl Iterator<Item = (Cell, u32)> {
        self.facts.iter().filter(|fact| !fact.values.is_empty()).filter_map(|fact| Some((fact.cell, fact.given?)))
    }

    /// Makes solutions that agree on `cells` count as one, and be listed once, with some values for the other cells.
    ///
    /// ```
    /// use gridwright::constraints::Relation;
    /// use gridwright::engine::{Cell, Model};
    ///
    /// let mut model = Model::new(1, 1..=9)?;
    /// let number = Cell::new(0);
    /// let divisor = model.add_cell(2..=8)?;
    /// model.post(Relation::new(1..=9, |a, b| a > b && a % b == 0).between(number, divisor));
    /// model.project([number])?;
    /// assert_eq!(model.solutions().count(), [4, 6, 8, 9].len());
    /// # Ok::<(), gridwright::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the model lacks one of the cells.
    #[track_caller]
    pub fn project(&mut self, cells: impl IntoIterator<Item = Cell>) -> Result<(), Error> {
        let mut shown = BitVec::repeat(false, self.rules.domains.len());
        for cell in cells {
            self.rules.require(cell, Location::caller())?;
            shown.set(cell.index(), true);
        }
        self.projection = Some(Projection(Arc::new(shown)));
        Ok(())
    }

    /// Whether solutions that differ in `cell` count separately.
    pub(super) fn shows(&self, cell: Cell) -> bool {
        self.projection.as_ref().is_none_or(|projection| projection.shows(cell))
    }

    #[doc(hidden)]
    pub fn is_projected(&self) -> bool {
        self.projection.is_some()
    }

    /// How many of the first cells a player sees: as a rule, those that the model was made with.
    #[doc(hidden)]
    pub fn visible_cells(&self) -> usize {
        self.rules.visible
    }

    /// Says that a player sees so many of the first cells, though they were added.
    #[doc(hidden)]
    pub fn set_visible(&mut self, cells: usize) {
        self.rules_mut().visible = cells;
    }

    /// Replaces the choice of what to try next. Without one, the engine branches on the most constrained cell or
    /// item, and turns to other methods when that runs long.
    pub fn branch_with(&mut self, heuristic: impl Heuristic + 'static) {
        self.heuristic = Some(Arc::new(heuristic));
    }

    /// Has the search look first where a statement is true, until that is ruled out. Earlier calls come before later
    /// ones. No solution is lost or gained, so it is for something that holds in most puzzles but not in all.
    ///
    /// # Errors
    /// If the model lacks its cell.
    #[track_caller]
    pub fn try_first(&mut self, literal: Literal) -> Result<(), Error> {
        self.rules.require(literal.cell, Location::caller())?;
        self.preferred.push(literal);
        Ok(())
    }

    /// Has the search begin near some values for the first cells, such as the solution of a puzzle that is much alike.
    #[doc(hidden)]
    pub fn start_near(&mut self, values: Solution) {
        self.near = Some(Arc::new(values));
    }

    /// Tries values in an order drawn from `seed`, so that the first solution is a random one.
    pub fn shuffle(&mut self, seed: u64) {
        self.seed = Some(seed);
    }

    /// Whether the givens and restrictions leave each cell that a player sees just one value.
    #[doc(hidden)]
    pub fn is_filled(&self) -> bool {
        self.start().is_ok_and(|domains| !domains[..self.rules.visible].iter().any(|domain| domain.is_open()))
    }

    /// What the givens and restrictions leave to each cell, which may be nothing.
    #[doc(hidden)]
    pub fn allowed(&self) -> Vec<Values> {
        let mut domains = self.rules.domains.clone();
        for fact in &self.facts {
            if let Some(domain) = domains.get_mut(fact.cell.index()) {
                *domain &= fact.values;
            }
        }
        domains
    }

    /// Fails if a given or a restriction is not of this model's cells and values.
    pub(super) fn admit_facts(&self) -> Result<(), Error> {
        self.facts.iter().try_for_each(|fact| self.rules.admit(fact))
    }

    /// Fails only for the cells. A given with a wrong value is then one that no solution has.
    pub(super) fn require_cells(&self) -> Result<(), Error> {
        self.facts.iter().try_for_each(|fact| self.rules.require(fact.cell, fact.caller).map(drop))
    }

    /// The candidates once the givens and restrictions are written in.
    pub(super) fn start(&self) -> Result<Vec<Values>, Conflict> {
        let mut domains = self.rules.domains.clone();
        for fact in &self.facts {
            let domain = domains.get_mut(fact.cell.index()).ok_or(Conflict::new())?;
            *domain &= fact.values;
            Conflict::unless(!domain.is_empty())?;
        }
        Ok(domains)
    }

    fn facts_mut(&mut self) -> &mut Vec<PostedFact> {
        self.dominance = None;
        &mut self.facts
    }

    pub(super) fn rules_mut(&mut self) -> &mut Rules {
        self.dominance = None;
        let rules = Arc::make_mut(&mut self.rules);
        rules.prepared.clear();
        rules
    }
}

#[track_caller]
fn given(cell: Cell, value: u32) -> PostedFact {
    PostedFact { cell, values: Values::only(value), given: Some(value), clue: None, caller: Location::caller() }
}

fn domain(values: impl IntoIterator<Item = u32>) -> Result<Values, Error> {
    let mut set = Values::NONE;
    for value in values {
        if value >= Values::LIMIT {
            return Err(Error::limit(format!("a cell's values must be at most {}", Values::LIMIT - 1)));
        }
        set |= Values::only(value);
    }
    not_empty(set)
}

fn not_empty(values: Values) -> Result<Values, Error> {
    if values.is_empty() { Err(Error::input("a cell needs at least one value to choose from")) } else { Ok(values) }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = self.rules.domains.len();
        let constraints = self.rules.posts.len();
        f.debug_struct("Model").field("cells", &cells).field("constraints", &constraints).finish_non_exhaustive()
    }
}

/// A constraint that has just been posted, for saying more about it.
pub struct Posted<'a>(&'a mut Post);

impl Posted<'_> {
    /// Names it in hints and clash reports: "row 3", "the cage at r1c1". It should read well in "Look at
    /// {label}." and "{label}: broken at r1c1", which lists the cells by itself.
    pub fn label(self, label: impl Into<Cow<'static, str>>) -> Self {
        self.0.label = Some(label.into());
        self
    }

    pub(crate) fn glossed(self, gloss: Option<Arc<Gloss>>) -> Self {
        self.0.gloss = gloss;
        self
    }

    /// Marks it as only saying what a hidden cell stands for.
    pub(crate) fn defining(self) -> Self {
        self.0.is_definition = true;
        self
    }

    /// Has hints turn to it as late as they do to an implied rule.
    pub(crate) fn subtle(self) -> Self {
        self.0.is_subtle = true;
        self
    }

    /// Marks it as following from the other rules (not from the givens), and so there only to speed the search.
    /// It is never reported as broken, and is dropped when a [clue](Model::clue) is taken out.
    pub(crate) fn implied(self) -> Self {
        self.0.implied = true;
        self
    }

    /// Puts it in force only where its [clue](Model::clue) is tried as spare. It is for puzzles in which the absence of
    /// a clue says something too: "all dots are shown".
    #[doc(hidden)]
    pub fn once_erased(self) -> Self {
        self.0.dormant = true;
        self
    }
}

impl fmt::Debug for Posted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Posted").field("label", &self.0.label).finish_non_exhaustive()
    }
}
