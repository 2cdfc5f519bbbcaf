//! Estimating the number of solutions by random descents of the search tree (Knuth, 1975).
//!
//! A descent takes a random value at each choice. One that ends at a solution scores the product of the numbers of values
//! that it had to choose from, and any other scores 0. The mean score is the number of solutions.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::Error;
use crate::engine::cells::Cell;
use crate::engine::limits::{End, Limits};
use crate::engine::model::Model;
use crate::engine::propagate::Store;

/// A few seconds' work.
const USUAL_WORK: u64 = 1 << 29;
const MOST_USUAL_SAMPLES: u64 = 200_000;
/// A model that can be counted in this many guesses is counted.
const FEW_GUESSES: u64 = 10_000;
/// The standard errors on each side of a 95% interval.
const SPREAD: f64 = 1.96;

/// About how many solutions a model has. The numbers are logarithms to base 10, since they may be past any `f64`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub(crate) mean: f64,
    /// The ends of a 95% interval. There is no upper one until a descent has reached a solution.
    pub(crate) low: f64,
    pub(crate) high: Option<f64>,
    /// The descents, and those that reached a solution.
    pub(crate) samples: u64,
    pub(crate) hits: u64,
    /// How many samples of equal weight would be as good. With few, the interval itself is unsure.
    pub(crate) effective: f64,
    /// The number of solutions, if they were counted after all.
    pub(crate) exact: Option<u128>,
}

/// The sum of some scores and that of their squares, in units of the greatest.
#[derive(Default)]
struct Scores {
    unit: f64,
    sum: f64,
    squares: f64,
}

impl Scores {
    fn add(&mut self, logarithm: f64) {
        let unit = self.unit.max(logarithm);
        let (scale, score) = (10f64.powf(self.unit - unit), 10f64.powf(logarithm - unit));
        *self = Self { unit, sum: self.sum * scale + score, squares: self.squares * scale * scale + score * score };
    }
}

impl Model {
    /// With no number of samples, it does a fixed amount of work. A time-out ends the sampling early.
    pub(crate) fn estimate(&self, seed: u64, samples: Option<u64>, limits: &Limits) -> Result<Estimate, Error> {
        let limits = &Limits { solutions: None, ..limits.started() };
        let tally = self.count(&limits.clone().guesses(FEW_GUESSES))?;
        let known = (tally.solutions() as f64).log10();
        let mut estimate =
            Estimate { mean: known, low: known, high: Some(known), samples: 0, hits: 0, effective: 0.0, exact: None };
        let mut store =
            Store::new(&self.network(limits)?, self.start().unwrap_or_else(|_| self.rules.domains.clone()), limits);
        if tally.end() == End::Exhausted || store.start().is_err() {
            return limits.checkpoint().map(|()| Estimate { exact: Some(tally.solutions()), ..estimate });
        }
        let (mut random, mut scores) = (Pcg32::seed_from_u64(seed), Scores::default());
        while estimate.samples < samples.unwrap_or(MOST_USUAL_SAMPLES)
            && (samples.is_some() || store.meter.work < USUAL_WORK)
        {
            let score = self.descend(&mut store, &mut random, limits);
            store.undo(0);
            if limits.interruption().is_some() {
                break;
            }
            score.inspect(|&score| scores.add(score));
            (estimate.samples, estimate.hits) = (estimate.samples + 1, estimate.hits + u64::from(score.is_some()));
        }
        if estimate.samples == 0 {
            limits.checkpoint()?;
        }
        if estimate.hits == 0 {
            return Ok(Estimate { high: None, ..estimate });
        }
        let count = estimate.samples as f64;
        let mean = scores.sum / count;
        let error = SPREAD * ((scores.squares / count - mean * mean).max(0.0) / (count - 1.0).max(1.0)).sqrt();
        // The count that was cut short is a sure lower bound.
        let [low, mean, high] =
            [mean - error, mean, mean + error].map(|it| (it.max(0.0).log10() + scores.unit).max(known));
        let effective = scores.sum * scores.sum / scores.squares;
        Ok(Estimate { mean, low, high: (estimate.samples > 1).then_some(high), effective, ..estimate })
    }

    /// The logarithm of one descent's score, unless that is 0.
    fn descend(&self, store: &mut Store, random: &mut Pcg32, limits: &Limits) -> Option<f64> {
        let is_shown = |cell: Cell| self.projection.as_ref().is_none_or(|projection| projection.shows(cell));
        let (mut score, mut open): (f64, Vec<Cell>) = (0.0, self.cells().filter(|&cell| is_shown(cell)).collect());
        loop {
            store.meter.work += open.len() as u64;
            open.retain(|&cell| store.candidates[cell].is_open());
            let Some(&cell) = open.iter().min_by_key(|&&cell| store.candidates[cell].len()) else { break };
            let values = store.candidates[cell];
            score += (values.len() as f64).log10();
            let place = (u64::from(random.next_u32()) * values.len() as u64) >> u32::BITS;
            store.assume(cell.is(values.iter().nth(place as usize)?)).ok()?;
        }
        if store.candidates.domains.iter().any(|values| values.is_open()) {
            // The hidden cells need only have some values that fit.
            let mut rest = self.clone();
            self.cells().for_each(|cell| rest.restrict(cell, store.candidates[cell]));
            let mut search = rest.solutions_within(&limits.clone().solutions(1));
            let found = search.next();
            store.meter.work += 256 * (self.cells().len() as u64 + search.stats().guesses());
            found?;
        }
        Some(score)
    }
}
