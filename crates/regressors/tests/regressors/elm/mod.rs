//! Extreme learning machines, against the functions that made their data.

mod awkward;
mod invariance;
mod model;
mod readouts;
mod shapes;

use faer::Mat;
use rand::RngExt;
use regressors::{Data, Elm, ElmModel, Fit, Linear, Predictor, Regressor};

use crate::linear::{normal, rng};

type Function = fn(&[f64]) -> f64;

/// Its standard deviation is about 0.9.
fn wave(x: &[f64]) -> f64 {
    (3.0 * x[0]).sin() + 1.5 * x[0] * x[1]
}

#[derive(Clone)]
struct Table {
    x: Mat<f64>,
    y: Vec<f64>,
}

impl Table {
    /// Inputs from U(−1, 1), and normal noise of the given deviation.
    fn new(seed: u64, (rows, inputs): (usize, usize), function: Function, noise: f64) -> Self {
        let rng = &mut rng(seed);
        let x = Mat::from_fn(rows, inputs, |_, _| rng.random_range(-1.0..1.0));
        Self { y: (0..rows).map(|i| function(&row_of(&x, i)) + noise * normal(rng)).collect(), x }
    }

    /// Raises every `step`th target by 3 to 9.
    fn spoilt(mut self, step: usize) -> Self {
        self.y.iter_mut().step_by(step).enumerate().for_each(|(i, y)| *y += 3.0 + (i % 7) as f64);
        self
    }

    fn data(&self) -> Data<'_> {
        Data::new(self.x.as_ref(), &self.y).unwrap()
    }

    fn fit(&self, elm: &Elm) -> Fit<ElmModel> {
        elm.fit(&self.data()).unwrap()
    }

    fn outliers(&self, fit: &Fit<ElmModel>) -> Vec<usize> {
        fit.diagnose(&self.data()).unwrap().outliers
    }
}

fn row_of(x: &Mat<f64>, i: usize) -> Vec<f64> {
    x.row(i).iter().copied().collect()
}

fn mean_distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).sum::<f64>() / a.len() as f64
}

/// The mean distance from the function, on fresh rows.
fn error(model: &ElmModel, function: Function) -> f64 {
    let fresh = Table::new(999, (1000, model.inputs()), function, 0.0);
    mean_distance(&model.predict(fresh.x.as_ref()).unwrap(), &fresh.y)
}

/// An adaptive layer of 60 nodes, which keeps a test quick.
fn small(readout: Linear) -> Elm {
    Elm { nodes: Some(60), readout, ..Elm::default() }
}

#[track_caller]
fn assert_below(what: &str, value: f64, limit: f64) {
    assert!(value <= limit, "{what}: {value} is above {limit}");
}
