//! From bounds on sums to clauses, where those are few, and otherwise to constraints.

use std::ops::Range;

use smallvec::SmallVec;

use super::store::{Node, Store, Structure, Term, Tread};
use crate::constraints::{Comparison, Count, Rung, Threshold, count_in_words};
use crate::engine::{Cell, Literal, Values};

type Rungs = SmallVec<[Rung; 8]>;

/// A count is written as clauses if it takes no more than this many.
const MOST_CLAUSES: usize = 10;
/// A count that is far from both its ends gets partial sums, without which the learner would have to learn of each
/// subset apart. They cost the square of its length.
const FAR_FROM_AN_END: i64 = 6;
const MOST_TO_MERGE: usize = 256;

impl Store {
    pub(super) fn treads(&self, range: Range<u32>) -> &[Tread] {
        &self.treads[range.start as usize..range.end as usize]
    }

    /// That some treads are worth at least and at most so much. A bound that always holds is made infinite.
    pub(super) fn within(&mut self, treads: Range<u32>, least: i64, most: i64) -> Term {
        let total = self.treads(treads.clone()).iter().fold(0, |total: i64, tread| total.saturating_add(tread.weight));
        match (if least <= 0 { i64::MIN } else { least }, if most >= total { i64::MAX } else { most }) {
            (least, most) if least > total.min(most) || most < 0 => Term::Constant(false),
            (i64::MIN, i64::MAX) => Term::Constant(true),
            (least, most) => self.add_node(Node::Within(treads, least, most)),
        }
    }

    pub(super) fn require_within(&mut self, treads: Range<u32>, least: i64, most: i64, unless: &[Literal]) {
        let part = unless.is_empty().then(|| self.begin_part()).flatten();
        self.add_bounds(treads.clone(), least, most, unless);
        let Some(part) = part else { return };
        let counted = self.treads(treads.clone()).iter().map(|tread| match tread.term {
            Term::Literal(literal) => Some(Some(literal)),
            Term::Constant(false) => Some(None),
            _ => None,
        });
        let is_plain = self.treads(treads).iter().all(|tread| tread.is_first && tread.weight == 1);
        // Only a count of what a player can see has words.
        let Some(counted) = counted.collect::<Option<Vec<_>>>() else { return };
        self.word(part, move |inference| {
            let is_counted = |&(cell, left): &(Cell, Values)| {
                counted.iter().flatten().any(|it| {
                    it.cell() == cell
                        && (left - it.values()).is_empty()
                        && !(inference.view().candidates(cell) - it.values()).is_empty()
                })
            };
            let are_needed = inference.changes().iter().any(is_counted);
            let is_told = counted.iter().flatten().all(|literal| inference.name(literal.cell()).is_some());
            (is_told && !inference.changes().is_empty()).then(|| match are_needed {
                _ if is_plain => count_in_words(are_needed, if are_needed { least } else { most }),
                true => inference.or_else("it would fall short"),
                false => inference.or_else("it would have too many"),
            })
        });
    }

    fn add_bounds(&mut self, treads: Range<u32>, least: i64, most: i64, unless: &[Literal]) {
        // A ladder's rungs matter only as far as the greater bound, or just past it.
        let (rungs, sure) = self.rungs(treads, if most == i64::MAX { least } else { most + 1 });
        let total: i64 = rungs.iter().map(|rung| rung.weight).sum();
        let (least, most) = (least.saturating_sub(sure).max(0), most.saturating_sub(sure).min(total));
        let literals = rungs.iter().map(|rung| rung.literal);
        let needs = [least, total - most].map(|least| least.min(total - least));
        if is_count(&rungs) && needs[0].max(needs[1]) >= FAR_FROM_AN_END && rungs.len() <= MOST_TO_MERGE {
            let sum = self.merge(&literals.map(|literal| vec![Term::Literal(literal)]).collect::<Vec<_>>());
            let at_least = |number: i64| {
                usize::try_from(number - 1)
                    .map_or(Term::Constant(true), |rung| sum.get(rung).copied().unwrap_or(Term::Constant(false)))
            };
            return [at_least(least), !at_least(most + 1)].into_iter().for_each(|bound| self.require(bound, unless));
        }
        if unless.is_empty() && least == most && is_count(&rungs) {
            let size = rungs.len();
            match least {
                1 => return self.add_structure(Structure::ExactlyOne, literals),
                _ if least == total - 1 => return self.add_structure(Structure::ExactlyOne, literals.map(|it| !it)),
                _ if [least, total - most].iter().all(|&least| clauses(size, least) > MOST_CLAUSES) => {
                    return self.add_constraint(size, Count::literals(literals, Comparison::Equal, least as usize));
                }
                _ => {}
            }
        }
        let ladders = rungs.chunk_by(|_, next| !next.is_first);
        let upside_down = ladders.flat_map(|ladder| {
            ladder.iter().rev().enumerate().map(|(at, rung)| Rung {
                literal: !rung.literal,
                is_first: at == 0,
                ..*rung
            })
        });
        let upside_down = upside_down.collect();
        self.require_worth(rungs, least, unless);
        self.require_worth(upside_down, total.saturating_sub(most), unless);
    }

