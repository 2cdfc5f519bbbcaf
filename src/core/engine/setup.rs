//! What a constraint says of itself before the search: the cells that it watches and the structure that it implies.

use std::borrow::Cow;

use super::cells::{Cell, Literal};
use super::forms::{Form, Item};
use super::lists::Lists;

/// What a [`Constraint`](crate::engine::Constraint) on cells declares about itself.
///
/// A constraint is narrowed whenever a cell that it [watches](Self::watch) changes. The engine enforces declared
/// structure ([`distinct`](Self::distinct), [`exactly_one`](Self::exactly_one) and their kin) by itself, and faster.
/// So a constraint that declares structure and watches nothing is never narrowed, while one that declares neither
/// is taken to watch every cell.
#[derive(Debug, Default)]
pub struct Setup {
    #[doc(hidden)]
    pub watched: Vec<Cell>,
    pub(super) structure: Vec<Form>,
    /// They are kept apart from the other structure, because there may be millions.
    pub(super) clauses: Lists<Literal>,
    /// Whether it has named any cells to watch, or any structure.
    pub(super) declared: bool,
    /// Whether it is a pair or a list with a part that has named neither.
    pub(super) has_undeclared_part: bool,
    pub(super) label: Option<Cow<'static, str>>,
    pub(super) costly: bool,
    pub(super) more_looks: u32,
    pub(super) numbers: Option<Vec<u32>>,
    /// Counts the calls of `watch`, because a pair of constraints shares one `Setup` and is not idempotent as a whole.
    watches: u32,
    idempotent: bool,
}

impl Setup {
    /// Names the cells that `narrow` reads or changes.
    pub fn watch(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.declared = true;
        self.watches += 1;
        self.watched.extend(cells);
    }

    /// Names the rule in hints and clash reports, unless it is given a label when it is posted.
    pub fn label(&mut self, label: impl Into<Cow<'static, str>>) {
        self.label = Some(label.into());
    }

    /// Asks for `narrow` to wait until cheaper constraints have nothing left to do.
    pub fn costly(&mut self) {
        self.costly = true;
    }

    /// Says that a run takes about so many more looks at each of its cells than most constraints take.
    pub(crate) fn takes_longer(&mut self, more_looks: u32) {
        self.more_looks = more_looks;
    }

    /// Promises that `narrow` finds nothing new when run twice in a row, so its own changes need not wake it.
    /// It takes effect if the constraint calls [`watch`](Self::watch) just once.
    pub fn idempotent(&mut self) {
        self.idempotent = true;
    }

    /// Asks for a [`Memory`](crate::engine::Memory) that starts with these numbers, and for
    /// [`update`](crate::engine::Constraint::update) to be run with it in place of `narrow`.
    pub fn remember(&mut self, numbers: impl IntoIterator<Item = u32>) {
        self.numbers = Some(numbers.into_iter().collect());
    }

    /// No two of the cells hold the same value. Where they have only as many values as cells, each value is an item
    /// that must find a place.
    pub fn distinct(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.declare(Form::Distinct(cells.into_iter().collect()));
    }

    /// Exactly one of the statements is true: an item of an exact cover. One that is listed twice counts twice.
    pub fn exactly_one(&mut self, options: impl IntoIterator<Item = Literal>) {
        self.declare(Form::Item(Item { options: options.into_iter().collect(), required: true, colours: None }));
    }

    /// At most one of the statements is true: an optional item.
    pub fn at_most_one(&mut self, options: impl IntoIterator<Item = Literal>) {
        self.declare(Form::Item(Item { options: options.into_iter().collect(), required: false, colours: None }));
    }

    /// The statements that are true all have the same colour: an optional item that options may share.
    pub(crate) fn at_most_one_colour(&mut self, options: impl IntoIterator<Item = (Literal, u32)>) {
        let (options, colours) = options.into_iter().unzip();
        self.declare(Form::Item(Item { options, required: false, colours: Some(colours) }));
    }

    /// At least one of the statements is true: a clause.
    pub fn at_least_one(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.declared = true;
        self.clauses.push(literals);
    }

    fn declare(&mut self, form: Form) {
        self.declared = true;
        self.structure.push(form);
    }

    /// Whether `narrow` must be taken to watch every cell.
    pub(crate) fn reads_any_cell(&self) -> bool {
        !self.declared || self.has_undeclared_part
    }

    /// Whether the constraint's `narrow` is ever run.
    pub(crate) fn is_narrowed(&self) -> bool {
        self.watches > 0 || self.reads_any_cell()
    }

    pub(crate) fn is_idempotent(&self) -> bool {
        self.idempotent && self.watches == 1 && !self.has_undeclared_part
    }

    /// Empties the declarations and keeps their memory.
    pub(super) fn reset(&mut self) {
        self.watched.clear();
        self.structure.clear();
        self.clauses.clear();
        self.numbers = None;
        self.declared = false;
        self.has_undeclared_part = false;
        self.label = None;
        self.costly = false;
        self.more_looks = 0;
        self.watches = 0;
        self.idempotent = false;
    }
}
