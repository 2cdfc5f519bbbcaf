//! A puzzle while its rules are being stated.

use std::borrow::Cow;
use std::cell::{RefCell, RefMut};
use std::fmt::{self, Display};
use std::sync::Arc;

use gridwright_core::formula::{Encoder, OrderTerm, Posting, Term};

use super::show::Layers;
use super::{Condition, Requirement, any};
use crate::Error;
use crate::definition::{Clue, Context, Purpose, Reading, Rooms, Sheet};
use crate::engine::{Cell, Inference, Literal, Model, Values};
use crate::grid::Grid;
use crate::picture::Picture;

/// A puzzle's clues, the layers of its answer, and its rules so far. The [module](super) has an example.
///
/// Ask for the layers first, and then state the rules. Nothing here returns an error: the first thing that goes wrong
/// is kept, nothing more is built, and [`board`](Self::board) reports it.
pub struct Puzzle {
    pub(super) sheet: Sheet,
    encoder: RefCell<Encoder>,
    pub(super) purpose: Purpose,
    pub(super) layers: RefCell<Layers>,
    /// The terms of each area and layer of edges.
    tables: RefCell<Vec<Vec<Term>>>,
    /// For each cell, its place among the clues of `grid`.
    places: Vec<Option<u32>>,
}

impl Puzzle {
    /// A puzzle with no clues, for a [`Kind`](crate::definition::Kind) that reads its own keys. Holes are blocks.
    ///
    /// # Errors
    /// If the context's limits have run out.
    pub fn new(grid: Grid, context: &Context) -> Result<Self, Error> {
        context.limits().checkpoint()?;
        Ok(Self::of(Sheet::blank(grid), Model::new(0, [0])?, context))
    }

    /// The same for a square whose lines are to hold the numbers up to its side.
    ///
    /// # Errors
    /// Also if it has no cells, or more than 127 a side.
    pub fn square(side: usize, context: &Context) -> Result<Self, Error> {
        if side >= Values::LIMIT as usize {
            return Err(Error::limit(format!("a Latin square has at most {} cells a side", Values::LIMIT - 1)));
        }
        Self::new(Grid::new(side, side)?, context)
    }

    pub(crate) fn of(sheet: Sheet, model: Model, context: &Context) -> Self {
        let mut places = vec![None; sheet.frame.area()];
        for (clue, at) in sheet.clues("grid").iter().zip(0..) {
            places[clue.cell().index()] = Some(at);
        }
        let purpose = context.purpose;
        let encoder = Encoder::new(model, context.limits().clone(), purpose == Purpose::Any).into();
        Self { sheet, encoder, purpose, layers: RefCell::default(), tables: RefCell::default(), places }
    }

    /// The model, for a kind that has only borrowed the expressions.
    pub(crate) fn into_model(self) -> Result<Model, Error> {
        self.encoder.into_inner().into_model()
    }

