//! Finding out why a constraint made a deduction, with no help from its author.
//!
//! `narrow` depends only on the candidates that it reads. So the cells that it watches are put back as they were when
//! it ran, and then loosened a few at a time: whatever can be loosened with the deduction still following is no part of
//! the reason. Each explanation that results has been seen to work, so it is sound even if the constraint prunes
//! unevenly.

use std::ops::Range;

use super::Learner;
use super::analyse::Mark;
use super::encoding::Lit;
use crate::engine::cells::propagator::Propagator;
use crate::engine::cells::view;
use crate::engine::{Cell, Values, View};

/// What had happened to one cell since the first decision.
struct Premise {
    cell: Cell,
    loose: Values,
    narrowed: Values,
    /// Its false literals, in the list of all of them.
    literals: Range<usize>,
    /// When it last changed; or 0 if the clause being learned holds it already, so that keeping it costs nothing.
    time: u32,
}

impl Learner {
    /// False literals which, with the constraint, force `target` (or with no target, a conflict), as of `time`.
    pub(super) fn explain(&mut self, propagator: usize, time: u32, target: Option<Lit>) -> Vec<Lit> {
        let (mut premises, literals) = self.premises(propagator, time);
        premises.iter().for_each(|premise| self.root_domains[premise.cell.index()] = premise.narrowed);
        if let Some(needed) = self.stated_grounds(propagator, target, &premises, &literals) {
            premises.iter().for_each(|premise| self.root_domains[premise.cell.index()] = premise.loose);
            return needed;
        }
        premises.sort_unstable_by_key(|premise| (std::cmp::Reverse(premise.time), premise.cell));
        let costly = premises.partition_point(|premise| premise.time > 0);

        let (mut needed, mut confirmed) = (Vec::new(), false);
        let (mut rest, mut stride) = (&premises[..costly], 1);
        while !rest.is_empty() {
            let (batch, after) = rest.split_at(stride.min(rest.len()));
            batch.iter().for_each(|premise| self.root_domains[premise.cell.index()] = premise.loose);
            if self.follows(propagator, target) {
                (rest, stride, confirmed) = (after, stride * 2, true);
                continue;
            }
            batch.iter().for_each(|premise| self.root_domains[premise.cell.index()] = premise.narrowed);
            if let [premise] = batch {
                needed.extend(&literals[premise.literals.clone()]);
                rest = after;
            }
            stride = batch.len().div_ceil(2);
        }
        needed.extend(premises[costly..].iter().flat_map(|premise| &literals[premise.literals.clone()]));
        confirmed = confirmed || self.follows(propagator, target);
        premises.iter().for_each(|premise| self.root_domains[premise.cell.index()] = premise.loose);
        if confirmed {
            return needed;
        }
        // It read a cell that it does not watch, or prunes less when it knows more. The decisions explain anything.
        self.decisions
            .iter()
            .take_while(|&&decided| decided < time as usize)
            .map(|&decided| !self.trail[decided])
            .collect()
    }

    /// The explanation that the constraint itself offers, if it works. The premises are in force before and after.
    fn stated_grounds(
        &mut self,
        propagator: usize,
        target: Option<Lit>,
        premises: &[Premise],
        literals: &[Lit],
    ) -> Option<Vec<Lit>> {
        let Propagator::Custom { constraint, .. } = &self.network.propagators[propagator] else { return None };
        let view = View::new(&mut self.root_domains, &mut self.changes);
        let mut grounds = constraint.grounds(&view, target.map(|target| self.encoding.cell(target)))?;
        grounds.sort_unstable();
        let (kept, idle): (Vec<&Premise>, Vec<_>) =
            premises.iter().partition(|p| grounds.binary_search(&p.cell).is_ok());
        idle.iter().for_each(|premise| self.root_domains[premise.cell.index()] = premise.loose);
        let works = self.follows(propagator, target);
        idle.iter().for_each(|premise| self.root_domains[premise.cell.index()] = premise.narrowed);
        works.then(|| kept.iter().flat_map(|premise| &literals[premise.literals.clone()]).copied().collect())
    }

    fn premises(&self, propagator: usize, time: u32) -> (Vec<Premise>, Vec<Lit>) {
        let (mut premises, mut literals) = (Vec::new(), Vec::new());
        for &cell in &self.network.scopes[propagator] {
            let (loose, start) = (self.root_domains[cell.index()], literals.len());
            if self.domains[cell.index()] == loose {
                continue;
            }
            let mut narrowed = loose;
            for (holds, value) in self.encoding.candidates(cell).filter(|&(_, value)| loose.contains(value)) {
                if self.truth[holds.index()] == 0 || self.assignments[holds.variable()].time >= time {
                    continue;
                }
                if self.is_true(holds) {
                    literals.truncate(start);
                    literals.push(!holds);
                    narrowed = Values::only(value);
                    break;
                }
                literals.push(holds);
                narrowed -= Values::only(value);
            }
            let unseen =
                literals[start..].iter().filter(|literal| self.analysis.marks[literal.variable()] != Mark::Seen);
            let time = unseen.map(|literal| self.assignments[literal.variable()].time + 1).max().unwrap_or(0);
            if narrowed != loose {
                premises.push(Premise { cell, loose, narrowed, literals: start..literals.len(), time });
            }
        }
        (premises, literals)
    }

    /// Whether the constraint makes the deduction from the candidates in `root_domains`.
    fn follows(&mut self, propagator: usize, target: Option<Lit>) -> bool {
        self.work += self.network.cost(propagator);
        let result =
            self.network.propagators[propagator].narrow(&mut View::new(&mut self.root_domains, &mut self.changes));
        let follows =
            result.is_err() || target.is_some_and(|target| self.encoding.is_entailed(target, &self.root_domains));
        view::undo(&mut self.root_domains, &mut self.changes, 0);
        follows
    }
}
