//! Listing all the ways to meet one clue, row or room, as a person does who has pencil and paper. The list is then a
//! rule that sees all that there is to see in it.

use std::collections::BTreeSet;

use indexmap::IndexSet;

use crate::Error;
use crate::analysis::hints::Role;
use crate::analysis::hints::desk::{Desk, GIVEN, Listing};
use crate::engine::{Cause, Cell, Ending, Form, Limits, Model, Stepper, Subtlety, Values};

const MOST_WAYS: usize = 1024;
const MOST_CELLS: usize = 64;
/// The work that one list may take.
const PATIENCE: u64 = 1 << 20;

pub(super) struct Lister<'a> {
    model: &'a Model,
    limits: &'a Limits,
    /// It has only what the player has, so a list holds whatever else is taken back.
    stepper: Option<Stepper>,
    /// For each unit, how few candidates it must have for a list to be tried. That is 0 once it has one.
    thresholds: Vec<usize>,
}

impl<'a> Lister<'a> {
    pub fn new(model: &'a Model, limits: &'a Limits) -> Self {
        Self { model, limits, stepper: None, thresholds: Vec::new() }
    }

    /// Gives a list to each local unit that has few enough ways left.
    pub fn list(&mut self, desk: &mut Desk<'_>) -> Result<(), Error> {
        let stepper = match &mut self.stepper {
            Some(stepper) => stepper,
            none => none.insert(Stepper::new(self.model, vec![false; desk.roles.len()], self.limits)?),
        };
        for cell in self.model.cells() {
            if desk.role(cell).is_visible() {
                _ = stepper.state((cell, desk.stepper.candidates_at(cell, desk.base)), GIVEN);
            }
        }
        stepper.undo(stepper.mark());
        self.thresholds.resize(desk.units.list.len(), usize::MAX);
        for (unit, threshold) in self.thresholds.iter_mut().enumerate() {
            let own = &desk.units.list[unit];
            let spare = own.cells.iter().map(|&cell| stepper.candidates(cell).len() - 1).sum::<usize>();
            if own.is_local && spare < *threshold {
                stepper.checkpoint()?;
                *threshold = if list_ways(desk, stepper, unit) { 0 } else { spare - spare / 4 };
            }
        }
        Ok(())
    }
}

/// It says whether the unit is done with.
fn list_ways(desk: &mut Desk<'_>, stepper: &mut Stepper, unit: usize) -> bool {
    let own = desk.rules_of(unit);
    let book = stepper.book();
    let cells: BTreeSet<Cell> = own.iter().flat_map(|&rule| book.scope(rule)).copied().collect();
    let is_column = |&cell: &Cell| desk.role(cell) != Role::Hidden && stepper.candidates(cell).is_open();
    let columns = Vec::from_iter(cells.iter().copied().filter(is_column));
    if columns.len() < 2 || columns.iter().any(|&cell| desk.role(cell) == Role::Shape) {
        return true;
    } else if columns.len() > MOST_CELLS {
        return false;
    }
    // The other rules that are about nothing else prune the list.
    let is_within = |rule: &usize| {
        let is_known = |cell: &Cell| cells.contains(cell) || !stepper.candidates(*cell).is_open();
        let unit = desk.units.of(*rule).map(|unit| &desk.units.list[unit]);
        let is_apart = unit.is_some_and(|unit| unit.is_local && !unit.cells.iter().all(is_known));
        book.subtlety(*rule) == Subtlety::Plain && book.scope(*rule).iter().all(is_known) && !is_apart
    };
    let mut rules = own.clone();
    rules.extend(columns.iter().flat_map(|&cell| book.watchers(cell)).filter(is_within));
    let mut premises = Vec::from_iter(rules.iter().flat_map(|&rule| book.scope(rule)).copied());
    premises.sort_unstable();
    premises.dedup();
    premises.retain(|&cell| desk.role(cell).is_visible() && stepper.candidates(cell) != book.domain(cell));

    let mark = stepper.mark();
    let outer = stepper.choose(rules.iter().copied());
    rules.iter().for_each(|&rule| stepper.wake(rule));
    let until = stepper.work() + PATIENCE;
    let mut walk = Walk { stepper, own: &own, columns: &columns, rows: Vec::new(), used: BTreeSet::new(), until };
    let is_complete = walk.go_on(mark, 0);
    let Walk { rows, used, .. } = walk;
    stepper.undo(mark);
    stepper.restore(outer);
    if is_complete {
        let helpers = used.into_iter().filter_map(|rule| desk.units.of(rule)).filter(|&other| other != unit);
        let helpers = Vec::from_iter(helpers.collect::<IndexSet<_>>());
        let premises = premises.into_iter().map(|cell| (cell, stepper.candidates(cell))).collect();
        let listing = Listing { unit, helpers, premises, ways: rows.len() / columns.len() };
        desk.listings.insert(desk.stepper.add_ways(columns, &rows), listing);
    }
    is_complete
}

/// A walk through the ways. It stops short in each as soon as the unit is met, whatever its other cells hold.
struct Walk<'a> {
    stepper: &'a mut Stepper,
    own: &'a IndexSet<usize>,
    columns: &'a [Cell],
    rows: Vec<Values>,
    /// The rules that have had a say.
    used: BTreeSet<usize>,
    until: u64,
}

impl Walk<'_> {
    /// Lists the ways that the changes since a mark leave, and says whether they were few enough. The unit's first so
    /// many rules are known to be met.
    fn go_on(&mut self, since: usize, met: usize) -> bool {
        let ending = self.stepper.settle();
        for index in since..self.stepper.mark() {
            if let Cause::Rule { rule, .. } = self.stepper.cause(index) {
                self.used.insert(rule as usize);
            }
        }
        if let Ending::Broken(broken, _) = ending {
            self.used.insert(broken.rule);
            return self.stepper.work() < self.until;
        }
        let open = (met..self.own.len()).find_map(|place| Some((place, self.undecided(self.own[place])?)));
        let Some((met, cell)) = open else {
            self.rows.extend(self.columns.iter().map(|&cell| self.stepper.candidates(cell)));
            return self.rows.len() <= MOST_WAYS * self.columns.len() && self.stepper.work() < self.until;
        };
        let mark = self.stepper.mark();
        self.stepper.candidates(cell).iter().all(|value| {
            _ = self.stepper.state((cell, Values::only(value)), GIVEN);
            let is_complete = self.go_on(mark, met);
            self.stepper.undo(mark);
            is_complete
        })
    }

    /// An open cell of a rule that may yet be broken.
    fn undecided(&self, rule: usize) -> Option<Cell> {
        let stepper = &*self.stepper;
        if let Some(Form::Clause(literals)) = stepper.book().form(rule)
            && literals.iter().any(|literal| stepper.holds(literal.fact()))
        {
            return None;
        }
        stepper.book().scope(rule).iter().copied().find(|&cell| stepper.candidates(cell).is_open())
    }
}
