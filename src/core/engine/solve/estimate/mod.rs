//! About how many solutions a model has.
//!
//! An exact count and random [`descent`]s take turns, each four times as long as the last. A count that finishes
//! settles the matter. Otherwise the [`scores`] of the descents give an estimate, or only a lower bound.

mod descent;
mod scores;

use super::portfolio::Portfolio;
use crate::Error;
use crate::engine::limits::{End, Limits};
use crate::engine::model::Model;
use descent::Descents;
use scores::Scores;

/// A turn's work, as a meter counts it. The first takes about a hundredth of a second.
const FIRST_TURN: u64 = 1 << 23;
/// However few samples are asked for, the count gets a turn this long.
const LEAST_TURN: u64 = 1 << 25;
/// With no number of samples, this turn is the last. It takes a second or so.
const LAST_TURN: u64 = 1 << 29;
const MOST_USUAL_SAMPLES: u64 = 200_000;
/// The first count shows how much work a guess is.
const FIRST_GUESSES: u64 = 256;
/// What a guess costs beyond the propagation that a meter counts. That is most of the cost where there are few rules.
const WORK_FOR_A_GUESS: u64 = 64;

/// What is known of the number of solutions. Each `f64` is a logarithm to base 10, since the number may not fit one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub enum Estimate {
    Exact(u128),
    /// An estimate, and the ends of a 95% interval.
    About {
        mean: f64,
        low: f64,
        high: f64,
    },
    /// The samples support no estimate. The bound holds at 95%.
    AtLeast(f64),
}

impl Model {
    /// An estimate, and the number of samples that were taken. If no number is given, it does a fixed amount of work.
    /// A time-out ends it early.
    #[doc(hidden)]
    pub fn estimate(&self, seed: u64, samples: Option<u64>, limits: &Limits) -> Result<(Estimate, u64), Error> {
        let limits = &Limits { solutions: None, ..limits.started() };
        let mut count = ExactCount { model: self, found: 0, is_complete: false, guesses: 0, work: 0 };
        count.go_on(FIRST_TURN, limits)?;
        if count.is_complete {
            return Ok((Estimate::Exact(count.found), 0));
        }
        let mut descents = Descents::new(self, seed, limits)?;
        let mut scores = Scores::default();
        let wanted = samples.unwrap_or(MOST_USUAL_SAMPLES);
        let mut turn = FIRST_TURN;
        while !count.is_complete {
            while scores.samples() < wanted && descents.work() < turn {
                let Ok(score) = descents.score_next() else { break };
                scores.add(score);
            }
            let is_done = match samples {
                Some(_) => scores.samples() == wanted && turn >= LEAST_TURN,
                None => turn >= LAST_TURN,
            };
            if is_done || limits.interruption().is_some() {
                break;
            }
            turn = turn.saturating_mul(4);
            count.go_on(turn.min(LAST_TURN), limits)?;
        }
        if count.is_complete {
            return Ok((Estimate::Exact(count.found), scores.samples()));
        }
        if scores.samples() == 0 && count.found == 0 {
            limits.checkpoint()?;
        }
        let known = (count.found as f64).log10().max(bound_in_other_orders(&mut descents));
        Ok((scores.estimate(known), scores.samples()))
    }
}

/// A lower bound that is wrong once in a thousand times at most, by Markov's inequality.
///
/// Most solutions may lie behind a run of particular choices that no descent makes, while the rest score evenly. The
/// cells in another order often reach those at once.
fn bound_in_other_orders(descents: &mut Descents<'_>) -> f64 {
    const DESCENTS: u64 = 64;
    const LOG_OF_MARGIN: f64 = 3.0;
    let until = descents.work() + descents.work() / 8 + FIRST_TURN;
    let mut scores = Scores::default();
    while scores.samples() < DESCENTS && descents.work() < until {
        descents.shuffle_cells();
        let Ok(score) = descents.score_next() else { break };
        scores.add(score);
    }
    scores.mean() - LOG_OF_MARGIN
}

/// The longest exact count so far.
struct ExactCount<'a> {
    model: &'a Model,
    found: u128,
    is_complete: bool,
    /// The guesses that it was allowed, and the work that it did.
    guesses: u64,
    work: u64,
}

impl ExactCount<'_> {
    /// Counts with about so much work. A count cannot be resumed and is limited only in guesses, so it starts again
    /// with more, as long as the pace of the last one allows at least twice as many.
    fn go_on(&mut self, allowance: u64, limits: &Limits) -> Result<(), Error> {
        /// Later guesses may cost more than the early ones, so the pace is not trusted further than this.
        const MOST_GROWTH: u64 = 16;
        while !self.is_complete && self.work <= allowance / 2 && limits.interruption().is_none() {
            let growth = (allowance / self.work.max(1)).min(MOST_GROWTH);
            self.guesses = self.guesses.saturating_mul(growth).max(FIRST_GUESSES);
            let mut search = Portfolio::new(self.model, &limits.clone().guesses(self.guesses))?;
            let found = search.count(false).unwrap_or(0);
            self.found = self.found.max(found);
            let work = search.work() + WORK_FOR_A_GUESS * search.stats().guesses();
            // The greatest value stands for any that is too large, so there is no use in going on.
            self.work = if found == u128::MAX { u64::MAX } else { work.max(self.guesses) };
            self.is_complete = found < u128::MAX && search.end().is_none_or(|end| end == End::Exhausted);
        }
        Ok(())
    }
}
