//! The model that is being built, with the formulas that have been made for it.

use std::borrow::Cow;
use std::mem::take;
use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::batch::{Batch, Structure};
use super::term::{Node, OrderTerm, Term};
use crate::Error;
use crate::engine::{
    Bookmark, Cell, Constraint, Excerpt, Gloss, Glossed, Limits, Literal, Model, Posted, Values, require_room,
};

/// The most that the rules may come to, roughly in literals. It holds a model to a few hundred megabytes.
const BUDGET: usize = 1 << 24;
/// Reading the clock costs about as much as building a few dozen literals.
const WORK_BETWEEN_CHECKS: usize = 1 << 14;
/// The lists double as they grow, so this much must be free for each literal that has been spent.
const BYTES_TO_SPARE: usize = 32;

/// What a rule is posted as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Posting {
    Rule,
    /// A rule that a person thinks of late, so hints use it as they do an implied one.
    Subtle,
    /// It only says what some hidden cells stand for, so hints never cite it.
    Definition,
    /// Something that a setter could take out.
    Clue,
    /// It follows from the others, and is there only for speed.
    Implied,
    /// Part of the model's clue that has this number.
    PartOf(usize),
    /// Not every solution need obey it. See [`Encoder::into_model`].
    Dominance,
}

/// A rule that has been [set aside](Encoder::set_aside).
pub struct Unfinished {
    rule: Batch,
    size: usize,
}

/// Builds formulas, and posts those that are required. The first error is kept, and nothing is built after it.
pub struct Encoder {
    model: Model,
    /// The values that the first cells are left with from the start. Later cells have their whole domains.
    known: Vec<Values>,
    pub(super) nodes: Vec<Node>,
    pub(super) operands: Vec<Term>,
    pub(super) order_terms: Vec<OrderTerm>,
    /// The hidden cell of each conjunction that has one.
    pub(super) conjunctions: HashMap<SmallVec<[Literal; 4]>, Literal>,
    rule: Batch,
    /// The clauses that define hidden cells. They rule nothing out, so they belong to no clue.
    definitions: Batch,
    /// Whether what is added goes to `definitions`.
    pub(super) is_defining: bool,
    dominance: Vec<Glossed>,
    /// The size of the rules that are waiting, and of those that were posted as no part of an earlier clue.
    waiting_size: usize,
    standing_size: usize,
    truth: Option<Literal>,
    error: Option<Error>,
    spent: usize,
    work_until_check: usize,
    limits: Limits,
    /// Whether the model will be used for hints.
    keeps_words: bool,
}

impl Encoder {
    pub fn new(model: Model, limits: Limits, keeps_words: bool) -> Self {
        Self {
            model,
            known: Vec::new(),
            nodes: Vec::new(),
            operands: Vec::new(),
            order_terms: Vec::new(),
            conjunctions: HashMap::default(),
            rule: Batch::default(),
            definitions: Batch::default(),
            is_defining: false,
            dominance: Vec::new(),
            waiting_size: 0,
            standing_size: 0,
            truth: None,
            error: None,
            spent: 0,
            work_until_check: WORK_BETWEEN_CHECKS,
            limits,
            keeps_words,
        }
    }

    #[inline]
    pub fn model(&self) -> &Model {
        &self.model
    }

    #[inline]
    pub fn model_mut(&mut self) -> &mut Model {
        &mut self.model
    }

    /// The model, once `finish` has had its say. If some rules are for dominance, `is_alone` says that a solution which
    /// obeys them stands for no other.
    pub fn into_model(
        mut self,
        is_alone: Option<Literal>,
        finish: impl FnOnce(&mut Model) -> Result<(), Error>,
    ) -> Result<Model, Error> {
        self.post("a rule".into(), Posting::Rule);
        self.result()?;
        finish(&mut self.model)?;
        if let Some(is_alone) = is_alone {
            self.model.set_dominance(self.dominance, is_alone);
        }
        Ok(self.model)
    }

