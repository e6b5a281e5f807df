//! Targets that share one value, as ratings, counts and zero-heavy amounts do.
//!
//! A flat fit through that value is exact for all of those rows, so a robust scale collapses and every other row
//! looks wrong. The remedy is a floor under the scale.

use crate::Note;
use crate::columns::{is_round_off, mad};
use crate::sample::Sample;

/// The share of the targets from which one value can capture a fit.
const MANY: f64 = 0.2;
/// The share from which it captures all but the widest loss.
const MOST: f64 = 0.45;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ties {
    value: f64,
    share: f64,
    /// The least scale that is sensible: about the step from the common value to the next.
    pub(crate) floor: f64,
}

impl Ties {
    /// Looks at the sample's targets. `residuals` are those of all rows, times their root precisions.
    pub(crate) fn find(sample: &Sample, residuals: &[f64]) -> Option<Self> {
        let targets = sample.targets();
        let weights: Vec<f64> = (0..sample.len()).map(|row| targets.weight(row)).collect();
        let total = vecmath::sum(&weights);
        // Whatever holds a fifth of the middle of the distribution holds one of these quantiles.
        let with_share = |level: f64| {
            let value = vecmath::weighted_quantile(targets.y, &weights, level)?;
            let tied = |y: f64, weight: f64| if is_round_off(y - value, value) { weight } else { 0.0 };
            Some((value, vecmath::sum_of_pairs(targets.y, &weights, tied) / total))
        };
        let candidates = [0.3, 0.5, 0.7].into_iter().filter_map(with_share);
        let (value, share) = candidates.max_by(|a, b| a.1.total_cmp(&b.1))?;
        // A few rows off a constant are outliers.
        let rows = targets.observations();
        if share < MANY || share * rows < 2.5 || (1.0 - share) * rows < (MANY * rows).min(10.0) {
            return None;
        }

        let others = || (0..sample.len()).filter(|&row| !is_round_off(targets.y[row] - value, value));
        let weights: Vec<f64> = others().map(|row| weights[row]).collect();
        let steps: Vec<f64> =
            others().map(|row| (targets.y[row] - value).abs() * targets.root_precision(row)).collect();
        let step = vecmath::weighted_quantile(&steps, &weights, if share < MOST { 0.1 } else { 0.5 })?;
        // A fit that explains the other rows as well has not been captured.
        let misses: Vec<f64> = others().map(|row| residuals[sample.rows[row]]).collect();
        Some(Self { value, share, floor: step.min(2.0 * mad(&misses, Some(&weights))) })
    }

    pub(crate) fn are_most(&self) -> bool {
        self.share >= MOST
    }

    pub(crate) fn note(&self) -> Note {
        if self.value == 0.0 && self.are_most() {
            Note::MostlyZeros { share: self.share }
        } else {
            Note::TiedTargets { step: self.floor }
        }
    }
}
