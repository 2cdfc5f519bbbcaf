//! A pseudo-Boolean inequality over numbers in the order encoding.

use crate::constraints::places::settle;
use crate::engine::{Cell, Conflict, Constraint, Literal, Reason, Setup, Supposing, View};

/// One step of a number. The number is the weight of its steps before the first that is false.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OrderLiteral {
    pub literal: Literal,
    pub weight: i64,
    /// Whether it starts a new number.
    pub is_first: bool,
}

/// Some numbers add up to at least so much. A plain literal is a number of one step.
#[derive(Debug)]
pub(crate) struct PseudoBoolean {
    pub steps: Vec<OrderLiteral>,
    pub least: i64,
}

impl PseudoBoolean {
    fn numbers(&self) -> impl Iterator<Item = &[OrderLiteral]> {
        self.steps.chunk_by(|_, next| !next.is_first)
    }

    /// How far the greatest possible sum is above the bound, and the most that one open step could take from that.
    fn slack(&self, view: &View<'_>) -> (i64, i64) {
        let mut slack = -self.least;
        let mut most_at_stake = 0;
        // Of the present number: the weight from its first open step on, and whether a step is false.
        let mut at_stake = 0;
        let mut is_cut = false;
        for step in &self.steps {
            if step.is_first {
                at_stake = 0;
                is_cut = false;
            }
            let truth = view.truth(step.literal);
            is_cut |= truth == Some(false);
            if !is_cut {
                slack += step.weight;
                at_stake += if truth.is_none() || at_stake > 0 { step.weight } else { 0 };
                most_at_stake = at_stake.max(most_at_stake);
            }
        }
        (slack, most_at_stake)
    }
}

fn weight(steps: &[OrderLiteral]) -> i64 {
    steps.iter().map(|step| step.weight).sum()
}

impl Constraint for PseudoBoolean {
    fn setup(&self, setup: &mut Setup) {
        setup.watch(self.steps.iter().map(|step| step.literal.cell()));
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        let (slack, most_at_stake) = self.slack(view);
        Conflict::unless(slack >= 0)?;
        if most_at_stake <= slack {
            return Ok(());
        }
        for number in self.numbers() {
            let possible = number.iter().take_while(|step| view.truth(step.literal) != Some(false)).count();
            let mut at_stake = weight(&number[..possible]);
            for step in &number[..possible] {
                if at_stake > slack {
                    settle(view, step.literal);
                }
                at_stake -= step.weight;
            }
        }
        Ok(())
    }

    /// The first false steps of enough numbers: those that cost a reason nothing, and then the weightiest.
    fn reason(&self, view: &View<'_>, removed: Option<(Cell, u32)>) -> Option<Reason> {
        let supposing = Supposing::new(view, removed);
        let mut losses: Vec<(Literal, i64)> = Vec::new();
        for number in self.numbers() {
            if let Some(cut) = number.iter().position(|step| supposing.truth(step.literal) == Some(false)) {
                losses.push((number[cut].literal, weight(&number[cut..])));
            }
        }
        losses.sort_by_key(|&(literal, loss)| {
            let cost = supposing.cost(literal.cell());
            (cost.min(2), -loss, cost)
        });
        let mut slack = weight(&self.steps) - self.least;
        let mut needed = 0;
        while slack >= 0 {
            slack -= losses.get(needed)?.1;
            needed += 1;
        }
        Some(supposing.reason(losses[..needed].iter().map(|&(literal, _)| !literal)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Check;

    #[test]
    fn a_number_counts_up_to_its_first_false_step() {
        let steps =
            [(0, 1, true), (1, 2, false), (2, 1, false), (3, 3, true), (4, 1, true), (0, 1, false), (5, 2, true)];
        let steps =
            steps.map(|(cell, weight, is_first)| OrderLiteral { literal: Cell::new(cell).is(1), weight, is_first });
        for least in 0..13 {
            Check::constraint(6, 0..=1, PseudoBoolean { steps: steps.to_vec(), least }).assert_matches(|v| {
                i64::from(v[0] * (1 + v[1] * (2 + v[2])) + 3 * v[3] + v[4] * (1 + v[0]) + 2 * v[5]) >= least
            });
        }
    }
}
