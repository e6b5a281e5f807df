//! Linear fits, their standard errors and their outliers.

mod awkward;
mod invariance;
mod penalties;
mod references;

use faer::Mat;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;
use regressors::{Data, Diagnostics, Fit, Linear, LinearModel, Regressor};

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../data");

#[derive(Clone)]
struct Table {
    x: Mat<f64>,
    y: Vec<f64>,
}

impl Table {
    /// y = 1 + Σ slope(j)·xⱼ + noise, all standard normal.
    fn clean(rng: &mut ChaCha8Rng, rows: usize, columns: usize) -> Self {
        let x = Mat::from_fn(rows, columns, |_, _| normal(rng));
        let signal = |i: usize| (0..columns).map(|j| slope(j) * x[(i, j)]).sum::<f64>();
        Self { y: (0..rows).map(|i| 1.0 + signal(i) + normal(rng)).collect(), x }
    }

    /// The same with every tenth target far too high.
    fn dirty(seed: u64, rows: usize, columns: usize) -> Self {
        let mut table = Self::clean(&mut rng(seed), rows, columns);
        table.y.iter_mut().skip(3).step_by(10).enumerate().for_each(|(i, y)| *y += 20.0 + (i % 7) as f64);
        table
    }

    /// One of the classic tables, whose last column is the target.
    fn reference(name: &str) -> Self {
        let mut reader = csv::Reader::from_path(format!("{DATA}/reference/{name}.csv")).unwrap();
        let rows: Vec<Vec<f64>> = reader.deserialize().map(Result::unwrap).collect();
        let last = rows[0].len() - 1;
        Self {
            x: Mat::from_fn(rows.len(), last, |i, j| rows[i][j]),
            y: rows.iter().map(|row| row[last]).collect(),
        }
    }

    fn data(&self) -> Data<'_> {
        Data::new(self.x.as_ref(), &self.y).unwrap()
    }

    fn fit(&self, settings: &Linear) -> Fit<LinearModel> {
        settings.fit(&self.data()).unwrap()
    }

    fn fit_default(&self) -> (Fit<LinearModel>, Diagnostics) {
        let fit = self.fit(&Linear::default());
        let diagnostics = fit.diagnose(&self.data()).unwrap();
        (fit, diagnostics)
    }
}

/// The true slope of column `j`: 3, −2, 1, and 0 from there on.
fn slope(j: usize) -> f64 {
    [3.0, -2.0, 1.0].get(j).copied().unwrap_or_default()
}

/// The largest error of a fit of [`Table::clean`].
fn error(model: &LinearModel) -> f64 {
    let errors = model.coefficients.iter().enumerate().map(|(j, value)| (value - slope(j)).abs());
    errors.fold((model.intercept - 1.0).abs(), f64::max)
}

pub(crate) fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

pub(crate) fn normal(rng: &mut ChaCha8Rng) -> f64 {
    rng.sample(StandardNormal)
}

pub(crate) fn under(loss: &str) -> Linear {
    Linear::with_loss(losses::parse(loss, 0.5).unwrap())
}

fn all_of(model: &LinearModel) -> Vec<f64> {
    std::iter::once(model.intercept).chain(model.coefficients.iter().copied()).collect()
}

fn standard_errors(fit: &Fit<LinearModel>, data: &Data<'_>) -> Vec<f64> {
    let inference = fit.inference(data).unwrap().unwrap();
    inference
        .intercept
        .iter()
        .chain(&inference.coefficients)
        .map(|estimate| estimate.standard_error)
        .collect()
}

/// Each entry is within `tolerance` of its size, or of `least_size` if it is smaller.
#[track_caller]
pub(crate) fn assert_close(what: &str, ours: &[f64], expected: &[f64], tolerance: f64, least_size: f64) {
    let close = |(a, b): (&f64, &f64)| (a - b).abs() <= tolerance * b.abs().max(least_size);
    assert!(
        ours.len() == expected.len() && ours.iter().zip(expected).all(close),
        "{what}: {ours:?} is not {expected:?}"
    );
}
