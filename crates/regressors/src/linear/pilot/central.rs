//! Starts that need no luck: Huber fits of the rows nearest to the middle of the data.
//!
//! With many columns almost no random subset is free of outliers, and only these starts are.

use hq_solver::{Coefficients, Scale, Start, Whitening};
use losses::Huber;

use crate::Error;
use crate::columns::{Profile, median};
use crate::linear::task::Task;
use crate::sample::Sample;

/// The weight of a row just outside a central half. It is not 0, so that a category with no row inside is fitted.
const OUTSIDE: f64 = 1e-4;

/// The row weights of each start.
pub(super) fn weightings(task: &Task<'_>) -> Result<Vec<Vec<f64>>, Error> {
    let sample = task.sample();
    let targets = sample.targets();
    let in_x = sample.squared_distances(&sample.standardise(sample.data.x.as_ref()));
    let profile = Profile::of(targets.y, targets.weights);
    let in_y: Vec<f64> =
        targets.y.iter().map(|y| ((y - profile.median) / profile.unit()).powi(2).min(1e200)).collect();
    let in_both: Vec<f64> = in_x.iter().zip(&in_y).map(|(x, y)| x + y).collect();

    // Distances in the metric of the central rows also reveal rows that only break the columns' correlations.
    let half = central_half(sample, &in_x);
    let central = task.on_sample(Some(&half));
    let whitening = Whitening::new(&central.problem()?, 0.0, |column| sample.is_continuous(column))?;
    let (z, rows) = (whitening.rows(sample.data.x.as_ref()), vecmath::sum(&half));
    let in_metric: Vec<f64> = z.row_iter().map(|z| (rows * z.squared_norm_l2()).min(1e200)).collect();

    let mut all: Vec<Vec<f64>> =
        [&in_both, &in_y, &in_metric].map(|squares| central_half(sample, squares)).into();
    all.push(holding_down_remote(sample, &in_x));
    Ok(all)
}

pub(super) fn start(task: &Task<'_>, weights: &[f64]) -> Result<Coefficients, Error> {
    Ok(task.on_sample(Some(weights)).approach(&Huber::default(), Scale::Mad, Start::Zero, 0.03)?.coefficients)
}

/// Weights under which the pull of a remote row fades with its distance.
pub(super) fn holding_down_remote(sample: &Sample, squared_distances: &[f64]) -> Vec<f64> {
    fading(sample, squared_distances, sample.remote_beyond(squared_distances), 1.0)
}

fn central_half(sample: &Sample, squared_distances: &[f64]) -> Vec<f64> {
    fading(sample, squared_distances, median(squared_distances, sample.targets().weights), OUTSIDE)
}

fn fading(sample: &Sample, squared_distances: &[f64], edge: f64, at_edge: f64) -> Vec<f64> {
    let factor =
        |square: f64| if square <= edge { 1.0 } else { at_edge * (edge.max(1.0) / square).min(1.0).powi(2) };
    squared_distances
        .iter()
        .enumerate()
        .map(|(row, &square)| sample.targets().weight(row) * factor(square))
        .collect()
}
