//! Estimating the number of solutions, and putting that into words.

use crate::Error;
use crate::definition::{Board, Context, Outcome, Status};

/// With fewer samples of weight than this, the interval is not to be trusted.
const ENOUGH_SAMPLES: f64 = 30.0;

impl Board {
    pub(super) fn estimate(&self, context: &Context) -> Result<Outcome, Error> {
        let (seed, samples) = (context.number("seed")?.unwrap_or(0), context.number("samples")?);
        let estimate = self.model().estimate(seed, samples, context.limits())?;
        let mut outcome = Outcome::new(if estimate.exact.is_some() { Status::Counted } else { Status::Estimated });
        let number = |logarithm: f64| estimate.exact.map_or(10f64.powf(logarithm), |count| count as f64);
        outcome.set_field("estimate", number(estimate.mean)).set_field("low", number(estimate.low));
        outcome.set_field("high", estimate.high.map(number)).set_field("log10", estimate.mean);
        outcome.set_field("samples", estimate.samples);
        if let Some(count) = estimate.exact {
            outcome.set_count(count);
            return Ok(outcome);
        }
        let (mean, low, samples) = (written(estimate.mean), written(estimate.low), estimate.samples);
        outcome.set_line(&mean).push_text(match estimate.high {
            Some(high) => {
                format!("About {mean} solutions: from {low} to {}, at 95%, by {samples} samples.", written(high))
            }
            None => format!("At least {low} solutions. No upper bound comes of {samples} samples."),
        });
        if estimate.effective < ENOUGH_SAMPLES {
            outcome.warn("few samples reached a solution or carry weight, so this may be far too low; raise --samples");
        }
        Ok(outcome)
    }
}

/// A number from its logarithm: whole if it is small, and otherwise to three figures, as in `6.67e21`.
fn written(logarithm: f64) -> String {
    if logarithm < 5.0 {
        return format!("{:.0}", 10f64.powf(logarithm));
    }
    let figures = format!("{:.2e}", 10f64.powf(logarithm.fract()));
    let (figures, carry) = figures.split_once('e').unwrap_or((&figures, "0"));
    format!("{figures}e{}", logarithm as u64 + u64::from(carry == "1"))
}
