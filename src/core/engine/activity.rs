//! Weights that conflicts raise and time wears away: the exponential decay of VSIDS, which dom/wdeg uses here too.

use std::ops::Deref;

#[derive(Clone)]
pub(super) struct Activity {
    weights: Vec<f32>,
    /// What a conflict adds to a weight. It grows, which is the same as old conflicts fading.
    unit: f32,
    growth: f32,
}

impl Activity {
    const RESCALE_AT: f32 = 1e20;
    /// No weight falls below this, since a search passes over a cell of no weight.
    const LEAST: f32 = 1e-30;

    /// Each conflict counts for `growth` times as much as the one before.
    pub(super) fn new(weights: Vec<f32>, growth: f32) -> Self {
        Self { weights, unit: 1.0, growth }
    }

    /// Gives a weight some of the blame for the current conflict.
    #[inline]
    pub(super) fn bump(&mut self, index: usize, blame: f32) {
        self.weights[index] += blame * self.unit;
    }

    /// Ends the account of one conflict. No weight overtakes another.
    #[inline]
    pub(super) fn decay(&mut self) {
        self.unit *= self.growth;
        if self.unit > Self::RESCALE_AT {
            for weight in &mut self.weights {
                *weight = (*weight / Self::RESCALE_AT).max(Self::LEAST);
            }
            self.unit /= Self::RESCALE_AT;
        }
    }
}

impl Deref for Activity {
    type Target = [f32];

    #[inline]
    fn deref(&self) -> &[f32] {
        &self.weights
    }
}