    /// A measure of all that has been said, but for [parts of clues](Posting::PartOf) and what defines hidden cells.
    pub fn standing_size(&self) -> usize {
        self.standing_size + self.model.loose_facts()
    }

    pub fn fail(&mut self, error: Error) {
        self.error.get_or_insert(error);
    }

    #[inline]
    pub fn has_failed(&self) -> bool {
        self.error.is_some()
    }

    /// The first thing that went wrong, if anything has.
    pub fn result(&self) -> Result<(), Error> {
        self.error.clone().map_or(Ok(()), Err)
    }

    /// Counts something that is about to be built, and says whether it may be.
    #[inline]
    pub fn spend(&mut self, size: usize) -> bool {
        self.spent = self.spent.saturating_add(size);
        self.may_work(size)
    }

    /// Counts work that builds nothing, and says whether it may be done.
    #[inline]
    pub fn may_work(&mut self, work: usize) -> bool {
        self.work_until_check = self.work_until_check.saturating_sub(work);
        if self.work_until_check == 0 {
            self.keep_to_limits();
        }
        !self.has_failed()
    }

    #[cold]
    fn keep_to_limits(&mut self) {
        self.work_until_check = WORK_BETWEEN_CHECKS;
        if !self.has_failed() {
            self.error = self.check_limits().err();
        }
    }

    fn check_limits(&self) -> Result<(), Error> {
        self.limits.checkpoint()?;
        if self.spent > BUDGET {
            return Err(Error::limit(format!("the puzzle is too large: its rules come to over {BUDGET} statements")));
        }
        require_room("stating the rest of this puzzle's rules", self.spent * BYTES_TO_SPARE)
    }

    /// A new cell. After an error it stands for nothing.
    pub fn add_cell(&mut self, values: Values) -> Cell {
        if !self.spend(4) {
            return Cell::new(0);
        }
        match self.model.add_cell_of(values) {
            Ok(cell) => {
                if cell.index() == self.known.len() {
                    self.known.push(values);
                }
                cell
            }
            Err(error) => {
                self.fail(error);
                Cell::new(0)
            }
        }
    }

    /// A new cell that is true or false.
    pub fn add_literal(&mut self) -> Literal {
        self.add_cell(Values::below(2)).is(1)
    }

    /// The values that a cell is left with from the start.
    #[inline]
    fn known(&self, cell: Cell) -> Values {
        match self.known.get(cell.index()) {
            Some(&values) => values,
            None if cell.index() < self.model.cells().len() => self.model.domain(cell),
            None => Values::NONE,
        }
    }

    pub fn restrict(&mut self, cell: Cell, values: Values) {
        self.model.restrict(cell, values);
        for later in self.model.cells().skip(self.known.len()) {
            self.known.push(self.model.domain(later));
        }
        if let Some(known) = self.known.get_mut(cell.index())
            && known.meets(values)
        {
            *known &= values;
        }
    }

    /// The term at its simplest, given what is known and which nodes have a cell.
    #[inline]
    pub fn fold(&self, term: Term) -> Term {
        match term {
            Term::Literal(literal) => match self.known(literal.cell) {
                known if !known.contains(literal.value.into()) => Term::Constant(!literal.holds),
                known if !known.is_open() => Term::Constant(literal.holds),
                _ => term,
            },
            Term::Node(node, truth) if let Node::Named(literal) = self.nodes[node as usize] => {
                Term::Literal(if truth { literal } else { !literal })
            }
            _ => term,
        }
    }

    pub(super) fn add_node(&mut self, node: Node) -> Term {
        if !self.spend(1) {
            return Term::Constant(false);
        }
        self.nodes.push(node);
        Term::Node(self.nodes.len() as u32 - 1, true)
    }

    pub(super) fn operands(&self, range: Range<u32>) -> &[Term] {
        &self.operands[range.start as usize..range.end as usize]
    }

