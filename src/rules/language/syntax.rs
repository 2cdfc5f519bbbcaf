//! A formula as it is parsed, before its names mean anything.

use super::slip::Span;
use crate::constraints::Comparison;

pub(super) struct Syntax {
    pub form: Form,
    pub span: Span,
}

/// A chain of one operator is flat, so that a long one needs no deep recursion.
pub(super) enum Form {
    Int(i64),
    Text(String),
    Name(Name),
    /// `[a, b]`, or `(a, b)`.
    List(Vec<Syntax>),
    /// `item for x in xs if test`.
    Comprehension(Box<Syntax>, Vec<Clause>),
    /// `f(a, b)`, or `a.f(b)`. `a[b]` calls `at`, and `a[b:c]` calls `slice`.
    Call(Name, Vec<Syntax>),
    Not(Box<Syntax>),
    Negative(Box<Syntax>),
    And(Vec<Syntax>),
    Or(Vec<Syntax>),
    Arithmetic(Box<Syntax>, Vec<(Operator, Syntax)>),
    Comparison(Box<Syntax>, Vec<(Comparison, Syntax)>),
    /// An item, and what it may be in.
    In(Box<[Syntax; 2]>),
    /// The test, what holds if it does, and what otherwise.
    If(Box<[Syntax; 2]>, Option<Box<Syntax>>),
    For(Vec<Clause>, Box<Syntax>),
    /// It stands only in a block, for the rest of which it binds its names.
    Let(Pattern, Box<Syntax>),
    Block(Vec<Syntax>),
}

#[derive(Clone)]
pub(super) struct Name {
    pub text: String,
    pub span: Span,
}

pub(super) enum Clause {
    For(Pattern, Syntax),
    If(Syntax),
}

/// A name, or patterns for the items of a list.
pub(super) enum Pattern {
    Name(Name),
    Items(Vec<Pattern>, Span),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operator {
    Plus,
    Minus,
    Times,
    Quotient,
    Remainder,
}

impl Operator {
    pub fn sign(self) -> &'static str {
        match self {
            Self::Plus => "+",
            Self::Minus => "-",
            Self::Times => "*",
            Self::Quotient => "/",
            Self::Remainder => "%",
        }
    }
}
