//! Propagation in the learner: unit propagation over groups and clauses first, and then the other propagators.

use super::clauses::{ClauseId, Watch};
use super::encoding::{Coloured, Lit};
use super::learner::{Antecedent, Learner, Run};
use crate::engine::propagate::{Meter, Propagation};

impl Propagation for Learner {
    /// The run that failed, or `None` if the learner's `conflict` holds a clause that did.
    type Failure = Option<Run>;

    #[inline]
    fn settle(&mut self) -> Result<(), Option<Run>> {
        while let Some(&literal) = self.trail.get(self.propagated) {
            self.propagated += 1;
            self.exclude_rivals(literal)?;
            self.visit_watches(!literal)?;
        }
        Ok(())
    }

    /// Brings the store up to date, runs a propagator, and turns what that changed into literals.
    fn step(&mut self) -> Result<bool, Option<Run>> {
        for &literal in self.trail[self.mirrored..].iter().filter(|literal| self.is_watched[literal.variable()]) {
            // The clauses have found no conflict, so no cell is left empty.
            let statement = self.encoding.statement(literal);
            _ = self.store.candidates.view().require(statement);
            self.depths[statement.cell.index()] = self.levels.len() as u32;
        }
        self.store.wake();
        let mark = self.store.mark();
        self.mirrored = self.trail.len();
        let Some((propagator, result)) = self.store.run_next() else { return Ok(false) };
        let run = Run { propagator: propagator as u32, mark: mark as u32 };
        result.map_err(|_| Some(run))?;
        for index in mark..self.store.mark() {
            let change = self.store.candidates.trail[index];
            let after = self.store.candidates[change.cell];
            // Fixing a cell takes one literal, and so one explanation, however many candidates go.
            let (values, holds) = if after.is_open() { (change.before - after, false) } else { (after, true) };
            for value in values {
                let literal = self.encoding.holds(change.cell, value);
                if self.truth[literal.index()] == 0 {
                    self.assign(if holds { literal } else { !literal }, Antecedent::Run(run));
                }
            }
        }
        Ok(true)
    }

    fn abandon(&mut self) {
        self.store.abandon();
    }

    #[inline]
    fn meter(&mut self) -> &mut Meter {
        &mut self.store.meter
    }
}

impl Learner {
    #[inline]
    fn exclude_rivals(&mut self, literal: Lit) -> Result<(), Option<Run>> {
        for membership in 0..self.encoding.memberships[literal.index()].len() {
            let Coloured(group, colour) = self.encoding.memberships[literal.index()][membership];
            let size = self.encoding.groups[group as usize].len();
            self.store.meter.work += size as u64;
            for member in 0..size {
                let Coloured(rival, rival_colour) = self.encoding.groups[group as usize][member];
                if rival_colour != colour {
                    self.imply(!rival, literal)?;
                }
            }
        }
        Ok(())
    }

    /// Makes a literal true because another is.
    #[inline]
    fn imply(&mut self, literal: Lit, cause: Lit) -> Result<(), Option<Run>> {
        match self.truth[literal.index()] {
            0 => self.assign(literal, Antecedent::Literal(cause)),
            1 => {}
            _ => {
                [literal, !cause][..].clone_into(&mut self.conflict);
                return Err(None);
            }
        }
        Ok(())
    }

    /// Finds each clause that watches a literal that has become false another to watch, or propagates it.
    #[inline]
    fn visit_watches(&mut self, falsified: Lit) -> Result<(), Option<Run>> {
        let span = self.clauses.watches.span(falsified);
        self.store.meter.work += 8 + 3 * span.len() as u64;
        let mut kept = span.start;
        let mut result = Ok(());
        for place in span {
            let mut watch = self.clauses.watches.pool[place];
            if result.is_ok() && !self.is_true(watch.blocker) {
                match self.visit(falsified, &mut watch) {
                    Ok(false) => continue,
                    visited => result = visited.map(drop),
                }
            }
            self.clauses.watches.pool[kept] = watch;
            kept += 1;
        }
        self.clauses.watches.end_at(falsified, kept);
        result
    }

    /// Says whether the clause still watches the literal.
    #[inline]
    fn visit(&mut self, falsified: Lit, watch: &mut Watch) -> Result<bool, Option<Run>> {
        if watch.clause == ClauseId::BINARY {
            return self.imply(watch.blocker, !falsified).map(|()| true);
        }
        let literals = self.clauses.literals_mut(watch.clause);
        let other = Lit(literals[0].0 ^ literals[1].0 ^ falsified.0);
        watch.blocker = other;
        if self.truth[other.index()] > 0 {
            return Ok(true);
        }
        literals[0] = other;
        literals[1] = falsified;
        if let Some(found) = literals[2..].iter().position(|literal| self.truth[literal.index()] >= 0) {
            literals.swap(1, found + 2);
            let replacement = literals[1];
            self.clauses.watches.push(replacement, *watch);
            return Ok(false);
        }
        if self.truth[other.index()] < 0 {
            (*literals).clone_into(&mut self.conflict);
            self.clauses.note_use(watch.clause, u32::MAX);
            return Err(None);
        }
        self.assign(other, Antecedent::Clause(watch.clause));
        Ok(true)
    }
}
