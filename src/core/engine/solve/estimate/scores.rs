//! What the scores of some descents say of their mean.
//!
//! Scores can be so uneven that most of the mean lies in ones too rare to have been seen. Their average is then far too
//! low, and their spread gives no sign of it. So the heavier the tail of the scores is, by Hill's estimator, the
//! greater Kish's effective sample size must be for an estimate. `benches/coverage.py` measures how often the intervals
//! hold.

use super::Estimate;

/// With scores that are worth fewer than this many of equal weight, a standard error means nothing.
const LEAST_EFFECTIVE_SAMPLES: f64 = 30.0;
/// The standard errors on each side of the mean. Scores are skewed, so the usual 1.96 holds too seldom.
const SPREAD: f64 = 2.2;
/// The upper end also allows for this many more scores as great as the greatest.
const UNSEEN_SCORES: f64 = 2.0;
/// By Markov's inequality, an average is over twenty times its expectation no more than 5% of the time.
const MARKOV_FACTOR: f64 = 20.0;
/// The most scores that count as the tail.
const LONGEST_TAIL: usize = 1 << 10;

/// Scores are given and returned as logarithms to base 10.
#[derive(Default)]
pub(super) struct Scores {
    samples: u64,
    /// The samples that reached a solution.
    hits: u64,
    /// The greatest score, in units of which the others and their squares are summed.
    unit: f64,
    sum: f64,
    squares: f64,
    /// The greatest scores and some others, in no order.
    greatest: Vec<f64>,
}

impl Scores {
    pub(super) fn samples(&self) -> u64 {
        self.samples
    }

    /// Takes in a score, or `None` for 0.
    pub(super) fn add(&mut self, score: Option<f64>) {
        self.samples += 1;
        let Some(score) = score else { return };
        self.hits += 1;
        if score > self.unit {
            let scale = 10f64.powf(self.unit - score);
            self.sum *= scale;
            self.squares *= scale * scale;
            self.unit = score;
        }
        let share = 10f64.powf(score - self.unit);
        self.sum += share;
        self.squares += share * share;
        self.greatest.push(score);
        if self.greatest.len() > 4 * LONGEST_TAIL {
            self.keep_greatest(LONGEST_TAIL);
        }
    }

    pub(super) fn mean(&self) -> f64 {
        (self.sum / self.samples.max(1) as f64).log10() + self.unit
    }

    /// Leaves so many of the greatest scores, from the greatest down.
    fn keep_greatest(&mut self, count: usize) {
        self.greatest.sort_unstable_by(|a, b| b.total_cmp(a));
        self.greatest.truncate(count);
    }

    /// The estimate, given that the number is surely at least `known`.
    pub(super) fn estimate(&mut self, known: f64) -> Estimate {
        if self.hits == 0 {
            return Estimate::AtLeast(known);
        }
        let samples = self.samples as f64;
        let share = self.sum / samples;
        let mean = self.mean();
        let effective_samples = self.sum * self.sum / self.squares;
        if effective_samples < LEAST_EFFECTIVE_SAMPLES {
            return Estimate::AtLeast(known.max(mean - MARKOV_FACTOR.log10()));
        }
        let error = ((self.squares / samples - share * share).max(0.0) / (samples - 1.0)).sqrt();
        let low = (share - SPREAD * error).log10() + self.unit;
        let high = (share + SPREAD * error + UNSEEN_SCORES / samples).log10() + self.unit;
        if effective_samples < samples_needed(self.tail_index()) || high < known {
            return Estimate::AtLeast(known.max(low));
        }
        Estimate::About { mean: known.max(mean), low: known.max(low), high }
    }

    /// Hill's estimator: the mean natural logarithm of the greatest scores, in units of the least of them. The tail's
    /// length is as in Pareto smoothed importance sampling.
    fn tail_index(&mut self) -> f64 {
        let length = (self.hits / 5).min(3 * self.hits.isqrt()).min(LONGEST_TAIL as u64) as usize;
        self.keep_greatest(length);
        let least = self.greatest[length - 1];
        self.greatest.iter().map(|score| score - least).sum::<f64>() / (length - 1) as f64 * std::f64::consts::LN_10
    }
}

/// The rule of thumb of Pareto smoothed importance sampling. A tail with an index of 1 has no finite mean.
fn samples_needed(tail_index: f64) -> f64 {
    if tail_index < 1.0 { 10f64.powf(1.0 / (1.0 - tail_index)) } else { f64::INFINITY }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The estimate from scores that are spread evenly over a Pareto distribution with a mean of 1000.
    fn of_pareto(tail_index: f64, samples: u32) -> Estimate {
        let mut scores = Scores::default();
        for sample in 0..samples {
            let chance = (f64::from(sample) + 0.5) / f64::from(samples);
            scores.add(Some((1000.0 * (1.0 - tail_index) * chance.powf(-tail_index)).log10()));
        }
        scores.estimate(0.0)
    }

    #[test]
    fn a_heavier_tail_needs_more_samples() {
        let holds = |estimate| matches!(estimate, Estimate::About { low, high, .. } if (low..high).contains(&3.0));
        let is_bound = |estimate| matches!(estimate, Estimate::AtLeast(low) if (1.0..3.0).contains(&low));
        assert!(is_bound(of_pareto(0.2, 20)) && holds(of_pareto(0.2, 100)));
        assert!(is_bound(of_pareto(0.6, 300)) && holds(of_pareto(0.6, 20_000)));
        assert!(is_bound(of_pareto(0.85, 20_000)));
    }

    #[test]
    fn what_has_been_counted_overrules_the_samples() {
        let mut scores = Scores::default();
        (0..100).for_each(|_| scores.add(Some(2.0)));
        assert_eq!(scores.estimate(5.0), Estimate::AtLeast(5.0));
    }
}
