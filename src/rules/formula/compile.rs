//! From conditions to clauses.
//!
//! A condition that is required is written out as far as it can be without growing. What is left gets a hidden cell
//! that is true exactly when it is (Tseitin's encoding), so hidden cells are fixed by the others.

use std::ops::Range;

use smallvec::SmallVec;

use super::store::{Node, Store, Structure, Term};
use crate::constraints::{Rows, Truth};
use crate::engine::Literal;

pub(super) type Literals = SmallVec<[Literal; 8]>;
type Terms = SmallVec<[Term; 8]>;

impl Store {
    /// The conjunction of some terms.
    pub(crate) fn all(&mut self, terms: &[Term]) -> Term {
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

    pub(super) fn alike(&mut self, a: Term, b: Term) -> Term {
        match (self.fold(a), self.fold(b)) {
            (Term::Constant(truth), other) | (other, Term::Constant(truth)) => {
                if truth {
                    other
                } else {
                    !other
                }
            }
            (a, b) if a == b || a == !b => Term::Constant(a == b),
            (a, b) => self.add_node(Node::Alike(a, b)),
        }
    }

    fn terms(&self, operands: Range<u32>) -> &[Term] {
        &self.operands[operands.start as usize..operands.end as usize]
    }

    /// The terms that a term is the conjunction of, none of them one itself.
    fn conjuncts(&self, term: Term) -> Terms {
        let first = [term];
        let (mut found, mut pending) = (Terms::new(), SmallVec::<[&[Term]; 4]>::new());
        let mut rest = &first[..];
        loop {
            let Some((&term, after)) = rest.split_first() else {
                let Some(earlier) = pending.pop() else { return found };
                rest = earlier;
                continue;
            };
            rest = after;
            match self.fold(term) {
                Term::Node(node, true) if let Node::All(operands) = &self.nodes[node as usize] => {
                    pending.push(std::mem::replace(&mut rest, self.terms(operands.clone())));
                }
                Term::Constant(true) => {}
                term => found.push(term),
            }
        }
    }

    /// Requires the term to be true, unless one of some statements is.
    pub(crate) fn require(&mut self, term: Term, unless: &[Literal]) {
        if self.error.is_some() {
            return;
        }
        let (node, truth) = match self.fold(term) {
            Term::Constant(true) => return,
            Term::Constant(false) => return self.add_structure(Structure::Clause, unless.iter().copied()),
            Term::Literal(last) => {
                return self.add_structure(Structure::Clause, unless.iter().copied().chain([last]));
            }
            Term::Node(node, truth) => (node, truth),
        };
        match self.nodes[node as usize].clone() {
            Node::All(_) if truth => self.conjuncts(term).into_iter().for_each(|term| self.require(term, unless)),
            Node::All(_) => {
                let mut options = self.conjuncts(!term);
                options.iter_mut().for_each(|term| *term = !*term);
                self.require_any(&options, unless);
            }
            Node::Alike(a, b) if let Some((name, other)) = self.statement_and_connective(a, b, unless.is_empty()) => {
                let other = if truth { other } else { !other };
                for (term, excuse) in [(other, !name), (!other, name)] {
                    self.require(term, &unless.iter().copied().chain([excuse]).collect::<Literals>());
                }
            }
            Node::Alike(a, b) => {
                let (a, b) = (self.literal(a), self.literal(if truth { b } else { !b }));
                for pair in [[a, !b], [!a, b]] {
                    self.add_structure(Structure::Clause, unless.iter().copied().chain(pair));
                }
            }
            Node::Within(treads, least, most) if truth => self.require_within(treads, least, most, unless),
            Node::Within(treads, least, most) => {
                let below = self.within(treads.clone(), i64::MIN, least.saturating_sub(1));
                let above = self.within(treads, most.saturating_add(1), i64::MAX);
                self.require_any(&[below, above], unless);
            }
            Node::Table(operands, rows) => {
                self.require_row(operands, rows.map(|it| if truth { it } else { !it }), unless)
            }
            Node::Named(_) => {}
        }
    }

    /// Two terms as a statement and an "and" or an "iff", if they are. They can then be tied with no hidden cell.
    fn statement_and_connective(&self, a: Term, b: Term, is_outermost: bool) -> Option<(Literal, Term)> {
        match (self.fold(a), self.fold(b)) {
            (Term::Literal(name), other @ Term::Node(node, _)) | (other @ Term::Node(node, _), Term::Literal(name)) => {
                let node = &self.nodes[node as usize];
                // Each "iff" that is written out doubles the clauses.
                (matches!(node, Node::All(_)) || is_outermost && matches!(node, Node::Alike(..)))
                    .then_some((name, other))
            }
            _ => None,
        }
    }

    /// Requires one of the terms or statements. If just one term is compound, the others become its excuses.
    pub(crate) fn require_any(&mut self, options: &[Term], unless: &[Literal]) {
        let (mut clause, mut compound) = (Literals::from_slice(unless), Terms::new());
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
                clause.extend(compound.iter().map(|&term| self.literal(term)));
                self.add_structure(Structure::Clause, clause);
            }
        }
    }

    fn require_row(&mut self, operands: Range<u32>, rows: Rows, unless: &[Literal]) {
        let terms = Terms::from_slice(self.terms(operands));
        let literals = terms.iter().map(|&term| self.literal(term)).collect();
        self.add_constraint(terms.len(), Truth { rows, literals, unless: unless.into() });
    }

    /// A statement that is true exactly when the term is.
    pub(crate) fn literal(&mut self, term: Term) -> Literal {
        let (literal, truth) = match self.fold(term) {
            Term::Constant(truth) => (self.truth(), truth),
            Term::Literal(literal) => (literal, true),
            Term::Node(node, truth) => {
                let was_defining = std::mem::replace(&mut self.is_defining, true);
                let literal = self.define(node);
                (self.nodes[node as usize], self.is_defining) = (Node::Named(literal), was_defining);
                (literal, truth)
            }
        };
        if truth { literal } else { !literal }
    }

    fn define(&mut self, node: u32) -> Literal {
        let term = Term::Node(node, true);
        let parts = match self.nodes[node as usize].clone() {
            Node::All(_) => self.conjuncts(term),
            Node::Within(treads, least, most) if least > i64::MIN && most < i64::MAX => {
                [self.within(treads.clone(), least, i64::MAX), self.within(treads, i64::MIN, most)][..].into()
            }
            _ => {
                let name = self.add_literal();
                self.require(term, &[!name]);
                self.require(!term, &[name]);
                return name;
            }
        };
        let mut parts: SmallVec<[Literal; 4]> = parts.iter().map(|&part| self.literal(part)).collect();
        parts.sort_unstable();
        parts.dedup();
        if let Some(&name) = self.conjunctions.get(&parts).or(parts.first().filter(|_| parts.len() == 1)) {
            return name;
        }
        let name = self.add_literal();
        parts.iter().for_each(|&part| self.add_structure(Structure::Clause, [!name, part]));
        self.add_structure(Structure::Clause, parts.iter().map(|&part| !part).chain([name]));
        self.conjunctions.insert(parts, name);
        name
    }

    /// Requires exactly one of the terms.
    pub(crate) fn require_one(&mut self, options: impl IntoIterator<Item = Term>) {
        let options: Terms =
            options.into_iter().map(|it| self.fold(it)).filter(|&it| it != Term::Constant(false)).collect();
        let literals: Literals = options.iter().map(|&option| self.literal(option)).collect();
        self.add_structure(Structure::ExactlyOne, literals);
    }
}
