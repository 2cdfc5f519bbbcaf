//! From bounds on sums to clauses where those are few, and otherwise to a totalizer or a pseudo-Boolean constraint.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::batch::Structure;
use super::encoder::Encoder;
use super::gloss::gloss_of_sum;
use super::term::{Node, OrderTerm, Term};
use crate::constraints::{Comparison, Count, OrderLiteral, PseudoBoolean, SubsetSum};
use crate::engine::{Literal, Values};

/// The part of a sum that is not yet known.
type OpenSum = SmallVec<[OrderLiteral; 8]>;

/// A count is written as clauses if it takes no more than this many.
const MOST_CLAUSES: usize = 10;
/// A count that is far from both its ends gets a totalizer, without which the learner would have to learn of each subset
/// apart. That costs the square of its length.
const FAR_FROM_AN_END: i64 = 6;
const LONGEST_TOTALIZER: usize = 256;
const LONGEST_SUBSET_SUM: usize = 64;

impl Encoder {
    /// Keeps the terms of a sum, and returns where they lie.
    pub fn add_sum(&mut self, terms: &[OrderTerm]) -> Range<u32> {
        let start = self.order_terms.len();
        if !self.has_failed() {
            self.order_terms.extend(terms.iter().filter(|term| term.weight > 0));
        }
        let end = self.order_terms.len();
        self.spend((end - start) / 2);
        start as u32..end as u32
    }

    #[inline]
    pub fn sum(&self, range: Range<u32>) -> &[OrderTerm] {
        &self.order_terms[range.start as usize..range.end as usize]
    }

    /// That a sum is at least and at most so much. A bound that always holds is made infinite.
    pub fn within(&mut self, sum: Range<u32>, least: i64, most: i64) -> Term {
        let total = self.sum(sum.clone()).iter().fold(0, |total: i64, term| total.saturating_add(term.weight));
        let least = if least <= 0 { i64::MIN } else { least };
        let most = if most >= total { i64::MAX } else { most };
        if least > total.min(most) || most < 0 {
            Term::Constant(false)
        } else if (least, most) == (i64::MIN, i64::MAX) {
            Term::Constant(true)
        } else {
            self.add_node(Node::Within(sum, least, most))
        }
    }

    /// That a sum is at least 1, that it is at least 2, and so on as far as it can go.
    pub fn thresholds(&mut self, sum: Range<u32>) -> Vec<Term> {
        let mut numbers: Vec<Vec<Term>> = Vec::new();
        for index in sum {
            let OrderTerm { term, weight, is_first, .. } = self.order_terms[index as usize];
            if is_first || numbers.is_empty() {
                numbers.push(Vec::new());
            }
            if self.spend(usize::try_from(weight).unwrap_or(usize::MAX))
                && let Some(number) = numbers.last_mut()
            {
                number.extend(std::iter::repeat_n(term, weight as usize));
            }
        }
        self.totalizer(&numbers)
    }

    pub(super) fn require_within(&mut self, sum: Range<u32>, least: i64, most: i64, unless: &[Literal]) {
        let part = if unless.is_empty() { self.begin_part() } else { None };
        // That constraint has words of its own.
        if unless.is_empty() && least == most && self.add_subset_sum(sum.clone(), least) {
            return;
        }
        self.add_bounds(sum.clone(), least, most, unless);
        if let Some(part) = part {
            let steps = self.sum(sum).iter().map(|step| OrderTerm { term: self.fold(step.term), ..*step });
            self.gloss(part, gloss_of_sum(steps.collect(), least, most));
        }
    }

