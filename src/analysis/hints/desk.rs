//! Where the coach works: the candidates, what the player has been told, and the rules as a player counts them.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use indexmap::IndexSet;
use smallvec::SmallVec;

use super::link::{By, Link, Voice};
use super::units::Units;
use super::{Change, Role, Speech};
use crate::Error;
use crate::engine::{Cell, Fact, Limits, Model, Solution, Stepper, Values};

/// The number that a fact is stated with if it needs no argument: the player has it, or it is only being tried out.
pub(super) const GIVEN: u32 = u32::MAX;

pub(super) struct Desk<'a> {
    pub stepper: Stepper,
    pub speech: &'a dyn Speech,
    /// It tells which statements are false, and so worth trying. No argument rests on it.
    pub solution: &'a Solution,
    pub roles: Vec<Role>,
    pub first_shape: Option<Cell>,
    pub units: Units,
    /// What the player has been told of each cell, or was given.
    told: Vec<Values>,
    /// For each visible cell, whether the player has it filled in.
    pub is_filled: Vec<bool>,
    /// The changes before this mark are what the player knows, or sees at a glance. The rest is looking ahead.
    pub base: usize,
    /// Where each list of ways came from, by its rule.
    pub listings: HashMap<usize, Listing>,
    positions: Vec<OnceCell<(usize, usize)>>,
    /// The links that have been applied, each with the mark before it. Each was stated with its index here.
    applied: Vec<(usize, Rc<Link>)>,
}

/// How the ways to meet a unit were listed.
pub(super) struct Listing {
    pub unit: usize,
    /// The other units that ruled ways out, and the facts that did.
    pub helpers: Vec<usize>,
    pub premises: Vec<Fact>,
    pub ways: usize,
}

impl<'a> Desk<'a> {
    pub fn new(model: &Model, solution: &'a Solution, speech: &'a dyn Speech, limits: &Limits) -> Result<Self, Error> {
        let roles = speech.roles();
        let stepper = Stepper::new(model, roles.iter().map(|role| role.is_visible()).collect(), limits)?;
        Ok(Self {
            units: Units::new(stepper.book(), &roles),
            told: model.cells().map(|cell| stepper.candidates(cell)).collect(),
            is_filled: vec![false; roles.len()],
            first_shape: roles.iter().position(|&role| role == Role::Shape).map(Cell::new),
            base: 0,
            listings: HashMap::new(),
            positions: vec![OnceCell::new(); roles.len()],
            applied: Vec::new(),
            stepper,
            speech,
            solution,
            roles,
        })
    }

    pub fn role(&self, cell: Cell) -> Role {
        self.roles[cell.index()]
    }

    /// About which row and column a cell lies in.
    pub fn position(&self, cell: Cell) -> (usize, usize) {
        *self.positions[cell.index()].get_or_init(|| self.speech.position(cell))
    }

    /// About how many squares a cell is from a row and a column.
    pub fn distance(&self, cell: Cell, (row, column): (usize, usize)) -> u32 {
        let position = self.position(cell);
        (position.0.abs_diff(row) + position.1.abs_diff(column)) as u32
    }

    /// A checkpoint on the stepper's trail, to [`undo`](Self::undo) to. It is not a mark that a player makes.
    pub fn mark(&self) -> usize {
        self.stepper.mark()
    }

    pub fn undo(&mut self, mark: usize) {
        self.stepper.undo(mark);
        while self.applied.pop_if(|applied| applied.0 >= mark).is_some() {}
    }

