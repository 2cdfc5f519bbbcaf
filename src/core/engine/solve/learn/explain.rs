//! Why a propagator made a deduction.
//!
//! Analysis goes back along the trail, so the store is simply rewound to where the run started. A constraint that
//! states its reason is then believed. For any other, `narrow` depends only on the candidates that it reads, so those
//! are loosened a few at a time, as in QuickXplain: whatever can be loosened with the deduction still following is no
//! part of the reason. Each such explanation has been seen to work, so it is sound even if the constraint prunes
//! unevenly.

use super::encoding::Lit;
use super::learner::{Learner, Run, VariableMark};
use crate::engine::cells::{Cell, Literal, Values};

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
                causes.extend(self.against(premise.cell, premise.narrowed));
            }
            return;
        }
        // It read a cell that it does not watch, or prunes less when it knows more. The decisions explain anything.
        let time = target.map_or(self.trail.len(), |target| self.assignments[target.variable()].time as usize);
        causes.extend(self.against_decisions(time));
    }

    /// False literals that together say that a cell lies within some values, as it does.
    #[inline]
    fn against(&self, cell: Cell, values: Values) -> impl Iterator<Item = Lit> {
        let gone = self.root[cell] - values;
        let left = self.store.candidates[cell];
        let is_fixed = gone.is_open() && !left.is_open();
        (if is_fixed { left } else { gone }).iter().map(move |value| {
            let holds = self.encoding.holds(cell, value);
            if is_fixed { !holds } else { holds }
        })
    }

    /// `None` if the constraint states no reason, or one that is not true.
    fn stated_reason(&mut self, id: usize, target: Option<Literal>, causes: &mut Vec<Lit>) -> Option<()> {
        let constraint = self.store.network.propagators[id].constraint()?;
        let view = self.store.candidates.view().with_depths(&self.depths);
        let Some(target) = target else {
            let reason = constraint.reason(&view, None)?;
            return self.add_statements(&reason.0, causes);
        };
        let cell = target.cell;
        let before = view.candidates(target.cell);
        // A cell is fixed only because of the values that it had lost before, too.
        let mut statements = if target.holds { vec![(cell, before)] } else { Vec::new() };
        for value in before - target.values() {
            statements.append(&mut constraint.reason(&view, Some((cell, value)))?.0);
        }
        self.add_statements(&statements, causes)
    }

    /// Adds the statements to `causes` as false literals. `None` if one of them is not true.
    fn add_statements(&mut self, statements: &[(Cell, Values)], causes: &mut Vec<Lit>) -> Option<()> {
        self.store.meter.work += 64 + 16 * statements.len() as u64;
        for &(cell, values) in statements {
            let candidates = *self.store.candidates.domains.get(cell.index())?;
            if !(candidates - values).is_empty() {
                return None;
            }
            causes.extend(self.against(cell, values));
        }
        Some(())
    }

    fn premises(&self, id: usize) -> Vec<Premise> {
        let narrowed =
            self.store.network.scopes[id].iter().filter(|&&cell| self.store.candidates[cell] != self.root[cell]);
        let premise = |&cell: &Cell| {
            let narrowed = self.store.candidates[cell];
            let unseen =
                self.against(cell, narrowed).filter(|literal| self.marks[literal.variable()] != VariableMark::Seen);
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
    fn sift(&mut self, id: usize, target: Option<Literal>, premises: &mut [Premise]) -> Option<Vec<Premise>> {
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
    fn follows(&mut self, id: usize, target: Option<Literal>) -> bool {
        let propagator = &self.store.network.propagators[id];
        propagator.charge(&mut self.store.meter);
        let mut view = self.root.view();
        let follows =
            propagator.narrow(&mut view).is_err() || target.is_some_and(|target| view.truth(target) == Some(true));
        self.root.undo(0);
        follows
    }
}