    /// Requires some literals with unlike weights to make a small total, and says whether it did. Bounds would miss
    /// that most totals cannot be made at all.
    fn add_subset_sum(&mut self, sum: Range<u32>, mut total: i64) -> bool {
        let is_small = total < Values::LIMIT.into() && sum.len() <= LONGEST_SUBSET_SUM;
        if !is_small || !self.sum(sum.clone()).iter().all(|step| step.is_first) {
            return false;
        }
        let mut terms: SmallVec<[(Literal, i32); 16]> = SmallVec::new();
        for step in self.sum(sum) {
            let weight = step.weight.min(Values::LIMIT.into()) as i32;
            match self.fold(step.term) {
                Term::Constant(truth) => total -= i64::from(truth) * step.weight,
                Term::Literal(literal) => match terms.iter_mut().find(|term| term.0.cell() == literal.cell()) {
                    Some(term) if term.0 == literal => term.1 += weight,
                    Some(_) => return false,
                    None => terms.push((literal, weight)),
                },
                Term::Node(..) => return false,
            }
        }
        let Ok(total) = total.try_into() else { return false };
        if terms.iter().all(|&(_, weight)| weight <= 1) {
            return false;
        }
        terms.sort_by_key(|&(_, weight)| -weight);
        self.add_constraint(terms.len(), Arc::new(SubsetSum { terms: terms.into_vec(), total }));
        true
    }

    fn add_bounds(&mut self, sum: Range<u32>, least: i64, most: i64, unless: &[Literal]) {
        // A number matters only as far as the greater bound, or just past it.
        let (open, known) = self.open_part(sum, if most == i64::MAX { least } else { most + 1 });
        let total = total_weight(&open);
        let least = least.saturating_sub(known).max(0);
        let most = most.saturating_sub(known).min(total);
        let distance_from_ends = |bound: i64| bound.min(total - bound);
        let is_far = distance_from_ends(least).max(distance_from_ends(most)) >= FAR_FROM_AN_END;
        if is_count(&open) && is_far && open.len() <= LONGEST_TOTALIZER {
            let numbers: Vec<Vec<Term>> = open.iter().map(|step| vec![Term::Literal(step.literal)]).collect();
            let count = self.totalizer(&numbers);
            self.require(at_least(&count, least), unless);
            self.require(!at_least(&count, most + 1), unless);
        } else if !(unless.is_empty() && least == most && self.add_exact_count(&open, least)) {
            let shortfall = complement(&open);
            self.require_at_least(open, least, unless);
            self.require_at_least(shortfall, total.saturating_sub(most), unless);
        }
    }

    /// Requires just so many of some literals, and says whether it did. It does not if two bounds would serve better.
    fn add_exact_count(&mut self, open: &[OrderLiteral], count: i64) -> bool {
        let size = open.len();
        let literals = open.iter().map(|step| step.literal);
        if !is_count(open) {
            return false;
        } else if count == 1 {
            self.add_structure(Structure::ExactlyOne, literals);
        } else if count == size as i64 - 1 {
            self.add_structure(Structure::ExactlyOne, literals.map(|literal| !literal));
        } else if takes_many_clauses(size, count) && takes_many_clauses(size, size as i64 - count) {
            self.add_constraint(size, Arc::new(Count::literals(literals, Comparison::Equal, count as usize)));
        } else {
            return false;
        }
        true
    }

    /// The sum of some numbers in the order encoding, in the same encoding. Every weight is 1.
    fn totalizer(&mut self, numbers: &[Vec<Term>]) -> Vec<Term> {
        if numbers.len() < 2 {
            return numbers.concat();
        }
        let (left, right) = numbers.split_at(numbers.len() / 2);
        let left = self.totalizer(left);
        let right = self.totalizer(right);
        let was_defining = std::mem::replace(&mut self.is_defining, true);
        let sum: Vec<Term> = (0..left.len() + right.len()).map(|_| Term::Literal(self.add_literal())).collect();
        for a in 0..=left.len() as i64 {
            if self.has_failed() {
                break;
            }
            for b in 0..=right.len() as i64 {
                self.require_any(&[!at_least(&left, a), !at_least(&right, b), at_least(&sum, a + b)], &[]);
                self.require_any(&[at_least(&left, a + 1), at_least(&right, b + 1), !at_least(&sum, a + b + 1)], &[]);
            }
        }
        self.is_defining = was_defining;
        sum
    }