    /// Does something, and then takes back its changes.
    pub fn trying<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.mark();
        let result = action(self);
        self.undo(mark);
        result
    }

    /// Does something during which changes wake only some rules.
    pub fn using_only<T>(&mut self, rules: impl IntoIterator<Item = usize>, action: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.stepper.choose(rules);
        let result = action(self);
        self.stepper.restore(outer);
        result
    }

    /// Whether a fact is neither known nor known to be false.
    pub fn is_open(&self, (cell, values): Fact) -> bool {
        self.stepper.candidates(cell).meets(values) && !self.stepper.holds((cell, values))
    }

    pub fn rules_out_a_shape(&self, (cell, values): Fact) -> bool {
        self.role(cell) == Role::Shape && !values.contains(1)
    }

    /// What is left of each visible cell that has changed since a mark. Some may come twice.
    pub fn visible_since(&self, mark: usize) -> impl Iterator<Item = Fact> {
        let changed = self.stepper.changed_since(mark).filter(|&cell| self.role(cell).is_visible());
        changed.map(|cell| (cell, self.stepper.candidates(cell)))
    }

    /// What stating a fact would do.
    pub fn change(&self, (cell, values): Fact) -> Change {
        let before = self.stepper.candidates(cell);
        Change { cell, before, after: before & values }
    }

    pub fn told(&self, cell: Cell) -> Values {
        self.told[cell.index()]
    }

    /// Writes in something that the player now has, so that it needs no argument.
    pub fn tell(&mut self, (cell, values): Fact) {
        self.told[cell.index()] &= values;
        _ = self.stepper.state((cell, values), GIVEN);
    }

    /// Writes in what a link finds, and says whether that was news.
    pub fn apply(&mut self, link: &Rc<Link>) -> bool {
        let Some(found) = link.found.filter(|&found| self.is_open(found)) else { return false };
        self.applied.push((self.mark(), Rc::clone(link)));
        self.stepper.state(found, self.applied.len() as u32 - 1).is_ok()
    }

    /// The link that was applied with some number, unless that is [`GIVEN`].
    pub fn stated_with(&self, number: u32) -> Option<Rc<Link>> {
        self.applied.get(number as usize).map(|applied| Rc::clone(&applied.1))
    }

    pub fn suppose(&mut self, fact: Fact) -> bool {
        self.apply(&Rc::new(Link {
            by: By::Supposition,
            premises: SmallVec::new(),
            found: Some(fact),
            unit: None,
            voice: Voice::Spoken,
            cost: 0,
            rating: 0,
        }))
    }

    /// Whether a player would take in all that a rule says at once: it is of a local unit, or is a derived sum.
    pub fn is_one_thing(&self, unit: usize, rule: usize) -> bool {
        self.units.list[unit].is_local || self.stepper.book().post_number(rule).is_none()
    }

    /// The unit that a rule goes by, unless it is a definition.
    pub fn unit_of(&self, rule: usize) -> Option<usize> {
        let listed = || self.listings.get(&rule).map(|listing| listing.unit);
        self.units.of(self.stepper.book().item_behind(rule)).or_else(listed)
    }

    /// A unit's rules, with the definitions of their hidden cells. A hidden cell is made after those that define it.
    pub fn rules_of(&self, unit: usize) -> IndexSet<usize> {
        let book = self.stepper.book();
        let unit = &self.units.list[unit];
        let mut rules: IndexSet<usize> = unit.rules.iter().chain(&unit.definitions).copied().collect();
        let mut seen = BTreeSet::new();
        let mut next = 0;
        while let Some(&rule) = rules.get_index(next) {
            for &cell in book.scope(rule).iter().filter(|&&cell| !self.role(cell).is_visible() && seen.insert(cell)) {
                let defines =
                    |&other: &usize| book.is_definition(other) && book.scope(other).iter().max() == Some(&cell);
                rules.extend(book.watchers(cell).filter(|&other| other < book.stated()).filter(defines));
            }
            next += 1;
        }
        rules
    }

    /// The rules that pass a test, and are no more than so many such rules away from a cell.
    pub fn rules_near(&self, cell: Cell, most_steps: usize, test: impl Fn(usize) -> bool) -> IndexSet<usize> {
        /// A rule about more cells than this is no measure of nearness.
        const WIDEST: usize = 10;
        const MOST_CELLS: usize = 200;
        let book = self.stepper.book();
        let mut rules = IndexSet::new();
        let mut cells = IndexSet::from([cell]);
        let mut read = 0;
        for _ in 0..most_steps {
            for index in std::mem::replace(&mut read, cells.len())..cells.len().min(MOST_CELLS) {
                for rule in book.watchers(cells[index]).filter(|&rule| test(rule)) {
                    if rules.insert(rule) && book.scope(rule).len() <= WIDEST {
                        cells.extend(book.scope(rule));
                    }
                }
            }
        }
        rules
    }

    /// If a rule says which shape covers a square, or lies across an edge, those squares.
    pub fn squares_of(&self, rule: usize) -> &[Cell] {
        self.stepper.book().gloss(rule).map_or(&[], |gloss| &gloss.squares)
    }

    /// Whether it is such a rule itself, and not the inclusion of one.
    pub fn places_shapes(&self, rule: usize) -> bool {
        rule < self.stepper.book().stated() && !self.squares_of(rule).is_empty()
    }

    /// Whether the player has all that the solution has in a cell. A line that is drawn once is not yet known to stay
    /// so, but looks the same.
    pub fn is_done(&mut self, cell: Cell) -> bool {
        let is_drawn = self.role(cell) == Role::Line
            && self.stepper.candidates_at(cell, self.base).min() == Some(self.solution[cell]);
        self.is_filled[cell.index()] || is_drawn || !self.is_part_of_answer(cell)
    }

    /// Whether the player has already drawn a shape that is in the solution.
    pub fn is_evident(&mut self, shape: Cell) -> bool {
        self.speech.cells_of(shape).into_iter().all(|cell| self.is_done(cell))
    }

    /// Whether the solution has a mark in a cell.
    pub fn is_part_of_answer(&self, cell: Cell) -> bool {
        self.role(cell).is_mark(self.stepper.book().domain(cell), Values::only(self.solution[cell]))
    }
}
