//! A pseudo-Boolean inequality over numbers in the order encoding.

use crate::constraints::supposing::{Supposing, settle};
use crate::engine::{Cell, Conflict, Constraint, Literal, Reason, Setup, View};

/// A step of a ladder. A ladder is worth the weights of its rungs below the first that is false.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rung {
    pub(crate) literal: Literal,
    pub(crate) weight: i64,
    /// Whether it is the lowest of a new ladder.
    pub(crate) is_first: bool,
}

/// Some ladders are together worth at least so much. A plain statement is a ladder of one rung.
#[derive(Debug)]
pub(crate) struct Threshold {
    pub(crate) rungs: Vec<Rung>,
    pub(crate) least: i64,
}

impl Threshold {
    fn ladders(&self) -> impl Iterator<Item = &[Rung]> {
        self.rungs.chunk_by(|_, next| !next.is_first)
    }
}

fn worth(rungs: &[Rung]) -> i64 {
    rungs.iter().map(|rung| rung.weight).sum()
}

impl Constraint for Threshold {
    fn setup(&self, setup: &mut Setup) {
        setup.watch(self.rungs.iter().map(|rung| rung.literal.cell()));
    }

    fn narrow(&self, view: &mut View<'_>) -> Result<(), Conflict> {
        // The most that one ladder could lose by an open rung, were it false.
        let (mut slack, mut at_stake, mut most_at_stake, mut is_cut) = (-self.least, 0, 0, false);
        for rung in &self.rungs {
            if rung.is_first {
                (at_stake, is_cut) = (0, false);
            }
            let truth = view.truth(rung.literal);
            is_cut |= truth == Some(false);
            if !is_cut {
                slack += rung.weight;
                at_stake += if truth.is_none() || at_stake > 0 { rung.weight } else { 0 };
                most_at_stake = at_stake.max(most_at_stake);
            }
        }
        Conflict::unless(slack >= 0)?;
        for ladder in self.ladders().filter(|_| most_at_stake > slack) {
            let sound = &ladder[..ladder.iter().take_while(|rung| view.truth(rung.literal) != Some(false)).count()];
            let mut above = worth(sound);
            for rung in sound {
                if above > slack {
                    settle(view, rung.literal);
                }
                above -= rung.weight;
            }
        }
        Ok(())
    }

    /// The first false rungs of enough ladders, those that cost a reason nothing and then the weightiest first.
    fn reason(&self, view: &View<'_>, removed: Option<(Cell, u32)>) -> Option<Reason> {
        let sight = Supposing::new(view, removed);
        let cuts = self.ladders().filter_map(|ladder| {
            let cut = ladder.iter().position(|rung| sight.truth(rung.literal) == Some(false))?;
            Some((ladder[cut].literal, worth(&ladder[cut..])))
        });
        let mut cuts: Vec<(Literal, i64)> = cuts.collect();
        cuts.sort_by_key(|&(literal, loss)| (sight.cost(literal.cell()).min(2), -loss, sight.cost(literal.cell())));
        let mut slack = worth(&self.rungs) - self.least;
        let needed = cuts.iter().take_while(|&&(_, loss)| {
            let is_needed = slack >= 0;
            slack -= if is_needed { loss } else { 0 };
            is_needed
        });
        let reason = sight.reason(needed.map(|&(literal, _)| !literal));
        (slack < 0).then_some(reason)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Check;

    #[test]
    fn ladders_count_up_to_their_first_false_rung() {
        let steps =
            [(0, 1, true), (1, 2, false), (2, 1, false), (3, 3, true), (4, 1, true), (0, 1, false), (5, 2, true)];
        let rungs = steps.map(|(cell, weight, is_first)| Rung { literal: Cell::new(cell).is(1), weight, is_first });
        for least in 0..13 {
            Check::constraint(6, 0..=1, Threshold { rungs: rungs.to_vec(), least }).assert_matches(|v| {
                i64::from(v[0] * (1 + v[1] * (2 + v[2])) + 3 * v[3] + v[4] * (1 + v[0]) + 2 * v[5]) >= least
            });
        }
    }
}
