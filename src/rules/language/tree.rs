//! Formulas once they have been checked. Their names are places, and their helpers are written out.

use gridwright_core::formula::Posting;

use super::slip::{Formula, Span};
use super::syntax::Operator;
use super::vocabulary::{LayerSort, Word};
use crate::constraints::Comparison;

/// Formulas that have been checked together: a genre's, or those of one `[[rules]]` table.
#[derive(Default)]
pub(crate) struct Program {
    pub(super) formulas: Vec<Formula>,
    /// The formulas of its globals.
    pub(super) values: Vec<Node>,
    /// How many locals it has.
    pub(super) places: usize,
    /// The globals that are layers.
    pub(super) layers: Vec<(LayerSort, usize)>,
    /// Whether the clues of `grid` are the givens of its layer of values.
    pub(super) has_givens: bool,
    pub(super) rules: Vec<Rule>,
    pub(super) drawings: Vec<Node>,
}

pub(super) struct Rule {
    /// They follow "the rule that".
    pub words: String,
    pub formula: Node,
    pub posting: Posting,
}

pub(super) struct Node {
    pub operation: Operation,
    pub span: Span,
}

pub(super) enum Operation {
    Truth(bool),
    Int(i64),
    Text(String),
    /// A cell by its name: `r3c5`.
    Cell(String),
    /// The value of a loop's variable, a `let` or a helper's parameter.
    Local(usize),
    /// One of the program's values, each of which is worked out when it is first needed.
    Global(usize),
    /// The whole of a global that the program's host sets.
    Given,
    Key(KeyValue),
    /// Its value is `True`.
    Bind(Places, Box<Node>),
    /// Evaluates each, for the value of the last.
    Sequence(Vec<Node>),
    Call(&'static Word, Vec<Node>),
    List(Vec<Node>),
    Not(Box<Node>),
    And(Vec<Node>),
    Or(Vec<Node>),
    /// The test, and a value for when it is true and for when it is false.
    If(Box<[Node; 3]>),
    Arithmetic(Box<Node>, Vec<(Operator, Node)>),
    /// One that `is_required` may post a constraint in place of a condition, and is then `True`.
    Comparison {
        first: Box<Node>,
        rest: Vec<(Comparison, Node)>,
        is_required: bool,
    },
    /// An item, and a list.
    In(Box<[Node; 2]>),
    Loop(Box<Loop>),
    /// A condition that a rule asserts. It is left out if it needs the number of a `?` that a loop round it is at. One
    /// that `is_required` is demanded on the spot.
    Assertion {
        condition: Box<Node>,
        is_required: bool,
    },
}

/// What one of a definition's keys holds.
pub(super) enum KeyValue {
    Clues(String),
    OutsideClues,
    Number(String),
    Flag(String),
    Numbers(String),
    Pairs(String),
    Rooms,
    Borders,
}

/// Where a value goes: into a local, or item by item.
pub(super) enum Places {
    Local(usize),
    Items(Vec<Places>, Span),
}

pub(super) struct Loop {
    pub clauses: Vec<Clause>,
    pub body: Node,
    pub fold: Fold,
}

pub(super) enum Clause {
    For(Places, Node),
    /// A `for` over `zip` or `enumerate`: its sources go side by side. One that is a number counts up from there.
    SideBySide(Vec<(Places, Node)>),
    If(Node),
}

/// What a loop makes of its values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fold {
    List,
    /// Each is demanded on the spot.
    Required,
    /// As `All`, where a rule asserts that.
    Asserted,
    All,
    Any,
    Sum,
    Area,
}
