//! A puzzle while its rules are being stated.

use std::borrow::Cow;
use std::cell::{RefCell, RefMut};
use std::collections::HashMap;
use std::fmt::{self, Display};
use std::sync::Arc;

use gridwright_core::formula::{Encoder, Posting, Term};

use super::{Condition, Requirement, any};
use crate::Error;
use crate::clues::{Clue, Rooms, Sheet};
use crate::definition::{Board, Context, Detail, Drawing, Layer, MakeCoach, Notion, OpenClue, Parts, Purpose};
use crate::engine::{Cell, Gloss, Inference, Literal, Model};
use crate::grid::Grid;
use crate::picture::Picture;
use crate::read::Dictionary;

/// A puzzle's clues, the layers of its answer, and its rules so far. The [module](super) has an example.
///
/// Ask for the layers first, and then state the rules. Nothing here returns an error: the first thing that goes wrong
/// is kept, nothing more is built, and [`board`](Self::board) reports it.
pub struct Puzzle {
    pub(super) sheet: Sheet,
    pub(super) encoder: RefCell<Encoder>,
    pub(super) purpose: Purpose,
    /// Whether its board may be drawn.
    pub(super) is_drawn: bool,
    pub(super) layers: RefCell<Vec<Layer>>,
    pub(super) parts: RefCell<Parts>,
    pub(super) notions: RefCell<Vec<(Term, Notion)>>,
    /// How many hidden cells the layers may leave open.
    pub(super) loose_cells: std::cell::Cell<usize>,
    /// The terms of each area and layer of edges.
    tables: RefCell<Vec<Vec<Term>>>,
    /// The numbers of each layer that has some beyond 127.
    pub(super) scales: RefCell<Vec<Arc<[usize]>>>,
    /// For each cell, its place among the clues of `grid`. It is empty if there are none.
    pub(super) clue_places: Vec<Option<u32>>,
    /// For each of the sheet's clues, whether it can be switched off. It is empty if none can.
    pub(super) switches: Vec<bool>,
    /// Whether the rules have looked at a list with such a clue in it, so that any rule may rest on that clue.
    pub(super) has_read_clues: std::cell::Cell<bool>,
    /// The words of a genre that has a key for them.
    pub(super) dictionary: Option<Arc<Dictionary>>,
    /// The `is_alone` of [`some_solution`](Self::some_solution), if that has been called.
    is_alone: std::cell::Cell<Option<Literal>>,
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

    pub(super) fn of(sheet: Sheet, model: Model, context: &Context) -> Self {
        let clues = sheet.clues("grid").unwrap_or_default();
        let mut clue_places = vec![None; if clues.is_empty() { 0 } else { sheet.frame.area() }];
        for (clue, place) in clues.iter().zip(0..) {
            clue_places[clue.cell().index()] = Some(place);
        }
        Self {
            sheet,
            encoder: Encoder::new(model, context.limits().clone(), context.purpose == Purpose::Any).into(),
            purpose: context.purpose,
            is_drawn: match context.purpose {
                Purpose::Any => true,
                Purpose::Solving => context.detail() == Detail::Full,
                Purpose::Drafting | Purpose::Switching => false,
            },
            layers: RefCell::default(),
            parts: RefCell::default(),
            notions: RefCell::default(),
            loose_cells: 0.into(),
            tables: RefCell::default(),
            scales: RefCell::default(),
            clue_places,
            switches: Vec::new(),
            dictionary: None,
            has_read_clues: false.into(),
            is_alone: None.into(),
        }
    }

    /// Gives a switch to each clue that passes a test. All that is said of it then becomes one clue of the model, whose
    /// number is its place on the sheet.
    pub(super) fn with_switches(mut self, test: &dyn Fn(&Clue) -> bool) -> Self {
        self.switches = self.sheet.all_clues().map(test).collect();
        for clue in self.sheet.all_clues() {
            self.encoder().model_mut().add_clue(self.label(clue));
        }
        self
    }

    /// The finished board. Its outcomes have an `answer`, unless that would only repeat their `grid`.
    ///
    /// # Errors
    /// The first thing that went wrong: a refusal, a limit, or a time-out.
    pub fn board(self) -> Result<Board, Error> {
        let encoder = self.encoder.into_inner();
        let layers = self.layers.into_inner();
        let standing_size = (!self.has_read_clues.get()).then(|| encoder.standing_size());
        let first_hidden = layers.last().map_or(0, |layer| layer.cells.end);
        let has_hidden_cells = encoder.model().cells().len() > first_hidden;
        let mut notions = HashMap::new();
        for (term, notion) in self.notions.into_inner() {
            if let Some(literal) = encoder.cell_for(term).filter(|literal| literal.cell().index() >= first_hidden) {
                notions.entry(literal.cell()).or_insert((literal, notion));
            }
        }
        // A clue's hidden cells are free once it is switched off.
        let is_loose = self.loose_cells.get() > 0 || (self.purpose == Purpose::Switching && has_hidden_cells);
        let model = encoder.into_model(self.is_alone.get(), |model| {
            let visible = layers.iter().rfind(|layer| layer.is_in_line()).map_or(0, |layer| layer.cells.end);
            // Any change to a model's rules ends its sharing with its clones.
            if model.visible_cells() != visible {
                model.set_visible(visible);
            }
            // A rule that projected the model knew only of the grid.
            if is_loose || (model.is_projected() && layers.len() > 1) {
                model.project(layers.iter().flat_map(Layer::cells))?;
            }
            Ok(())
        })?;
        let mut board = Board::of_layers(Some(self.sheet.outline.clone()), model, layers);
        board.parts = Parts { sheet: Some(self.sheet), standing_size, notions, ..self.parts.into_inner() };
        Ok(board)
    }

