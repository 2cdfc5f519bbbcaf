//! The model that is being built, with the expressions that have been made for it.

use std::borrow::Cow;
use std::ops::{Not, Range};
use std::sync::Arc;

use foldhash::HashMap;
use smallvec::SmallVec;

use crate::Error;
use crate::constraints::Rows;
use crate::definition::{Context, Purpose};
use crate::engine::{
    Cell, Conflict, Constraint, Inference, Limits, Literal, Model, Saying, Setup, Values, View, require_room,
};

/// A condition without its puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Term {
    Constant(bool),
    Literal(Literal),
    /// That a node is true, or is false.
    Node(u32, bool),
}

impl Not for Term {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::Constant(truth) => Self::Constant(!truth),
            Self::Literal(literal) => Self::Literal(!literal),
            Self::Node(node, truth) => Self::Node(node, !truth),
        }
    }
}

/// A rung of a ladder: a number in the order encoding, in which each rung is true only if those below it are.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tread {
    pub(super) term: Term,
    pub(super) weight: i64,
    pub(super) is_first: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Node {
    /// All of some operands.
    All(Range<u32>),
    Alike(Term, Term),
    /// Some treads are worth at least and at most so much.
    Within(Range<u32>, i64, i64),
    /// Some operands are as one of a table's rows has them.
    Table(Range<u32>, Box<Rows>),
    /// It has been given a hidden cell.
    Named(Literal),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Structure {
    Clause,
    AtMostOne,
    ExactlyOne,
}

/// Many clauses and items as one constraint, in two allocations.
#[derive(Debug, Default)]
struct Structures {
    literals: Vec<Literal>,
    /// Each with where its literals end.
    ends: Vec<(Structure, u32)>,
}

impl Constraint for Structures {
    fn setup(&self, setup: &mut Setup) {
        let mut start = 0;
        for &(structure, end) in &self.ends {
            let literals = self.literals[std::mem::replace(&mut start, end as usize)..end as usize].iter().copied();
            match structure {
                Structure::Clause => setup.at_least_one(literals),
                Structure::AtMostOne => setup.at_most_one(literals),
                Structure::ExactlyOne => setup.exactly_one(literals),
            }
        }
    }

    fn narrow(&self, _: &mut View<'_>) -> Result<(), Conflict> {
        Ok(())
    }
}

/// A constraint, with any words that hints have for it.
type Waiting = (Box<dyn Constraint>, Option<Arc<Saying>>);

/// What is waiting to be posted under one label.
#[derive(Default)]
struct Batch {
    structures: Structures,
    constraints: Vec<Waiting>,
}

impl Batch {
    /// Makes a constraint of the structures so far. The lists keep their room for the next rule.
    fn take_structures(&mut self) -> Option<Box<dyn Constraint>> {
        let Structures { literals, ends } = &mut self.structures;
        let structures = (!ends.is_empty()).then(|| Structures { literals: literals.clone(), ends: ends.clone() })?;
        literals.clear();
        ends.clear();
        Some(Box::new(structures))
    }
}

pub(crate) struct Store {
    pub(crate) model: Model,
    /// For each cell, the values that the puzzle leaves it from the start.
    known: Vec<Values>,
    pub(super) nodes: Vec<Node>,
    pub(super) operands: Vec<Term>,
    pub(super) treads: Vec<Tread>,
    /// The hidden cell for each conjunction that has one.
    pub(super) conjunctions: HashMap<SmallVec<[Literal; 4]>, Literal>,
    /// The rule, and the definitions of hidden cells. Those rule nothing out, so they belong to no clue.
    batches: [Batch; 2],
    pub(super) is_defining: bool,
    truth: Option<Literal>,
    /// The first thing that went wrong. Nothing more is built after it.
    pub(crate) error: Option<Error>,
    spent: usize,
    /// The work that is left before the next look at the limits.
    until_look: usize,
    limits: Limits,
    pub(crate) purpose: Purpose,
}

impl Store {
    /// The most that the rules may come to, roughly in statements. It holds a model to a few hundred megabytes.
    const BUDGET: usize = 1 << 24;
    const WORK_BETWEEN_LOOKS: usize = 1 << 14;
    /// The lists double as they grow, so this much must be free for each statement that has been spent.
    const BYTES_TO_SPARE: usize = 32;

    pub(crate) fn new(model: Model, context: &Context) -> Self {
        Self {
            known: model.cells().map(|cell| model.domain(cell)).collect(),
            model,
            nodes: Vec::new(),
            operands: Vec::new(),
            treads: Vec::new(),
            conjunctions: HashMap::default(),
            batches: Default::default(),
            is_defining: false,
            truth: None,
            error: None,
            spent: 0,
            until_look: Self::WORK_BETWEEN_LOOKS,
            limits: context.limits().clone(),
            purpose: context.purpose,
        }
    }

    pub(crate) fn fail(&mut self, error: Error) {
        self.error.get_or_insert(error);
    }

    /// Counts something that is about to be built, and says whether it may be.
    #[inline]
    pub(crate) fn spend(&mut self, size: usize) -> bool {
        self.spent = self.spent.saturating_add(size);
        self.may_work(size)
    }

    /// Counts work that builds nothing, and says whether it may be done.
    #[inline]
    pub(crate) fn may_work(&mut self, work: usize) -> bool {
        self.until_look = self.until_look.saturating_sub(work);
        if self.until_look == 0 {
            self.look_at_limits();
        }
        self.error.is_none()
    }

    #[cold]
    fn look_at_limits(&mut self) {
        self.until_look = Self::WORK_BETWEEN_LOOKS;
        if self.error.is_none() {
            self.error = self.check_limits().err();
        }
    }

    fn check_limits(&self) -> Result<(), Error> {
        self.limits.checkpoint()?;
        if self.spent > Self::BUDGET {
            let message = format!("the puzzle is too large: its rules come to over {} statements", Self::BUDGET);
            return Err(Error::limit(message));
        }
        require_room("stating the rest of this puzzle's rules", self.spent * Self::BYTES_TO_SPARE)
    }

    /// A new cell. After an error it stands for nothing.
    pub(crate) fn add_cell(&mut self, values: Values) -> Cell {
        if self.spend(4) {
            match self.model.add_cell(values) {
                Ok(cell) => {
                    self.known.push(values);
                    return cell;
                }
                Err(error) => self.fail(error),
            }
        }
        Cell::new(0)
    }

    /// A new statement.
    pub(crate) fn add_literal(&mut self) -> Literal {
        self.add_cell(Values::below(2)).is(1)
    }

    pub(crate) fn known(&self, cell: Cell) -> Values {
        self.known.get(cell.index()).copied().unwrap_or_default()
    }

    pub(crate) fn restrict(&mut self, cell: Cell, values: Values) {
        self.model.restrict(cell, values);
        self.known.get_mut(cell.index()).into_iter().filter(|known| known.meets(values)).for_each(|it| *it &= values);
    }

    /// The term at its simplest, given what is known and which nodes have a cell.
    #[inline]
    pub(crate) fn fold(&self, term: Term) -> Term {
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

    pub(super) fn add_operands(&mut self, terms: &[Term]) -> Range<u32> {
        let start = self.operands.len() as u32;
        if self.spend(terms.len() / 4) {
            self.operands.extend_from_slice(terms);
        }
        start..self.operands.len() as u32
    }

    /// A statement that is true in any case.
    pub(super) fn truth(&mut self) -> Literal {
        let truth = self.truth.unwrap_or_else(|| self.add_cell(Values::only(1)).is(1));
        *self.truth.insert(truth)
    }

    pub(crate) fn add_structure(&mut self, structure: Structure, literals: impl IntoIterator<Item = Literal>) {
        if self.error.is_none() {
            let structures = &mut self.batches[usize::from(self.is_defining)].structures;
            let start = structures.literals.len();
            structures.literals.extend(literals);
            structures.ends.push((structure, structures.literals.len() as u32));
            let size = structures.literals.len() - start;
            self.spend(size + 4);
        }
    }

    /// Adds a constraint on about `size` cells.
    pub(crate) fn add_constraint(&mut self, size: usize, constraint: impl Constraint + 'static) {
        if self.spend(size.saturating_add(8)) {
            self.batches[usize::from(self.is_defining)].constraints.push((Box::new(constraint), None));
        }
    }

    /// Starts a part of the rule that hints will [word](Self::word) in its own way.
    pub(crate) fn begin_part(&mut self) -> Option<usize> {
        let batch = (self.purpose == Purpose::Any && !self.is_defining).then_some(&mut self.batches[0])?;
        let earlier = batch.take_structures();
        batch.constraints.extend(earlier.map(|structures| (structures, None)));
        Some(batch.constraints.len())
    }

    /// Gives words to what has been added since a part began, unless it has some already.
    pub(crate) fn word(
        &mut self,
        part: usize,
        saying: impl Fn(&Inference<'_>) -> Option<String> + Send + Sync + 'static,
    ) {
        self.begin_part();
        let saying: Arc<Saying> = Arc::new(saying);
        self.batches[0].constraints[part..]
            .iter_mut()
            .for_each(|it| _ = it.1.get_or_insert_with(|| Arc::clone(&saying)));
    }

    /// Posts all that is waiting.
    pub(crate) fn post(&mut self, label: Cow<'static, str>, is_clue: bool, is_implied: bool) {
        let [mut rule, mut definitions] = self.batches.each_mut().map(|batch| {
            batch.take_structures().map(|it| (it, None)).into_iter().chain(std::mem::take(&mut batch.constraints))
        });
        let post = |model: &mut Model,
                    batch: &mut dyn Iterator<Item = Waiting>,
                    label: Option<&Cow<'static, str>>,
                    is_implied| {
            for (constraint, saying) in batch {
                let posted = model.post(constraint).saying(saying);
                let posted = label.into_iter().fold(posted, |posted, label| posted.label(label.clone()));
                if is_implied {
                    posted.implied();
                }
            }
        };
        post(&mut self.model, &mut definitions, Some(&label), false);
        if is_clue {
            self.model.clue(label, |model| post(model, &mut rule, None, is_implied));
        } else {
            post(&mut self.model, &mut rule, Some(&label), is_implied);
        }
    }
}
