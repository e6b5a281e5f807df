//! How much say each row gets, judged by its held-out residual so that no outlier hides by being fitted.

use faer::MatRef;
use losses::{Ensemble, Loss, Quantity};

use super::mixture::{Evidence, Mixture};
use super::rows::Rows;
use super::support::{self, Support};
use crate::columns::{mad, median, spread_evenly};
use crate::neighbours::Neighbours;
use crate::ties::Ties;
use crate::{Error, Note};

/// The most by which the fit's own uncertainty at a row multiplies the variance of its residual.
const MOST_VARIANCE: f64 = 9.0;
/// Residuals beyond this many scales are shown to their neighbours.
const SUSPECT: f64 = 1.5;
/// The least scale, in spreads of the targets. Below it, a noise-free function's own bends would look wrong.
const LEAST_SCALE: f64 = 3e-3;
/// The least scale of ratings, in steps. A neighbouring rating is then plausible, and one three steps off is not.
const LEAST_OF_STEP: f64 = 0.6;
/// An error is scored up to this many of its row's scales, or this many spreads if the row is believed.
const CAP_IN_SCALES: f64 = 3.4;
const CAP_IN_SPREADS: f64 = 2.0;
/// Rows from which the mixture is estimated.
const SAMPLE: usize = 4000;

/// Each row's residual from a fit without it, and that residual's variance as a multiple of the noise's.
#[derive(Clone, Debug)]
pub(super) struct HeldOut {
    pub(super) residuals: Vec<f64>,
    pub(super) variances: Vec<f64>,
}

impl HeldOut {
    /// From a fit whose own uncertainty is negligible or unknown.
    pub(super) fn plain(residuals: Vec<f64>) -> Self {
        Self { variances: vec![1.0; residuals.len()], residuals }
    }
}

/// The judgement of one set of held-out residuals.
#[derive(Clone, Debug)]
pub(super) struct Trust {
    pub(super) loss: Ensemble,
    pub(super) scale: f64,
    /// The loss's weight for each row, from 0 to 1.
    pub(super) weights: Vec<f64>,
    /// The chance that each row's target is right.
    pub(super) beliefs: Vec<f64>,
    /// What each row's residual should be measured against.
    pub(super) row_scales: Vec<f64>,
    pub(super) note: Option<Note>,
    /// The most that each row's error can add to a score.
    caps: Vec<f64>,
    /// Errors below this are scored by their square. Among tied targets, the absolute error favours a flat fit.
    rounding: f64,
}

impl Trust {
    /// Neighbours are sought among `candidates`, by the distances between `points`.
    pub(super) fn new(
        rows: &Rows,
        held_out: &HeldOut,
        points: MatRef<'_, f64>,
        candidates: &[usize],
    ) -> Result<Self, Error> {
        let residuals = rows.targets().weighed(held_out.residuals.clone());
        let in_own_units: Vec<f64> = residuals.iter().map(|residual| residual * rows.units.scale()).collect();
        let ties = Ties::find(&rows.sample, &in_own_units);
        let step = ties.map_or(0.0, |ties| ties.floor / rows.units.scale());
        let of_ties = if ties.is_some_and(|ties| ties.are_most()) { step } else { LEAST_OF_STEP * step };
        let least = of_ties.max(LEAST_SCALE);
        let deviations: Vec<f64> = held_out.variances.iter().map(|v| v.min(MOST_VARIANCE).sqrt()).collect();
        let first = mad(&residuals, Some(&rows.counts)).max(least);

        let all: Vec<usize> = (0..rows.len()).collect();
        let suspects: Vec<usize> =
            all.iter().copied().filter(|&row| residuals[row].abs() > SUSPECT * first).collect();
        let supports = support::find(points, &rows.y, &residuals, first, &suspects, candidates);
        let mut levels = vec![0.0; rows.len()];
        suspects.iter().zip(&supports).for_each(|(&row, support)| levels[row] = support.level);
        let evidence = Evidence { residuals: &residuals, deviations: &deviations, levels: &levels };
        let mixture = Mixture::fit(&evidence, &rows.counts, &spread_evenly(&all, SAMPLE), first, least);

        let (loss, scale) = (mixture.loss()?, mixture.scale);
        let mut row_scales: Vec<f64> = all.iter().map(|&row| evidence.scale(row, scale)).collect();
        let beliefs: Vec<f64> =
            all.iter().map(|&row| mixture.belief(residuals[row], row_scales[row])).collect();
        let u: Vec<f64> =
            residuals.iter().zip(&row_scales).map(|(residual, scale)| residual / scale).collect();
        let mut weights = vec![0.0; rows.len()];
        loss.map(Quantity::Weight, &u, &mut weights);
        let cap = |row: usize| (CAP_IN_SCALES * row_scales[row]).max(CAP_IN_SPREADS * beliefs[row].powi(2));
        let caps = (0..rows.len()).map(cap).collect();
        let steepness = Steepness::new(rows, held_out, points, candidates);
        for (&row, support) in suspects.iter().zip(&supports) {
            let leeway = scatter(support, &residuals, &beliefs).max(steepness.leeway(row, support));
            row_scales[row] = row_scales[row].max(leeway);
        }
        let note = ties.filter(|_| scale == of_ties).map(|ties| ties.note());
        Ok(Self { loss, scale, weights, beliefs, row_scales, note, caps, rounding: step })
    }