    pub(super) fn encoder(&self) -> RefMut<'_, Encoder> {
        self.encoder.borrow_mut()
    }

    /// Counts something that is about to be built, and says whether it may be.
    #[inline]
    pub(crate) fn spend(&self, size: usize) -> bool {
        self.encoder().spend(size)
    }

    /// Counts work that builds nothing, and says whether it may be done.
    #[inline]
    pub(super) fn may_work(&self, work: usize) -> bool {
        self.encoder().may_work(work)
    }

    #[inline]
    pub(super) fn has_failed(&self) -> bool {
        self.encoder().has_failed()
    }

    /// In a draft, records the sum that a `?` stands for: a constant, and the weights of the terms that are true.
    pub(super) fn note_open_clue(&self, clue: &Clue, constant: i64, terms: impl IntoIterator<Item = (Term, i64)>) {
        if self.purpose == Purpose::Drafting
            && let Some(clue) = self.sheet.place_of(clue)
        {
            let terms = terms.into_iter().map(|(term, weight)| (self.literal(self.condition(term)), weight)).collect();
            self.parts.borrow_mut().open_clues.push(OpenClue { clue, constant, terms });
        }
    }

    /// Stores a term for each cell or edge, so that a layer can be `Copy`. It returns the number of the table.
    pub(super) fn add_table(&self, terms: Vec<Term>) -> usize {
        self.spend(terms.len() / 4);
        let mut tables = self.tables.borrow_mut();
        tables.push(terms);
        tables.len() - 1
    }

    /// One term of a table. Beyond its end that is false.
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
        self.sheet.setting(key).unwrap_or(0)
    }

    /// The items of a [list of numbers](crate::definition::Key::number_list), or of
    /// [pairs](crate::definition::Key::pair_list) one after another.
    pub fn list(&self, key: &str) -> &[usize] {
        self.sheet.list(key)
    }

    /// Whether a [flag](crate::definition::Key::flag) is set.
    pub fn flag(&self, key: &str) -> bool {
        self.number(key) > 0
    }

    pub(super) fn add(&self, label: Cow<'static, str>, requirement: Requirement<'_>, posting: Posting) {
        self.add_by(label, posting, || requirement.add_to(self));
    }

    /// Adds all that `state` demands as one rule. If another is being stated, this is no part of it.
    pub(super) fn add_by<T>(&self, label: Cow<'static, str>, posting: Posting, state: impl FnOnce() -> T) -> T {
        let outer = self.encoder().set_aside();
        let result = state();
        let mut encoder = self.encoder();
        encoder.post(label, posting);
        if let Some(outer) = outer {
            encoder.resume(outer);
        }
        result
    }

    /// Adds a part of a rule, with the words that hints have for it.
    pub(super) fn worded<T>(
        &self,
        saying: impl Fn(&Inference<'_>) -> Option<String> + Send + Sync + 'static,
        add: impl FnOnce() -> T,
    ) -> T {
        self.glossed(|| Gloss { saying: Some(Box::new(saying)), ..Gloss::default() }, add)
    }

    /// The same, with anything else that hints know of it.
    pub(super) fn glossed<T>(&self, gloss: impl FnOnce() -> Gloss, add: impl FnOnce() -> T) -> T {
        let part = self.encoder().begin_part();
        let added = add();
        if let Some(part) = part {
            let gloss = gloss();
            self.encoder().gloss(part, gloss);
        }
        added
    }

    /// Lets hints speak of a condition about some squares, if it comes to have a hidden cell.
    pub(super) fn notion<'p>(&'p self, condition: Condition<'p>, notion: impl FnOnce() -> Notion) -> Condition<'p> {
        if self.purpose == Purpose::Any && self.spend(1) {
            self.notions.borrow_mut().push((self.term(condition), notion()));
        }
        condition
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
        self.add(format!("the fact that {words}").into(), requirement.into(), self.posting_of_facts());
    }

    /// An implied rule is dropped from a model that loses a clue, unless it is known to hold with no clue at all.
    pub(super) fn posting_of_facts(&self) -> Posting {
        if self.purpose == Purpose::Switching { Posting::Rule } else { Posting::Implied }
    }

    /// Adds a rule that only some solution need obey, to speed the search: a dominance rule. No solution is lost.
    ///
    /// It claims that any solution can be changed into one that meets `requirement`, and that `is_alone` is false of
    /// the result if there was anything to change. So a search that keeps to the rule finds a solution if there is any,
    /// and if it finds only one, of which `is_alone` is true, there is no other. Pass `false` where nothing says that.
    /// The claim is trusted, and is about the puzzle with all its rules and clues. Make it once.
    pub fn some_solution<'p>(&'p self, requirement: impl Into<Requirement<'p>>, is_alone: impl Into<Condition<'p>>) {
        self.claim_dominance(requirement.into(), is_alone.into());
    }

    fn claim_dominance<'p>(&'p self, requirement: Requirement<'p>, is_alone: Condition<'p>) {
        if self.is_alone.replace(Some(self.literal(is_alone))).is_some() {
            self.refuse(Error::input("a puzzle's rules for some solution must all be stated at once"));
        }
        let cells = self.encoder().model().cells().len();
        self.add("a rule for some solution".into(), requirement, Posting::Dominance);
        // Without the rule, nothing may fix the hidden cells that it has added.
        if self.encoder().model().cells().len() > cells {
            self.loosen();
        }
    }

    /// Adds a rule for each room, under a name such as "the room at r1c1".
    pub fn each_room<'p, R: Into<Requirement<'p>>>(&'p self, mut rule: impl FnMut(&'p [Cell]) -> R) {
        for room in self.rooms().iter() {
            if self.spend(1) {
                self.require(format!("the room at {}", self.frame().name(room[0])), rule(room));
            }
        }
    }

    /// Adds a [rule](Self::rule) that is about each cell in turn: "every cell is lit". Hints then name the cell.
    pub fn each_cell<'p, R: Into<Requirement<'p>>>(&'p self, words: impl Display, mut rule: impl FnMut(Cell) -> R) {
        self.add_by(format!("the rule that {words}").into(), Posting::Rule, || {
            for cell in self.grid().cells().take_while(|_| self.spend(1)) {
                let name = || Some(format!("{} ({words})", self.frame().name(cell)));
                self.glossed(|| Gloss { name: name(), ..Gloss::default() }, || rule(cell).into().add_to(self));
            }
        });
    }

    /// Adds a rule for each row and each column, without its blocks, under a name such as "row 3".
    pub fn each_line<'p, R: Into<Requirement<'p>>>(&'p self, mut rule: impl FnMut(&[Cell]) -> R) {
        for (name, line) in self.grid().lines() {
            if self.spend(1) {
                self.require(name, rule(&line));
            }
        }
    }

    /// Adds the rule that the first layer is not left wholly blank.
    pub fn never_blank(&self) {
        let cells = self.layers.borrow().first().map_or(0..0, |layer| layer.cells.clone());
        let is_drawn = |cell| self.condition(Term::Literal(Cell::new(cell).is_not(0)));
        self.rule("something is drawn", any(cells.map(is_drawn)));
    }

    /// Settles one unknown from the start, as a player would without being told: a clue's cell is white.
    pub fn settle(&self, condition: Condition<'_>) {
        match self.term(condition) {
            Term::Literal(literal) => self.encoder().restrict(literal.cell(), literal.values()),
            _ => self.require("the clues", condition),
        }
    }

    /// Prints one unknown as a given: what a cell holds, or whether a line is drawn. It is part of `clue`, if there is one.
    pub(super) fn give_condition(&self, condition: Condition<'_>, clue: Option<&Clue>) {
        let Term::Literal(literal) = self.term(condition) else { return self.demand(condition) };
        let value = (literal.values() & self.encoder().model().domain(literal.cell())).single();
        match (value, clue) {
            (Some(value), Some(clue)) => self.give_for(clue, literal.cell(), value),
            (Some(value), None) => self.give(literal.cell(), value),
            (None, _) => self.settle(condition),
        }
    }

    /// Has the search [look first](Model::try_first) where a condition is true.
    pub fn try_first(&self, condition: Condition<'_>) {
        let literal = self.literal(condition);
        let added = self.encoder().model_mut().try_first(literal);
        added.unwrap_or_else(|error| self.refuse(error));
    }

    /// A new unknown that is no part of the answer. Solutions that differ only in such unknowns count as one.
    pub fn unknown(&self) -> Condition<'_> {
        self.loosen();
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
        self.parts.borrow_mut().drawings.push(Drawing { condition: None, draw: Box::new(draw) });
    }

    /// Adds to the picture, after the layers, wherever a condition is known to be true. One that is made with `&` and
    /// `!` from the layers' own unknowns shows as a player fills those in, and any other only in a solution.
    pub fn draw_if(&self, condition: Condition<'_>, draw: impl Fn(&mut Picture) + Send + Sync + 'static) {
        let term = self.term(condition);
        let condition = Some(self.encoder().literals(term));
        self.parts.borrow_mut().drawings.push(Drawing { condition, draw: Box::new(draw) });
    }

    /// Has hints come from a coach of the genre's own.
    pub(crate) fn coach(&self, make: MakeCoach) {
        self.parts.borrow_mut().coach = Some(make);
    }

    /// Gives up on the puzzle, because its definition makes no sense.
    pub fn refuse(&self, error: Error) {
        self.encoder().fail(error);
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puzzle")
            .field("grid", self.grid())
            .field("clues", &self.clues_one_by_one("grid"))
            .finish_non_exhaustive()
    }
}