    /// The terms of a sum that are open, and the weight of those that are known to be true. Each number is cut off once
    /// it is `enough`.
    fn open_part(&mut self, sum: Range<u32>, enough: i64) -> (OpenSum, i64) {
        let mut open = OpenSum::new();
        let mut known = 0;
        // Of the present number: how far it has been read, and whether any of it is open.
        let mut height = 0;
        let mut is_open = false;
        for index in sum {
            let OrderTerm { term, weight, is_first, .. } = self.order_terms[index as usize];
            if is_first {
                height = 0;
                is_open = false;
            }
            if height >= enough {
                continue;
            }
            height += weight;
            match self.fold(term) {
                Term::Constant(false) => height = i64::MAX,
                Term::Constant(true) if !is_open => known += weight,
                _ => {
                    open.push(OrderLiteral { literal: self.literal(term), weight, is_first: !is_open });
                    is_open = true;
                }
            }
        }
        (open, known)
    }

    fn require_at_least(&mut self, mut open: OpenSum, least: i64, unless: &[Literal]) {
        if least <= 0 {
            return;
        }
        let total = total_weight(&open);
        if least > total {
            self.add_structure(Structure::Clause, unless.iter().copied());
        } else if let Some(step) = step_that_reaches(&open, least) {
            self.add_structure(Structure::Clause, unless.iter().copied().chain([step]));
        } else if is_count(&open) && least == total - 1 && total > 2 && unless.is_empty() {
            self.add_structure(Structure::AtMostOne, open.iter().map(|step| !step.literal));
        } else if is_count(&open) && (least == total || !takes_many_clauses(open.len(), least)) {
            self.require_one_of_any(&open, (total - least + 1) as usize, &mut unless.to_vec());
        } else {
            let size = open.len();
            open.extend(unless.iter().map(|&literal| OrderLiteral { literal, weight: least, is_first: true }));
            self.add_constraint(size, Arc::new(PseudoBoolean { steps: open.into_vec(), least }));
        }
    }

    /// For each choice of `size` of the literals, requires one of those or one of `clause`.
    fn require_one_of_any(&mut self, open: &[OrderLiteral], size: usize, clause: &mut Vec<Literal>) {
        if size == 0 || size == open.len() {
            let rest = open[..size].iter().map(|step| step.literal);
            return self.add_structure(Structure::Clause, clause.iter().copied().chain(rest));
        }
        for first in 0..=open.len() - size {
            clause.push(open[first].literal);
            self.require_one_of_any(&open[first + 1..], size - 1, clause);
            clause.pop();
        }
    }
}

/// That a number whose weights are all 1 is at least `bound`.
fn at_least(number: &[Term], bound: i64) -> Term {
    match usize::try_from(bound - 1) {
        Ok(step) => number.get(step).copied().unwrap_or(Term::Constant(false)),
        Err(_) => Term::Constant(true),
    }
}

fn total_weight(open: &[OrderLiteral]) -> i64 {
    open.iter().map(|step| step.weight).sum()
}

/// Whether a sum only counts its literals.
fn is_count(open: &[OrderLiteral]) -> bool {
    open.iter().all(|step| step.is_first && step.weight == 1)
}

/// The sum that is what this one lacks of its total weight.
fn complement(open: &[OrderLiteral]) -> OpenSum {
    let mut complement = OpenSum::new();
    for number in open.chunk_by(|_, next| !next.is_first) {
        for (index, step) in number.iter().rev().enumerate() {
            complement.push(OrderLiteral { literal: !step.literal, weight: step.weight, is_first: index == 0 });
        }
    }
    complement
}

/// If a sum is just one number, the literal that says that it is at least so much.
fn step_that_reaches(open: &[OrderLiteral], least: i64) -> Option<Literal> {
    if open[1..].iter().any(|step| step.is_first) {
        return None;
    }
    let mut height = 0;
    for step in open {
        height += step.weight;
        if height >= least {
            return Some(step.literal);
        }
    }
    None
}

/// Whether it takes over [`MOST_CLAUSES`] to say that at least so many of `size` literals are true. It takes one for each
/// way to leave out `least - 1` of them.
fn takes_many_clauses(size: usize, least: i64) -> bool {
    let left_out = (least.max(1) as usize - 1).min(size);
    let mut ways = 1;
    for chosen in 0..left_out.min(size - left_out) {
        ways = ways * (size - chosen) / (chosen + 1);
        if ways > MOST_CLAUSES {
            return true;
        }
    }
    false
}