    /// A literal that is true in any case.
    pub(super) fn truth(&mut self) -> Literal {
        let truth = self.truth.unwrap_or_else(|| self.add_cell(Values::only(1)).is(1));
        *self.truth.insert(truth)
    }

    fn batch(&mut self) -> &mut Batch {
        if self.is_defining { &mut self.definitions } else { &mut self.rule }
    }

    /// Counts something that is added to the batch, and says whether it may be.
    #[inline]
    fn spend_on_batch(&mut self, size: usize) -> bool {
        if !self.is_defining {
            self.waiting_size = self.waiting_size.saturating_add(size);
        }
        self.spend(size)
    }

    pub(super) fn add_structure(&mut self, structure: Structure, literals: impl IntoIterator<Item = Literal>) {
        if !self.has_failed() {
            let size = self.batch().add_structure(structure, literals);
            self.spend_on_batch(size + 4);
        }
    }

    /// Adds a constraint on about `size` cells to the rule.
    pub fn add_constraint(&mut self, size: usize, constraint: Arc<dyn Constraint>) {
        if self.spend_on_batch(size.saturating_add(8)) {
            self.batch().add_constraint(constraint);
        }
    }

    /// Starts a part of the rule that hints will [gloss](Self::gloss) in its own way. `None` if no words are wanted.
    pub fn begin_part(&mut self) -> Option<usize> {
        (self.keeps_words && !self.is_defining).then(|| self.rule.close_part())
    }

    /// Gives a gloss to what has been added since a part began, unless it has one already.
    pub fn gloss(&mut self, part: usize, gloss: Gloss) {
        self.rule.close_part();
        self.rule.gloss(part, &Arc::new(gloss));
    }

    /// Takes out what is waiting, if anything is, so that another rule can be stated and posted first.
    #[inline]
    pub fn set_aside(&mut self) -> Option<Unfinished> {
        (self.waiting_size > 0).then(|| Unfinished { rule: take(&mut self.rule), size: take(&mut self.waiting_size) })
    }

    /// Puts it back, once the other rule has been posted.
    pub fn resume(&mut self, unfinished: Unfinished) {
        self.rule = unfinished.rule;
        self.waiting_size = unfinished.size;
    }

    /// Posts all that is waiting.
    pub fn post(&mut self, label: Cow<'static, str>, posting: Posting) {
        post_batch(&mut self.model, &mut self.definitions, |posted| posted.label(label.clone()).defining());
        let size = take(&mut self.waiting_size);
        if !matches!(posting, Posting::PartOf(_)) {
            self.standing_size = self.standing_size.saturating_add(size);
        }
        let rule = &mut self.rule;
        match posting {
            Posting::Rule => post_batch(&mut self.model, rule, |posted| posted.label(label.clone())),
            Posting::Subtle => post_batch(&mut self.model, rule, |posted| posted.label(label.clone()).subtle()),
            Posting::Definition => post_batch(&mut self.model, rule, |posted| posted.label(label.clone()).defining()),
            Posting::Implied => post_batch(&mut self.model, rule, |posted| posted.label(label.clone()).implied()),
            Posting::Clue => self.model.clue(label, |model| post_batch(model, rule, |posted| posted)),
            Posting::PartOf(clue) => self.model.within_clue(clue, |model| post_batch(model, rule, |posted| posted)),
            Posting::Dominance => self.dominance.extend(rule.drain()),
        }
    }

    /// Takes back all that has been posted since a [bookmark](Model::bookmark).
    pub fn take_since(&mut self, bookmark: Bookmark) -> Excerpt {
        // What was settled or defined since then is no longer in force, so no later rule may rely on it.
        self.known.clear();
        self.conjunctions.clear();
        self.model.take_since(bookmark)
    }
}

fn post_batch(model: &mut Model, batch: &mut Batch, describe: impl Fn(Posted<'_>) -> Posted<'_>) {
    for waiting in batch.drain() {
        describe(model.post_shared(waiting.constraint).glossed(waiting.gloss));
    }
}
