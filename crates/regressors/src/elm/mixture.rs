//! How many of the targets are wrong, and the loss that suits that.

use losses::{Ensemble, Welsch};

use crate::Error;
use crate::columns::mad;

/// What is known about each row.
pub(super) struct Evidence<'a> {
    pub(super) residuals: &'a [f64],
    /// Each residual's standard deviation as a multiple of the noise's.
    pub(super) deviations: &'a [f64],
    /// The residual that each row's neighbours support.
    pub(super) levels: &'a [f64],
}

impl Evidence<'_> {
    pub(super) fn scale(&self, row: usize, noise: f64) -> f64 {
        (noise * self.deviations[row]).max(self.levels[row])
    }
}

/// Right targets have Student's t₄ noise. Wrong ones follow a Cauchy law as wide as the targets themselves.
///
/// So clean data keeps its long tails, and the dirtier the data, the nearer the residuals that are distrusted.
#[derive(Clone, Copy)]
pub(super) struct Mixture {
    pub(super) scale: f64,
    /// The share of the rows that are wrong and too low, and wrong and too high.
    wrong: [f64; 2],
}

impl Mixture {
    /// By expectation and maximisation, from the scale `first`.
    pub(super) fn fit(
        evidence: &Evidence<'_>,
        counts: &[f64],
        rows: &[usize],
        first: f64,
        least: f64,
    ) -> Self {
        let sizes: Vec<f64> =
            rows.iter().map(|&row| evidence.residuals[row] / evidence.deviations[row]).collect();
        let total: f64 = rows.iter().map(|&row| counts[row]).sum();
        let mut mixture = Self { scale: first, wrong: [0.05; 2] };
        for _ in 0..10 {
            let mut wrong = [0.0; 2];
            let believed = |&row: &usize| {
                let belief = mixture.belief(evidence.residuals[row], evidence.scale(row, mixture.scale));
                wrong[usize::from(evidence.residuals[row] > 0.0)] += (1.0 - belief) * counts[row] / total;
                belief * counts[row]
            };
            let weights: Vec<f64> = rows.iter().map(believed).collect();
            let scale = mad(&sizes, Some(&weights)).max(least);
            mixture = Self { scale, wrong: wrong.map(|share| share.clamp(0.002, 0.45)) };
        }
        mixture
    }

    /// The chance that a residual is that of a right target, whose noise has the given scale.
    pub(super) fn belief(&self, residual: f64, scale: f64) -> f64 {
        let width = (4.0 * self.scale).max(2.0);
        let spread = 1.0 + 0.25 * (residual / scale).powi(2);
        let right = (1.0 - self.wrong[0] - self.wrong[1]) * 0.375 / (scale * spread * spread * spread.sqrt());
        let density = std::f64::consts::FRAC_2_PI / (width + residual * residual / width);
        let belief = right / (right + self.wrong[usize::from(residual > 0.0)] * density);
        if belief.is_nan() { 0.0 } else { belief }
    }

    /// Welsch losses whose weights add up to about min(1, 1/|u|), as the absolute error's do, until belief ends.
    pub(super) fn loss(&self) -> Result<Ensemble, Error> {
        let side = if self.wrong[1] >= self.wrong[0] { self.scale } else { -self.scale };
        let mut reach = 2.5;
        while reach < 100.0 && self.belief(reach * side, self.scale) > 0.5 {
            reach *= 1.1;
        }
        // A Welsch weight halves at 0.83 of its constant.
        let widest = 1.2 * reach;
        let member = |c: f64| Welsch::new(c).map(|loss| (format!("welsch:{c:.1}"), loss));
        let [narrow, middle, wide] = [member(1.2)?, member((2.0 * widest).sqrt())?, member(widest)?];
        Ok(Ensemble::of(narrow.0, 0.5, narrow.1)?.and(middle.0, 0.3, middle.1)?.and(wide.0, 0.2, wide.1)?)
    }
}
