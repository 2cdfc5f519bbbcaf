//! Why a propagator made a deduction.
//!
//! Analysis goes back along the trail, so the store is simply rewound to where the run started. A constraint that
//! states its reason is then believed. For any other, `narrow` depends only on the candidates that it reads, so those
//! are loosened a few at a time, as in QuickXplain: whatever can be loosened with the deduction still following is no
//! part of the reason. Each such explanation has been seen to work, so it is sound even if the constraint prunes
//! unevenly.

use super::learner::{Learner, Run, VariableMark};
use super::literal::Lit;
use crate::engine::cells::{Cell, History, Values};
use crate::engine::solve::StatedReason;

/// That a cell holds one of some values.
type Statement = (Cell, Values);

/// A cell that has been narrowed since the first decision.
#[derive(Clone, Copy)]
struct Premise {
    cell: Cell,
    loose: Values,
    narrowed: Values,
    /// When it last changed; or 0 if the clause being learned holds it already, so that keeping it costs nothing.
    time: u32,
}

impl Learner {
    /// Fills `causes` with false literals which, with the propagator, force `target`, or with no target a conflict.
    pub(super) fn explain(&mut self, run: Run, target: Option<Lit>, causes: &mut Vec<Lit>) {
        self.store.undo(run.mark as usize);
        let id = run.propagator as usize;
        let statement = target.map(|target| self.encoding.statement(target));
        if self.stated_reason(id, statement, causes).is_some() {
            return;
        }
        causes.clear();
        let mut premises = self.premises(id);
        self.set_root(&premises, |premise| premise.narrowed);
        let needed = self.sift(id, statement, &mut premises);
        self.set_root(&premises, |premise| premise.loose);
        if let Some(needed) = needed {
            for premise in needed {
                self.add_against(premise.cell, premise.narrowed, causes);
            }
            return;
        }
        // It read a cell that it does not watch, or prunes less when it knows more. The decisions explain anything.
        let time = target.map_or(self.trail.len(), |target| self.assignments[target.variable()].time as usize);
        causes.extend(self.against_decisions(time));
    }

    /// Adds false literals that together say that a cell lies within some values, as it does.
    #[inline]
    fn add_against(&self, cell: Cell, values: Values, causes: &mut Vec<Lit>) {
        let gone = self.root[cell] - values;
        if !gone.is_open() {
            return causes.extend(gone.min().map(|value| self.encoding.holds(cell, value)));
        }
        let literals = self.encoding.excluding(cell, self.root[cell], values);
        match self.store.candidates[cell].single() {
            Some(value) if literals.len() > 1 => causes.push(!self.encoding.holds(cell, value)),
            _ => causes.extend(literals.into_iter().map(|literal| !literal)),
        }
    }

    /// `None` if the propagator states no reason, or one that is not true.
    fn stated_reason(&mut self, id: usize, target: Option<Statement>, causes: &mut Vec<Lit>) -> Option<()> {
        let history = History { roots: &self.root.domains, depths: &self.depths };
        let view = self.store.candidates.view().with_history(&history);
        let reason = self.store.network.propagators[id].reason(&view, target)?;
        if let Some(stated) = &mut self.stated {
            let scope = self.store.network.scopes[id].iter().map(|&cell| (cell, self.root[cell])).collect();
            let is_true = |&(cell, values): &Statement| {
                self.store.candidates.domains.get(cell.index()).is_some_and(|&left| (left - values).is_empty())
            };
            let untrue = reason.0.iter().find(|statement| !is_true(statement)).map(|statement| statement.0);
            let post = self.store.network.propagators[id].post();
            stated.push(StatedReason { post, scope, statements: reason.0.clone(), untrue, kept: target });
        }
        self.add_statements(&reason.0, causes)
    }

    /// Adds the statements to `causes` as false literals. `None` if one of them is not true.
    fn add_statements(&mut self, statements: &[Statement], causes: &mut Vec<Lit>) -> Option<()> {
        self.store.meter.work += 64 + 16 * statements.len() as u64;
        for &(cell, values) in statements {
            let candidates = *self.store.candidates.domains.get(cell.index())?;
            if !(candidates - values).is_empty() {
                return None;
            }
            self.add_against(cell, values, causes);
        }
        Some(())
    }

    fn premises(&self, id: usize) -> Vec<Premise> {
        let narrowed =
            self.store.network.scopes[id].iter().filter(|&&cell| self.store.candidates[cell] != self.root[cell]);
        let mut against = Vec::new();
        let premise = |&cell: &Cell| {
            let narrowed = self.store.candidates[cell];
            self.add_against(cell, narrowed, &mut against);
            let unseen = against.drain(..).filter(|literal| self.marks[literal.variable()] != VariableMark::Seen);
            let time = unseen.map(|literal| self.assignments[literal.variable()].time + 1).max().unwrap_or(0);
            Premise { cell, loose: self.root[cell], narrowed, time }
        };
        narrowed.map(premise).collect()
    }

    /// Writes the premises' cells into `root`, which serves as scratch space for rerunning a propagator.
    fn set_root(&mut self, premises: &[Premise], values: impl Fn(&Premise) -> Values) {
        for premise in premises {
            self.root[premise.cell] = values(premise);
        }
    }

    /// The premises that cannot be loosened, trying the latest first. `None` if even all of them are not enough.
    fn sift(&mut self, id: usize, target: Option<Statement>, premises: &mut [Premise]) -> Option<Vec<Premise>> {
        premises.sort_unstable_by_key(|premise| std::cmp::Reverse(premise.time));
        let (mut rest, free) = premises.split_at(premises.partition_point(|premise| premise.time > 0));
        let mut needed = free.to_vec();
        let mut is_confirmed = false;
        let mut stride = 1;
        while !rest.is_empty() {
            if self.store.meter.is_interrupted() {
                return None;
            }
            let (batch, after) = rest.split_at(stride.min(rest.len()));
            self.set_root(batch, |premise| premise.loose);
            if self.follows(id, target) {
                rest = after;
                stride *= 2;
                is_confirmed = true;
                continue;
            }
            self.set_root(batch, |premise| premise.narrowed);
            if let [premise] = batch {
                needed.push(*premise);
                rest = after;
            }
            stride = batch.len().div_ceil(2);
        }
        (is_confirmed || self.follows(id, target)).then_some(needed)
    }

    /// Whether the propagator makes the deduction from the candidates in `root`.
    fn follows(&mut self, id: usize, target: Option<Statement>) -> bool {
        let propagator = &self.store.network.propagators[id];
        propagator.charge(&mut self.store.meter);
        let mut view = self.root.view();
        let follows = propagator.narrow(&mut view).is_err()
            || target.is_some_and(|(cell, kept)| (view.candidates(cell) - kept).is_empty());
        self.root.undo(0);
        follows
    }
}
