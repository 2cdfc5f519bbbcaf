//! From formulas to clauses.
//!
//! A formula that is required is written out as far as it can be without growing. What is left gets a hidden cell that
//! is true exactly when it is (the Tseitin encoding), so hidden cells are fixed by the others.
//!
//! Throughout, `unless` is a list of literals that is added to every clause: if one is true, nothing is required.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::batch::Structure;
use super::encoder::Encoder;
use super::term::{Node, Term};
use crate::constraints::{Rows, Truth};
use crate::engine::Literal;

type Literals = SmallVec<[Literal; 8]>;
type Terms = SmallVec<[Term; 8]>;

impl Encoder {
    /// The conjunction of some terms.
    pub fn all(&mut self, terms: &[Term]) -> Term {
        let start = self.operands.len();
        for &term in terms {
            match self.fold(term) {
                Term::Constant(true) => {}
                Term::Constant(false) => {
                    self.operands.truncate(start);
                    return Term::Constant(false);
                }
                open => self.operands.push(open),
            }
        }
        if self.operands.len() > start + 1 && self.spend(terms.len() / 4) {
            return self.add_node(Node::All(start as u32..self.operands.len() as u32));
        }
        let only = self.operands.get(start).copied();
        self.operands.truncate(start);
        only.unwrap_or(Term::Constant(true))
    }

    /// That both are true, or neither is.
    pub fn iff(&mut self, a: Term, b: Term) -> Term {
        match (self.fold(a), self.fold(b)) {
            (Term::Constant(true), other) | (other, Term::Constant(true)) => other,
            (Term::Constant(false), other) | (other, Term::Constant(false)) => !other,
            (a, b) if a == b || a == !b => Term::Constant(a == b),
            (a, b) => self.add_node(Node::Iff(a, b)),
        }
    }

    /// That some terms are as one of a table's rows has them.
    pub fn table(&mut self, terms: &[Term], rows: Rows) -> Term {
        let start = self.operands.len() as u32;
        if self.spend(terms.len() / 4) {
            self.operands.extend_from_slice(terms);
        }
        self.add_node(Node::Table(start..self.operands.len() as u32, Box::new(rows)))
    }

    /// The terms that a term is the conjunction of, none of them a conjunction itself.
    fn conjuncts(&self, term: Term) -> Terms {
        let mut found = Terms::new();
        let mut unfinished = SmallVec::<[&[Term]; 4]>::new();
        let mut rest = std::slice::from_ref(&term);
        loop {
            let Some((&next, after)) = rest.split_first() else {
                let Some(earlier) = unfinished.pop() else { return found };
                rest = earlier;
                continue;
            };
            rest = after;
            match self.fold(next) {
                Term::Node(node, true) if let Node::All(operands) = &self.nodes[node as usize] => {
                    unfinished.push(rest);
                    rest = self.operands(operands.clone());
                }
                Term::Constant(true) => {}
                other => found.push(other),
            }
        }
    }

    /// Some literals that are all true exactly when the term is.
    pub fn literals(&mut self, term: Term) -> Vec<Literal> {
        self.conjuncts(term).into_iter().map(|conjunct| self.literal(conjunct)).collect()
    }

    fn add_clause(&mut self, unless: &[Literal], literals: &[Literal]) {
        self.add_structure(Structure::Clause, unless.iter().chain(literals).copied());
    }

    /// Requires the term to be true.
    pub fn require(&mut self, term: Term, unless: &[Literal]) {
        if self.has_failed() {
            return;
        }
        match self.fold(term) {
            Term::Constant(true) => {}
            Term::Constant(false) => self.add_clause(unless, &[]),
            Term::Literal(literal) => self.add_clause(unless, &[literal]),
            Term::Node(node, truth) => self.require_node(node, truth, unless),
        }
    }

    fn require_node(&mut self, node: u32, truth: bool, unless: &[Literal]) {
        match self.nodes[node as usize].clone() {
            Node::All(_) if truth => {
                for conjunct in self.conjuncts(Term::Node(node, true)) {
                    self.require(conjunct, unless);
                }
            }
            Node::All(_) => {
                let mut options = self.conjuncts(Term::Node(node, true));
                for option in &mut options {
                    *option = !*option;
                }
                self.require_any(&options, unless);
            }
            Node::Iff(a, b) => self.require_iff(a, b, truth, unless),
            Node::Within(sum, least, most) if truth => self.require_within(sum, least, most, unless),
            Node::Within(sum, least, most) => {
                let below = self.within(sum.clone(), i64::MIN, least.saturating_sub(1));
                let above = self.within(sum, most.saturating_add(1), i64::MAX);
                self.require_any(&[below, above], unless);
            }
            Node::Table(operands, rows) if truth => self.require_row(operands, *rows, unless),
            Node::Table(operands, rows) => self.require_row(operands, rows.map(|word| !word), unless),
            Node::Named(_) => {}
        }
    }

