//! Estimating the number of solutions, and putting that into words.

use crate::Error;
use crate::definition::{Board, Context, Outcome, Status};
use crate::engine::Estimate;

impl Board {
    pub(super) fn estimate(&self, context: &Context) -> Result<Outcome, Error> {
        let seed = context.number("seed")?.unwrap_or(0);
        let (estimate, samples) = self.model().estimate(seed, context.number("samples")?, context.limits())?;
        let number = |logarithm: f64| 10f64.powf(logarithm);
        let is_exact = matches!(estimate, Estimate::Exact(_));
        let mut outcome = Outcome::new(if is_exact { Status::Counted } else { Status::Estimated });
        let figures = match estimate {
            Estimate::Exact(count) => {
                outcome.set_count(count);
                let count = count as f64;
                [count, count, count, count.log10()].map(Some)
            }
            Estimate::About { mean, low, high } => {
                let [about, from, to] = [mean, low, high].map(written);
                outcome.set_line(&about);
                outcome
                    .push_text(format!("About {about} solutions: from {from} to {to}, at 95%, by {samples} samples."));
                [number(mean), number(low), number(high), mean].map(Some)
            }
            Estimate::AtLeast(low) => {
                let least = written(low);
                outcome.set_line(format!(">={least}"));
                outcome.push_text(format!(
                    "At least {least} solutions, at 95%. There may be far more: {samples} samples are too few for an \
                     estimate. `--samples` takes more."
                ));
                [None, Some(number(low)), None, None]
            }
        };
        for (field, figure) in ["estimate", "low", "high", "log10"].into_iter().zip(figures) {
            outcome.set_field(field, figure);
        }
        outcome.set_field("samples", samples);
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
