//! Which of a model's rules a change to a cell wakes. Most are clauses, and most changes leave a clause as it was.

use crate::engine::cells::{Cell, Literal, Values};
use crate::engine::forms::Form;
use crate::engine::lists::Lists;
use crate::engine::propagate::network::Network;

pub(super) struct WakeLists {
    /// Two lists for each cell. One that is 0 or 1 has a list for each, and any other has just the first.
    clauses: Lists<ClauseWatch>,
    is_binary: Vec<bool>,
    /// The other rules, and the clauses that are about a cell with values beyond 31.
    others: Lists<u32>,
}

/// A clause as one of its cells sees it: enough to tell, most often, that a change leaves it nothing to do.
#[derive(Clone, Copy, Default)]
struct ClauseWatch {
    rule: u32,
    /// The values that make its statement about the cell true. None must be left.
    own: u32,
    /// Two more statements, as their cells and values. Neither may be true, and one must be false. A clause of fewer
    /// than three repeats its own statement here.
    others: [(u32, u32); 2],
}

impl WakeLists {
    pub(super) fn new(network: &Network) -> Self {
        let is_binary = Vec::from_iter(network.domains.iter().map(|&domain| domain == Values::below(2)));
        let is_narrow = |literal: &Literal| !network.domains[literal.cell.index()].meets(Values::above(31));
        let mut clauses = Vec::new();
        let mut others = Vec::new();
        for (propagator, rule) in network.propagators.iter().zip(0..) {
            match propagator.form() {
                Some(Form::Clause(literals)) if literals.iter().all(is_narrow) => clauses.push((rule, &literals[..])),
                _ => others.push(rule),
            }
        }
        let clauses = Lists::grouped_by(2 * network.domains.len(), |lists| {
            for &(rule, literals) in &clauses {
                for place in 0..literals.len() {
                    let later = |steps: usize| {
                        let next = if steps < literals.len() { place + steps } else { place };
                        let literal = literals[if next < literals.len() { next } else { next - literals.len() }];
                        (literal.cell.index() as u32, low_values(literal.values()))
                    };
                    let (cell, own) = later(0);
                    let list = 2 * cell as usize + usize::from(is_binary[cell as usize] && own & 1 == 1);
                    lists.entry(list, ClauseWatch { rule, own, others: [later(1), later(2)] });
                }
            }
        });
        let others = Lists::grouped_by(network.domains.len(), |lists| {
            for &rule in &others {
                network.scopes[rule as usize].iter().for_each(|cell| lists.entry(cell.index(), rule));
            }
        });
        Self { clauses, is_binary, others }
    }

    /// Calls `wake` with each rule that may have something new to say, and returns the work of that.
    #[inline]
    pub(super) fn wake(&self, cell: Cell, candidates: &[Values], mut wake: impl FnMut(u32)) -> usize {
        let left = low_values(candidates[cell.index()]);
        let clauses = &self.clauses[2 * cell.index() + usize::from(self.is_binary[cell.index()] && left & 1 == 0)];
        for watch in clauses {
            let [first, second] = watch.others.map(|(cell, values)| (low_values(candidates[cell as usize]), values));
            let is_true = |(left, values): (u32, u32)| left & !values == 0;
            let is_false = |(left, values): (u32, u32)| left & values == 0;
            // These are hard to predict, so they are all worked out for one branch.
            if is_false((left, watch.own)) & !is_true(first) & !is_true(second) & (is_false(first) | is_false(second)) {
                wake(watch.rule);
            }
        }
        self.others[cell.index()].iter().copied().for_each(wake);
        4 + 2 * clauses.len()
    }
}

#[inline]
fn low_values(values: Values) -> u32 {
    values.0 as u32
}
