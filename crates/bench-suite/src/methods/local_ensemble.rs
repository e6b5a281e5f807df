//! The locally linear ensemble (LLER), as RELF describes it: EM divides the rows into regions, each with a plane.
//!
//! RELF gives no more detail than that, so this is the usual model of the kind, and may differ from Kang and
//! Kang's own (2018). A region is a normal density over the inputs, with normal noise about its plane. A query
//! averages the planes by how likely each region is there. Neither linfa nor smartcore has such a model.

use faer::Mat;
use hq_solver::Coefficients;
use rand::{SeedableRng, seq::index};
use rand_chacha::ChaCha8Rng;

use super::task::{heights, squared_distances};
use super::{Method, MethodError, Predictions, Task};

const EM_ITERATIONS: usize = 20;
/// Added to each input's variance, so that no region collapses onto one value of a discrete input.
const INPUT_VARIANCE: f64 = 1e-3;
/// Added to the noise's variance, so that an exact fit has a finite likelihood.
const NOISE_VARIANCE: f64 = 1e-8;

/// LLER. Its setting is the number of regions that EM starts with.
#[derive(Clone, Copy, Debug)]
pub struct LocalEnsemble;

impl Method for LocalEnsemble {
    type Setting = usize;

    const NAME: &str = "LLER";
    const DESCRIPTION: &str = "A mixture of 1, 2, 3, 5, 10 or 20 normal regions with one plane each, after 20 EM \
        iterations (our reading of the paper's one sentence, and our grid).";

    fn grid(&self, _: &Task) -> Vec<usize> {
        vec![1, 2, 3, 5, 10, 20]
    }

    fn predict(&self, task: &Task, regions: usize) -> Predictions {
        let mut regions = Region::fit_each(task, &nearest_of_random_rows(task, regions))?;
        for _ in 0..EM_ITERATIONS {
            let memberships = shares(regions.iter().map(|region| region.log_likelihoods(task)).collect());
            regions = Region::fit_each(task, &memberships)?;
        }
        let gates = shares(regions.iter().map(|region| region.log_densities(&task.queries)).collect());
        let mut predictions = vec![0.0; task.queries.nrows()];
        for (region, mut gate) in regions.iter().zip(gates) {
            vecmath::zip_in_place(&mut gate, &heights(&region.plane, &task.queries), |gate, y| gate * y);
            vecmath::axpy(&mut predictions, 1.0, &gate);
        }
        Ok(predictions)
    }
}

struct Region {
    /// The rows that it holds, in sum.
    size: f64,
    /// Each input's mean and variance.
    inputs: Vec<(f64, f64)>,
    plane: Coefficients,
    /// The squared residual of each training row.
    squares: Vec<f64>,
    noise_variance: f64,
}

impl Region {
    /// The M step. A region is dropped if it has too few rows to judge a plane by, unless it is the largest.
    fn fit_each(task: &Task, memberships: &[Vec<f64>]) -> Result<Vec<Self>, MethodError> {
        let largest = memberships.iter().map(|weights| vecmath::sum(weights)).fold(0.0, f64::max);
        let fewest = largest.min(2.0 * (task.x.ncols() + 1) as f64);
        let kept = memberships.iter().filter(|weights| vecmath::sum(weights) >= fewest);
        kept.map(|weights| Self::fit(task, weights)).collect()
    }

    fn fit(task: &Task, weights: &[f64]) -> Result<Self, MethodError> {
        let size = vecmath::sum(weights);
        let moments = |j: usize| {
            let values = task.x.col_as_slice(j);
            let mean = vecmath::dot(weights, values) / size;
            let variance = vecmath::sum_of_pairs(weights, values, move |w, x| w * (x - mean).powi(2)) / size;
            (mean, variance + INPUT_VARIANCE)
        };
        let plane = task.local_plane(weights)?;
        let mut squares = heights(&plane, &task.x);
        vecmath::zip_in_place(&mut squares, &task.y, |fitted, y| (y - fitted).powi(2));
        let noise_variance = vecmath::dot(weights, &squares) / size + NOISE_VARIANCE;
        Ok(Self { size, inputs: (0..task.x.ncols()).map(moments).collect(), plane, squares, noise_variance })
    }

    /// ln p(region, x) at each row, up to a constant.
    fn log_densities(&self, x: &Mat<f64>) -> Vec<f64> {
        let mut logs = vec![self.size.ln(); x.nrows()];
        for (j, &(mean, variance)) in self.inputs.iter().enumerate() {
            add_log_normal(&mut logs, x.col_as_slice(j), variance, move |x| (x - mean).powi(2));
        }
        logs
    }

    /// ln p(region, x, y) at each training row, up to a constant.
    fn log_likelihoods(&self, task: &Task) -> Vec<f64> {
        let mut logs = self.log_densities(&task.x);
        add_log_normal(&mut logs, &self.squares, self.noise_variance, |square| square);
        logs
    }
}

fn add_log_normal(logs: &mut [f64], values: &[f64], variance: f64, square: impl Fn(f64) -> f64) {
    let log_variance = variance.ln();
    vecmath::zip_in_place(logs, values, move |log, value| {
        log - 0.5 * (log_variance + square(value) / variance)
    });
}

/// The E step: turns each region's logarithms into its share of each row.
fn shares(mut logs: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    let (peaks, mut totals) = (row_maxima(&logs), vec![0.0; logs[0].len()]);
    for region in &mut logs {
        vecmath::zip_in_place(
            region,
            &peaks,
            #[inline(always)]
            |log, peak| vecmath::exp(log - peak),
        );
        vecmath::axpy(&mut totals, 1.0, region);
    }
    logs.iter_mut().for_each(|region| vecmath::zip_in_place(region, &totals, |share, total| share / total));
    logs
}

fn row_maxima(regions: &[Vec<f64>]) -> Vec<f64> {
    let mut maxima = regions[0].clone();
    regions.iter().for_each(|region| vecmath::zip_in_place(&mut maxima, region, f64::max));
    maxima
}

/// The first memberships: each row belongs to the nearest of some random rows.
fn nearest_of_random_rows(task: &Task, count: usize) -> Vec<Vec<f64>> {
    let rows = task.y.len();
    let centres = index::sample(&mut ChaCha8Rng::seed_from_u64(task.seed), rows, count.max(1).min(rows));
    let closeness =
        |centre| squared_distances(&task.x, &task.x, centre).iter().map(|square| -square).collect();
    let mut regions: Vec<Vec<f64>> = centres.into_iter().map(closeness).collect();
    let closest = row_maxima(&regions);
    for region in &mut regions {
        vecmath::zip_in_place(region, &closest, |own, closest| f64::from(own == closest));
    }
    regions
}