    /// Requires two terms to be alike, or to differ.
    fn require_iff(&mut self, a: Term, b: Term, are_alike: bool, unless: &[Literal]) {
        if let Some((literal, formula)) = self.literal_and_formula(a, b, unless.is_empty()) {
            let formula = if are_alike { formula } else { !formula };
            for (term, guard) in [(formula, !literal), (!formula, literal)] {
                let mut unless = Literals::from_slice(unless);
                unless.push(guard);
                self.require(term, &unless);
            }
        } else {
            let a = self.literal(a);
            let b = self.literal(if are_alike { b } else { !b });
            self.add_clause(unless, &[a, !b]);
            self.add_clause(unless, &[!a, b]);
        }
    }

    /// Two terms as a literal and an "and" or an "iff", if they are. They can then be tied with no hidden cell.
    fn literal_and_formula(&self, a: Term, b: Term, is_outermost: bool) -> Option<(Literal, Term)> {
        let ((Term::Literal(literal), formula @ Term::Node(node, _))
        | (formula @ Term::Node(node, _), Term::Literal(literal))) = (self.fold(a), self.fold(b))
        else {
            return None;
        };
        match self.nodes[node as usize] {
            Node::All(_) => Some((literal, formula)),
            // Each "iff" that is written out doubles the clauses.
            Node::Iff(..) if is_outermost => Some((literal, formula)),
            _ => None,
        }
    }

    /// Requires one of the terms. If only one is compound, it is required unless one of the others is true, and so needs
    /// no hidden cell.
    pub fn require_any(&mut self, options: &[Term], unless: &[Literal]) {
        let mut clause = Literals::from_slice(unless);
        let mut compound = Terms::new();
        for &option in options {
            match self.fold(option) {
                Term::Constant(true) => return,
                Term::Constant(false) => {}
                Term::Literal(literal) => clause.push(literal),
                node => compound.push(node),
            }
        }
        match compound[..] {
            [only] if clause.len() <= clause.inline_size() => self.require(only, &clause),
            _ => {
                for term in compound {
                    clause.push(self.literal(term));
                }
                self.add_clause(&[], &clause);
            }
        }
    }

    /// Requires exactly one of the terms.
    pub fn require_one(&mut self, options: &[Term]) {
        let mut literals = Literals::new();
        for &option in options {
            if self.fold(option) != Term::Constant(false) {
                literals.push(self.literal(option));
            }
        }
        self.add_structure(Structure::ExactlyOne, literals);
    }

    fn require_row(&mut self, operands: Range<u32>, rows: Rows, unless: &[Literal]) {
        let terms = Terms::from_slice(self.operands(operands));
        let literals = terms.iter().map(|&term| self.literal(term)).collect();
        self.add_constraint(terms.len(), Arc::new(Truth { rows, literals, unless: unless.into() }));
    }

    /// A literal that is true exactly when the term is.
    pub fn literal(&mut self, term: Term) -> Literal {
        let (literal, truth) = match self.fold(term) {
            Term::Constant(truth) => (self.truth(), truth),
            Term::Literal(literal) => (literal, true),
            Term::Node(node, truth) => {
                let was_defining = std::mem::replace(&mut self.is_defining, true);
                let literal = self.define(node);
                self.is_defining = was_defining;
                self.nodes[node as usize] = Node::Named(literal);
                (literal, truth)
            }
        };
        if truth { literal } else { !literal }
    }

    /// The literal that a term has come to have, if it has one.
    pub fn cell_for(&self, term: Term) -> Option<Literal> {
        match self.fold(term) {
            Term::Literal(literal) => Some(literal),
            _ => None,
        }
    }

    fn define(&mut self, node: u32) -> Literal {
        let term = Term::Node(node, true);
        match self.nodes[node as usize].clone() {
            Node::All(_) => self.define_conjunction(&self.conjuncts(term)),
            Node::Within(sum, least, most) if least > i64::MIN && most < i64::MAX => {
                let bounds = [self.within(sum.clone(), least, i64::MAX), self.within(sum, i64::MIN, most)];
                self.define_conjunction(&bounds)
            }
            _ => {
                let name = self.add_literal();
                self.require(term, &[!name]);
                self.require(!term, &[name]);
                name
            }
        }
    }

    /// Equal conjunctions share one hidden cell.
    fn define_conjunction(&mut self, terms: &[Term]) -> Literal {
        let mut parts: SmallVec<[Literal; 4]> = terms.iter().map(|&term| self.literal(term)).collect();
        parts.sort_unstable();
        parts.dedup();
        if let [only] = parts[..] {
            return only;
        }
        if let Some(&name) = self.conjunctions.get(&parts) {
            return name;
        }
        let name = self.add_literal();
        for &part in &parts {
            self.add_clause(&[], &[!name, part]);
        }
        self.add_structure(Structure::Clause, parts.iter().map(|&part| !part).chain([name]));
        self.conjunctions.insert(parts, name);
        name
    }
}
