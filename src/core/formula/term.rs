//! The parts that a formula is made of.

use std::ops::{Not, Range};

use crate::constraints::Rows;
use crate::engine::Literal;

/// Something that is true or false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    Constant(bool),
    Literal(Literal),
    /// That a `Node` is true, or that it is false.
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

/// One step of a number in the order encoding: "it is at least 1", "it is at least 2", and so on.
///
/// A sum is a list of these, one number after another. Each is true only if those before it in its number are.
#[derive(Clone, Copy, Debug)]
pub struct OrderTerm {
    pub term: Term,
    /// What it adds to the number when it is true.
    pub weight: i64,
    /// Whether it starts a new number.
    pub is_first: bool,
    /// Whether it stands for what a number lacks, because that is taken away.
    pub is_negated: bool,
}

/// A compound formula. Its ranges are places in the encoder's lists.
#[derive(Clone, Debug)]
pub(super) enum Node {
    /// All of some operands are true.
    All(Range<u32>),
    /// Both are true, or neither is.
    Iff(Term, Term),
    /// A sum of order terms is at least and at most so much.
    Within(Range<u32>, i64, i64),
    /// Some operands are as one of a table's rows has them.
    Table(Range<u32>, Box<Rows>),
    /// It has been given a hidden cell.
    Named(Literal),
}
