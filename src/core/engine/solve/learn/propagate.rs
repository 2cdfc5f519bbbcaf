//! Propagation in the learner: unit propagation over groups and clauses first, and then the other propagators.

use super::clauses::{ClauseId, Watch};
use super::encoding::Coloured;
use super::learner::{Antecedent, Learner, Run};
use super::literal::Lit;
use crate::engine::cells::Change;
use crate::engine::propagate::{Meter, Propagation};

impl Propagation for Learner {
    /// The run that failed, or `None` if the learner's `conflict` holds a clause that did.
    type Failure = Option<Run>;

    #[inline]
    fn settle(&mut self) -> Result<(), Option<Run>> {
        loop {
            self.settle_short()?;
            let Some(&literal) = self.trail.get(self.propagated) else { return Ok(()) };
            self.propagated += 1;
            self.visit_watches(!literal)?;
        }
    }

    /// Brings the store up to date, runs a propagator, and turns what that changed into literals.
    fn step(&mut self) -> Result<bool, Option<Run>> {
        for &literal in self.trail[self.mirrored..].iter().filter(|literal| self.is_watched[literal.variable()]) {
            // The clauses have found no conflict, so no cell is left empty.
            let (cell, values) = self.encoding.statement(literal);
            _ = self.store.candidates.view().keep(cell, values);
            self.depths[cell.index()] = self.levels.len() as u32;
        }
        self.store.wake();
        let mark = self.store.mark();
        self.mirrored = self.trail.len();
        let Some((propagator, result)) = self.store.run_next() else { return Ok(false) };
        let run = Run { propagator: propagator as u32, mark: mark as u32 };
        result.map_err(|_| Some(run))?;
        for index in mark..self.store.mark() {
            self.assign_change(self.store.candidates.trail[index], run);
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
    /// Fixing a cell, or moving a bound, takes one literal, and so one explanation, however many candidates go.
    #[inline]
    fn assign_change(&mut self, Change { cell, before }: Change, run: Run) {
        let after = self.store.candidates[cell];
        let make_true = |literal: Lit, learner: &mut Self| {
            if learner.truth[literal.index()] == 0 {
                learner.assign(literal, Antecedent::Run(run));
            }
        };
        if let Some(value) = after.single() {
            return make_true(self.encoding.holds(cell, value), self);
        }
        for literal in self.encoding.excluding(cell, before, after) {
            make_true(literal, self);
        }
    }

    /// Short clauses and groups go first, since they are cheap and give short reasons.
    #[inline]
    fn settle_short(&mut self) -> Result<(), Option<Run>> {
        while let Some(&literal) = self.trail.get(self.implied) {
            self.implied += 1;
            self.exclude_rivals(literal)?;
            let span = self.short.span(!literal);
            self.store.meter.work += span.len() as u64;
            for place in span {
                let [a, b] = self.short.rest(place);
                let truths = [self.truth[a.index()], self.truth[b.index()]];
                if truths[0] + truths[1] >= 0 {
                    continue;
                }
                if truths == [-1, -1] {
                    [!literal, a, b][..].clone_into(&mut self.conflict);
                    return Err(None);
                }
                let [open, other] = if truths[0] == 0 { [a, b] } else { [b, a] };
                self.assign(open, Antecedent::Short([!literal, other]));
            }
        }
        Ok(())
    }

    #[inline]
    fn exclude_rivals(&mut self, literal: Lit) -> Result<(), Option<Run>> {
        for membership in self.encoding.memberships.span(literal.index()) {
            let Coloured(group, colour) = self.encoding.memberships.entries()[membership];
            let members = self.encoding.groups.span(group as usize);
            self.store.meter.work += members.len() as u64;
            for member in members {
                let Coloured(rival, rival_colour) = self.encoding.groups.entries()[member];
                // Most are false already.
                if self.truth[rival.index()] >= 0 && rival_colour != colour {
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
