//! Propagation in the learner: groups and clauses first, and then the constraints.

use super::clauses::Watch;
use super::encoding::{Coloured, Lit};
use super::{Learner, Reason};
use crate::engine::View;
use crate::engine::cells::view;

impl Learner {
    /// Propagates to a fixed point, or returns a clause of which every literal is false.
    pub(super) fn propagate(&mut self) -> Result<(), Vec<Lit>> {
        loop {
            while let Some(&literal) = self.trail.get(self.propagated) {
                self.propagated += 1;
                self.mirror(literal);
                self.exclude_rivals(literal)?;
                self.visit_watches(!literal)?;
            }
            let Some(propagator) = self.agenda.take() else { return Ok(()) };
            self.agenda.release(propagator);
            self.narrow(propagator)?;
        }
    }

    /// Keeps the candidates in step with the trail, and wakes the constraints that read them.
    #[inline]
    fn mirror(&mut self, literal: Lit) {
        if let Some((cell, value)) = self.encoding.removal(literal) {
            self.domains[cell.index()] -= value;
            if self.decisions.is_empty() {
                self.root_domains[cell.index()] -= value;
            }
            self.encoding.watchers[cell.index()].iter().for_each(|&id| self.agenda.add(id));
        }
    }

    #[inline]
    fn exclude_rivals(&mut self, literal: Lit) -> Result<(), Vec<Lit>> {
        for membership in 0..self.encoding.memberships[literal.index()].len() {
            let Coloured(group, colour) = self.encoding.memberships[literal.index()][membership];
            let size = self.encoding.groups[group as usize].len();
            self.work += size as u64;
            for member in 0..size {
                let Coloured(rival, rival_colour) = self.encoding.groups[group as usize][member];
                match self.truth[rival.index()] {
                    0 if rival_colour != colour => self.assign(!rival, Reason::Rival(literal)),
                    1 if rival_colour != colour => return Err(vec![!literal, !rival]),
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// Finds each clause that watches a literal that has become false another to watch, or propagates it.
    #[inline]
    fn visit_watches(&mut self, falsified: Lit) -> Result<(), Vec<Lit>> {
        let mut watches = std::mem::take(&mut self.clauses.watches[falsified.index()]);
        self.work += 8 + 3 * watches.len() as u64;
        let mut result = Ok(());
        watches.retain_mut(|watch| {
            if self.is_true(watch.blocker) || result.is_err() {
                return true;
            }
            let literals = self.clauses.literals_mut(watch.clause);
            let other = Lit(literals[0].0 ^ literals[1].0 ^ falsified.0);
            watch.blocker = other;
            if self.truth[other.index()] > 0 {
                return true;
            }
            (literals[0], literals[1]) = (other, falsified);
            if let Some(found) = literals[2..].iter().position(|literal| self.truth[literal.index()] >= 0) {
                literals.swap(1, found + 2);
                let replacement = literals[1];
                self.clauses.watches[replacement.index()].push(Watch { clause: watch.clause, blocker: other });
                return false;
            }
            if self.truth[other.index()] < 0 {
                result = Err(literals.to_vec());
                self.clauses.note_use(watch.clause);
            } else {
                self.assign(other, Reason::Clause(watch.clause));
            }
            true
        });
        self.clauses.watches[falsified.index()] = watches;
        result
    }

    /// Runs a constraint, and turns what it changed into literals on the trail.
    fn narrow(&mut self, propagator: usize) -> Result<(), Vec<Lit>> {
        let time = self.trail.len() as u32;
        self.work += self.network.cost(propagator);
        let result = self.network.propagators[propagator].narrow(&mut View::new(&mut self.domains, &mut self.changes));
        if result.is_ok() {
            let reason = Reason::Narrowed { propagator: propagator as u32, time };
            for index in 0..self.changes.len() {
                let change = self.changes[index];
                let after = self.domains[change.cell.index()];
                // Fixing a cell takes one literal, and so one explanation, however many candidates go.
                let (values, holds) = if after.is_open() { (change.before - after, false) } else { (after, true) };
                for value in values {
                    let literal = self.encoding.holds(change.cell, value);
                    if self.truth[literal.index()] == 0 {
                        self.assign(if holds { literal } else { !literal }, reason);
                    }
                }
            }
        }
        view::undo(&mut self.domains, &mut self.changes, 0);
        result.map_err(|_| self.explain(propagator, time, None))
    }
}