    /// The sum of some numbers in the order encoding, in the same encoding (a totalizer).
    pub(super) fn merge(&mut self, ladders: &[Vec<Term>]) -> Vec<Term> {
        if ladders.len() < 2 {
            return ladders.concat();
        }
        let (left, right) = ladders.split_at(ladders.len() / 2);
        let (left, right) = (self.merge(left), self.merge(right));
        let was_defining = std::mem::replace(&mut self.is_defining, true);
        let sum: Vec<Term> = (0..left.len() + right.len()).map(|_| Term::Literal(self.add_literal())).collect();
        let at_least = |ladder: &[Term], height: usize| match height.checked_sub(1) {
            Some(rung) => ladder.get(rung).copied().unwrap_or(Term::Constant(false)),
            None => Term::Constant(true),
        };
        for a in 0..=left.len() {
            for b in 0..if self.error.is_none() { right.len() + 1 } else { 0 } {
                self.require_any(&[!at_least(&left, a), !at_least(&right, b), at_least(&sum, a + b)], &[]);
                self.require_any(&[at_least(&left, a + 1), at_least(&right, b + 1), !at_least(&sum, a + b + 1)], &[]);
            }
        }
        self.is_defining = was_defining;
        sum
    }

    /// The treads that are open, as statements, and what those that are known to be true are worth.
    fn rungs(&mut self, treads: Range<u32>, enough: i64) -> (Rungs, i64) {
        let (mut rungs, mut sure, mut height, mut is_begun) = (Rungs::new(), 0, 0, false);
        for index in treads {
            let Tread { term, weight, is_first } = self.treads[index as usize];
            if is_first {
                (height, is_begun) = (0, false);
            }
            if height < enough {
                height += weight;
                match self.fold(term) {
                    Term::Constant(false) => height = i64::MAX,
                    Term::Constant(true) if !is_begun => sure += weight,
                    _ => {
                        rungs.push(Rung { literal: self.literal(term), weight, is_first: !is_begun });
                        is_begun = true;
                    }
                }
            }
        }
        (rungs, sure)
    }

    fn require_worth(&mut self, rungs: Rungs, least: i64, unless: &[Literal]) {
        let (total, excuses) = (rungs.iter().map(|rung| rung.weight).sum::<i64>(), unless.iter().copied());
        if least <= 0 {
        } else if least > total {
            self.add_structure(Structure::Clause, excuses);
        } else if rungs[1..].iter().all(|rung| !rung.is_first) {
            let below = rungs.iter().scan(0, |height, rung| Some(std::mem::replace(height, *height + rung.weight)));
            let top = rungs[below.take_while(|&height| height < least).count() - 1];
            self.add_structure(Structure::Clause, excuses.chain([top.literal]));
        } else if is_count(&rungs) && least == total - 1 && total > 2 && unless.is_empty() {
            self.add_structure(Structure::AtMostOne, rungs.iter().map(|rung| !rung.literal));
        } else if is_count(&rungs) && (least == total || clauses(rungs.len(), least) <= MOST_CLAUSES) {
            self.require_of_any(&rungs, (total - least + 1) as usize, &mut unless.to_vec());
        } else {
            let excuses = excuses.map(|literal| Rung { literal, weight: least, is_first: true });
            self.add_constraint(rungs.len(), Threshold { rungs: rungs.into_iter().chain(excuses).collect(), least });
        }
    }

    /// Requires one of any `size` of the statements, or one of those in `clause`.
    fn require_of_any(&mut self, rungs: &[Rung], size: usize, clause: &mut Vec<Literal>) {
        if size == 0 || size == rungs.len() {
            let rest = rungs[..size].iter().map(|rung| rung.literal);
            return self.add_structure(Structure::Clause, clause.iter().copied().chain(rest));
        }
        for first in 0..=rungs.len() - size {
            clause.push(rungs[first].literal);
            self.require_of_any(&rungs[first + 1..], size - 1, clause);
            clause.pop();
        }
    }
}

fn is_count(rungs: &[Rung]) -> bool {
    rungs.iter().all(|rung| rung.is_first && rung.weight == 1)
}

/// How many clauses say that at least so many statements are true, or more than any limit.
fn clauses(statements: usize, least: i64) -> usize {
    let left_out = (least.max(1) as usize - 1).min(statements);
    (0..left_out.min(statements - left_out)).fold(1, |ways: usize, at| match ways {
        ..=MOST_CLAUSES => ways * (statements - at) / (at + 1),
        _ => ways,
    })
}