    /// A residual's size, capped so that outliers cannot steer a choice.
    #[inline]
    pub(super) fn cost(&self, row: usize, residual: f64) -> f64 {
        rounded(residual.abs().min(self.caps[row]), self.rounding)
    }

    /// Each row's cost times its share of the rows.
    pub(super) fn costs(&self, rows: &Rows, residuals: &[f64]) -> Vec<f64> {
        let (mut costs, share) =
            (rows.targets().weighed(residuals.to_vec()), vecmath::sum(&rows.counts).recip());
        for (row, (cost, count)) in costs.iter_mut().zip(&rows.counts).enumerate() {
            *cost = self.cost(row, *cost) * count * share;
        }
        costs
    }

    /// The mean capped absolute error.
    pub(super) fn error(&self, rows: &Rows, residuals: &[f64]) -> f64 {
        vecmath::sum(&self.costs(rows, residuals))
    }

    /// The judgement of the rows at `places` alone.
    pub(super) fn of(&self, places: &[usize]) -> Self {
        let pick = |values: &[f64]| places.iter().map(|&place| values[place]).collect();
        Self {
            weights: pick(&self.weights),
            beliefs: pick(&self.beliefs),
            row_scales: pick(&self.row_scales),
            caps: pick(&self.caps),
            loss: self.loss.clone(),
            note: self.note.clone(),
            ..*self
        }
    }
}

/// `size`, with the corner at 0 rounded off below `width`.
#[inline]
fn rounded(size: f64, width: f64) -> f64 {
    if size < width { 0.5 * size * size / width } else { size - 0.5 * width }
}

/// Where the believed neighbours scatter widely to both sides, so may the row.
fn scatter(support: &Support, residuals: &[f64], beliefs: &[f64]) -> f64 {
    root_mean_square(support.neighbours.iter().take(8).map(|&other| beliefs[other] * residuals[other]))
}

/// Where the fit changes far faster than elsewhere, as at a step or a peak, it is also less exact.
struct Steepness<'a> {
    rows: &'a Rows,
    held_out: &'a HeldOut,
    /// The median change from a row to its neighbours.
    usual: f64,
}

impl<'a> Steepness<'a> {
    const NEIGHBOURS: usize = 4;

    fn new(rows: &'a Rows, held_out: &'a HeldOut, points: MatRef<'_, f64>, candidates: &[usize]) -> Self {
        let (probes, steepness) = (spread_evenly(candidates, 100), Self { rows, held_out, usual: 0.0 });
        let neighbours = Neighbours::find(points, &probes, candidates, Self::NEIGHBOURS);
        let change = |(place, &row): (usize, &usize)| steepness.change(row, neighbours.of(place));
        Self {
            usual: median(&probes.iter().enumerate().map(change).collect::<Vec<f64>>(), None),
            ..steepness
        }
    }

    fn change(&self, row: usize, neighbours: &[usize]) -> f64 {
        let fitted = |row: usize| self.rows.y[row] - self.held_out.residuals[row];
        root_mean_square(neighbours.iter().take(Self::NEIGHBOURS).map(|&other| fitted(other) - fitted(row)))
    }

    fn leeway(&self, row: usize, support: &Support) -> f64 {
        0.5 * (self.change(row, &support.neighbours) - 3.0 * self.usual) * self.rows.precisions[row].sqrt()
    }
}

fn root_mean_square(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len().max(1) as f64;
    (values.map(|value| value * value).sum::<f64>() / count).sqrt()
}