    pub(super) fn encoder(&self) -> RefMut<'_, Encoder> {
        self.encoder.borrow_mut()
    }

    #[inline]
    pub(crate) fn spend(&self, size: usize) -> bool {
        self.encoder().spend(size)
    }

    #[inline]
    pub(super) fn may_work(&self, work: usize) -> bool {
        self.encoder().may_work(work)
    }

    #[inline]
    pub(super) fn has_failed(&self) -> bool {
        self.encoder().has_failed()
    }

    pub(super) fn note_open_clue(&self, clue: &Clue, constant: i64, steps: &[OrderTerm]) {
        if self.purpose == Purpose::Drafting {
            let terms = steps.iter().map(|step| (self.encoder().literal(step.term), step.weight)).collect();
            let reading = Reading { key: clue.key(), position: clue.position(), constant, terms };
            self.layers.borrow_mut().readings.push(reading);
        }
    }

    pub(super) fn add_table(&self, terms: Vec<Term>) -> usize {
        self.spend(terms.len() / 4);
        let mut tables = self.tables.borrow_mut();
        tables.push(terms);
        tables.len() - 1
    }

    #[inline]
    pub(super) fn entry(&self, table: usize, index: usize) -> Condition<'_> {
        self.tables.borrow()[table].get(index).map(|&term| self.condition(term)).into()
    }

    /// The cells that take part in the answer: all but the blocks.
    pub fn grid(&self) -> &Grid {
        &self.sheet.grid
    }

    /// The whole rectangle, blocks included.
    pub fn frame(&self) -> &Grid {
        &self.sheet.frame
    }

    /// The clues of the key `grid`, in reading order.
    pub fn clues(&self) -> &[Clue] {
        self.sheet.clues("grid")
    }

    /// The clues of another key, such as `left`.
    pub fn clues_of(&self, key: &str) -> &[Clue] {
        let outside = self.outside_clues();
        match key {
            "top" => &outside[..outside.partition_point(|clue| clue.key() == key)],
            _ => outside
                .chunk_by(|a, b| a.key() == b.key())
                .find(|it| it[0].key() == key)
                .unwrap_or(self.sheet.clues(key)),
        }
    }

    /// The clues on every side of the board: the top, the bottom, the left and the right.
    pub fn outside_clues(&self) -> &[Clue] {
        self.sheet.clues("top")
    }

    /// The clue that `grid` has in a cell.
    pub fn clue_at(&self, cell: Cell) -> Option<&Clue> {
        Some(&self.clues()[(*self.places.get(cell.index())?)? as usize])
    }

    /// The cell of the only clue of `grid` that has this sign. If there is not just one, the puzzle is refused.
    pub fn the_one(&self, sign: &str) -> Option<Cell> {
        let mut found = self.clues().iter().filter(|clue| clue.sign() == sign);
        let only = found.next().filter(|_| found.next().is_none()).map(Clue::cell);
        if only.is_none() {
            self.refuse(Error::input(format!("there must be just one `{sign}`")).at_key("grid"));
        }
        only
    }

    /// The rooms, if the puzzle has any.
    pub fn rooms(&self) -> &Rooms {
        &self.sheet.rooms
    }

    /// The cells on either side of each of the given `borders`.
    pub fn borders(&self) -> &[(Cell, Cell)] {
        &self.sheet.borders
    }

    /// The value of a [number](crate::definition::Key::number), or 0 if there is no such key.
    pub fn number(&self, key: &str) -> usize {
        self.sheet.settings.iter().find(|setting| setting.0 == key).map_or(0, |setting| setting.1)
    }

    /// Whether a [flag](crate::definition::Key::flag) is set.
    pub fn flag(&self, key: &str) -> bool {
        self.number(key) > 0
    }

    fn add<'p>(&'p self, label: Cow<'static, str>, requirement: Requirement<'p>, posting: Posting) {
        requirement.add_to(self);
        self.encoder().post(label, posting);
    }

    /// Adds a part of a rule, with the words that hints have for it.
    pub(super) fn worded<T>(
        &self,
        saying: impl Fn(&Inference<'_>) -> Option<String> + Send + Sync + 'static,
        add: impl FnOnce() -> T,
    ) -> T {
        let part = self.encoder().begin_part();
        let added = add();
        if let Some(part) = part {
            self.encoder().word(part, Arc::new(saying));
        }
        added
    }

    /// Adds a rule, in words that follow "the rule that": "the sea is connected". Hints and clashes quote them.
    pub fn rule<'p>(&'p self, words: impl Display, requirement: impl Into<Requirement<'p>>) {
        self.require(format!("the rule that {words}"), requirement);
    }

    /// Adds a rule under the name of what it is about: "row 3", "the room at r1c1".
    pub fn require<'p>(&'p self, name: impl Into<Cow<'static, str>>, requirement: impl Into<Requirement<'p>>) {
        self.add(name.into(), requirement.into(), Posting::Rule);
    }

    /// Adds a rule that follows from the others in every puzzle, and so is there only for speed.
    pub fn implied<'p>(&'p self, words: impl Display, requirement: impl Into<Requirement<'p>>) {
        self.add(format!("the fact that {words}").into(), requirement.into(), Posting::Implied);
    }

    /// Adds what a clue says, under a name such as "the 3 at r1c2".
    pub fn clue<'p>(&'p self, clue: &Clue, requirement: impl Into<Requirement<'p>>) {
        self.named_clue(self.sheet.label(clue), requirement);
    }

    /// Adds what a clue says that no [`Key`](crate::definition::Key) has read.
    pub fn named_clue<'p>(&'p self, name: impl Into<Cow<'static, str>>, requirement: impl Into<Requirement<'p>>) {
        self.add(name.into(), requirement.into(), Posting::Clue);
    }

    /// Adds what each clue of `grid` says. A plain block says nothing.
    pub fn each_clue<'p, R: Into<Requirement<'p>>>(&'p self, mut meaning: impl FnMut(&'p Clue) -> R) {
        let clues = self.clues().iter().filter(|clue| clue.sign() != "#");
        for clue in clues.take_while(|_| self.spend(1)) {
            self.clue(clue, meaning(clue));
        }
    }

    /// Adds what each clue of `grid` says that has a number, which is passed too.
    pub fn each_number<'p, R: Into<Requirement<'p>>>(&'p self, mut meaning: impl FnMut(&'p Clue, usize) -> R) {
        let clues = self.clues().iter().filter_map(|clue| Some((clue, clue.number()?)));
        for (clue, it) in clues.take_while(|_| self.spend(1)) {
            self.clue(clue, meaning(clue, it));
        }
    }

    /// Adds a rule for each room, under a name such as "the room at r1c1".
    pub fn each_room<'p, R: Into<Requirement<'p>>>(&'p self, mut rule: impl FnMut(&'p [Cell]) -> R) {
        for room in self.rooms().iter().take_while(|_| self.spend(1)) {
            self.require(format!("the room at {}", self.frame().name(room[0])), rule(room));
        }
    }

    /// Adds a rule for each row and each column, without its blocks, under a name such as "row 3".
    pub fn each_line<'p, R: Into<Requirement<'p>>>(&'p self, mut rule: impl FnMut(&[Cell]) -> R) {
        for (name, line) in self.grid().lines().take_while(|_| self.spend(1)) {
            self.require(name, rule(&line));
        }
    }

    /// Adds the rule that the first layer is not left wholly blank.
    pub fn never_blank(&self) {
        let drawn = self.layers.borrow().first_marks();
        self.rule("something is drawn", any(drawn.into_iter().map(|mark| self.condition(Term::Literal(mark)))));
    }

    /// Settles one unknown from the start, as a player would without being told: a clue's cell is white.
    pub fn settle(&self, condition: Condition<'_>) {
        match self.term(condition) {
            Term::Literal(literal) => self.encoder().restrict(literal.cell(), literal.values()),
            _ => self.require("the clues", condition),
        }
    }

    /// Has the search [look first](Model::try_first) where a condition is true.
    pub fn try_first(&self, hunch: Condition<'_>) {
        let literal = self.literal(hunch);
        let added = self.encoder().model_mut().try_first(literal);
        added.unwrap_or_else(|error| self.refuse(error));
    }

    /// A new unknown that is no part of the answer. Solutions that differ only in such unknowns count as one.
    pub fn unknown(&self) -> Condition<'_> {
        self.layers.borrow_mut().loose += 1;
        self.determined()
    }

    /// A new unknown that the rules will fix once the layers are known.
    pub(super) fn determined(&self) -> Condition<'_> {
        let literal = self.encoder().add_literal();
        self.condition(Term::Literal(literal))
    }

    /// A statement that is true exactly when the condition is, for a [`Constraint`](crate::engine::Constraint) to use.
    pub fn literal(&self, condition: Condition<'_>) -> Literal {
        let term = self.term(condition);
        self.encoder().literal(term)
    }

    /// Adds to the picture, after the clues.
    pub fn draw(&self, draw: impl Fn(&mut Picture) + Send + Sync + 'static) {
        self.layers.borrow_mut().drawings.push((None, Box::new(draw)));
    }

    /// Adds to the picture, after the layers, wherever a condition is known to be true.
    pub fn draw_if(&self, condition: Condition<'_>, draw: impl Fn(&mut Picture) + Send + Sync + 'static) {
        let literal = self.literal(condition);
        self.layers.borrow_mut().drawings.push((Some(literal), Box::new(draw)));
    }

    /// Gives up on the puzzle, because its definition makes no sense.
    pub fn refuse(&self, error: Error) {
        self.encoder().fail(error);
    }

    /// Gives up on the puzzle because of a clue. The words follow its name: "has no partner".
    pub fn refuse_clue(&self, clue: &Clue, words: impl Display) {
        self.refuse(Error::input(format!("{} {words}", self.sheet.label(clue))).at_key(clue.key()));
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puzzle").field("grid", self.grid()).field("clues", &self.clues()).finish_non_exhaustive()
    }
}
