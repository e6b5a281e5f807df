//! The spread of the good rows' residuals, and how many times that is too far.
//!
//! A fit's own scale will not do: outliers inflate even a robust one, by three quarters when they are 30%.

use stats::distributions::student_quantile;

use crate::columns::{mad_about, median};
use crate::data::Targets;

/// Residuals within this many scales of the centre are taken as good.
const REACH: f64 = 2.75;
/// The variance of a standard normal variable within that reach.
const VARIANCE_WITHIN: f64 = 0.949_68;
/// The chance that normal noise has any row flagged.
const FALSE_ALARM: f64 = 0.02;

pub(super) struct Noise {
    pub(super) centre: f64,
    pub(super) scale: f64,
    /// In scales: Student's quantile, with Bonferroni's correction for the number of rows.
    pub(super) threshold: f64,
}

impl Noise {
    /// The mean and deviation of the good residuals, found by trimming from the median and the MAD.
    pub(super) fn new(residuals: &[f64], targets: &Targets<'_>, inputs: usize) -> Self {
        let rows = targets.observations();
        let per_weight = rows / targets.total_weight();
        let weights: Vec<f64> = (0..residuals.len()).map(|row| per_weight * targets.weight(row)).collect();
        let uneven = targets.weights.or(targets.precisions).map(|_| &weights[..]);
        let mut centre = median(residuals, uneven);
        let first = mad_about(centre, residuals, uneven);
        // A fit takes a degree of freedom for each input, unless a penalty has kept it from that.
        let spent = (inputs as f64 + 1.0).min(0.5 * rows);
        let (mut scale, mut good) = (first, rows);
        for _ in 0..20 {
            let moment = |power: i32| {
                vecmath::sum_of_pairs(residuals, &weights, move |residual, weight| {
                    let deviation = residual - centre;
                    let term = [1.0, deviation, deviation * deviation][power as usize];
                    if deviation.abs() <= REACH * scale { weight * term } else { 0.0 }
                })
            };
            let (count, sum, squares) = (moment(0), moment(1), moment(2));
            if count <= 0.0 {
                break;
            }
            let variance = (squares - sum * sum / count).max(0.0) / (count - spent).max(0.5 * count);
            let next = (variance / VARIANCE_WITHIN).sqrt().max(0.3 * first);
            let settled = (next - scale).abs() <= 1e-3 * scale;
            (centre, scale, good) = (centre + sum / count, next, count);
            if settled {
                break;
            }
        }
        // The trimmed deviation is about half as efficient as the plain one.
        let freedom = (0.5 * (good - spent)).max(2.0);
        Self { centre, scale, threshold: -student_quantile(0.5 * FALSE_ALARM / rows, freedom) }
    }
}
