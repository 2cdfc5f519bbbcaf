//! Which of a model's rules a change to a cell wakes. Most are clauses, and most changes leave a clause as it was.

use crate::engine::cells::{Cell, Literal, Values};
use crate::engine::forms::Form;
use crate::engine::lists::Lists;
use crate::engine::propagate::network::Network;

pub(super) struct Alarms {
    clauses: Lists<Option<ClauseAlarm>>,
    others: Lists<u32>,
}

#[derive(Clone, Copy)]
struct ClauseAlarm {
    rule: u32,
    /// Its statement about the cell, which must have become false, and another, which must not be true.
    own: Literal,
    other: Literal,
}

impl Alarms {
    pub fn new(network: &Network) -> Self {
        let rules = || network.propagators.iter().zip(0..).map(|(propagator, rule)| (rule, propagator.form()));
        let clauses = Lists::grouped_by(network.domains.len(), |lists| {
            for (rule, form) in rules() {
                let Some(Form::Clause(literals)) = form else { continue };
                for (&own, &other) in literals.iter().zip(literals.iter().cycle().skip(1)) {
                    lists.entry(own.cell.index(), Some(ClauseAlarm { rule, own, other }));
                }
            }
        });
        let others = Lists::grouped_by(network.domains.len(), |lists| {
            for (rule, _) in rules().filter(|(_, form)| !matches!(form, Some(Form::Clause(_)))) {
                network.scopes[rule as usize].iter().for_each(|cell| lists.entry(cell.index(), rule));
            }
        });
        Self { clauses, others }
    }

    /// Calls `wake` with each rule that may have something new to say, and returns the work of that.
    #[inline]
    pub fn raise(&self, cell: Cell, candidates: &[Values], mut wake: impl FnMut(u32)) -> usize {
        let clauses = &self.clauses[cell.index()];
        let left = candidates[cell.index()];
        for alarm in clauses.iter().flatten() {
            if alarm.own.truth_among(left) == Some(false)
                && alarm.other.truth_among(candidates[alarm.other.cell.index()]) != Some(true)
            {
                wake(alarm.rule);
            }
        }
        self.others[cell.index()].iter().copied().for_each(wake);
        4 + clauses.len()
    }
}
