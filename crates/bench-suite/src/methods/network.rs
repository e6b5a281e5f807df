//! A neural network with one tanh layer, stopped early on validation rows.
//!
//! The paper names no optimiser. Its rule of six failed validations is the default of MATLAB's `fitnet`, so that
//! function's other defaults are followed: Levenberg-Marquardt steps, and 15% of the rows for validation.
//! Neither linfa nor smartcore has a neural network.

use faer::linalg::matmul::triangular::{BlockStructure, matmul};
use faer::linalg::solvers::Solve;
use faer::{Accum, Col, Mat, MatRef, Par, Side};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use stats::Split;

use super::{Method, Predictions, Task};

const VALIDATION_SHARE: f64 = 0.15;
const PATIENCE: usize = 6;
const MOST_EPOCHS: usize = 1000;
const FIRST_DAMPING: f64 = 1e-3;
const MOST_DAMPING: f64 = 1e10;

/// The network. Its setting is the number of hidden nodes.
#[derive(Clone, Copy, Debug)]
pub struct Network;

impl Method for Network {
    type Setting = usize;

    const NAME: &str = "ANN";
    const DESCRIPTION: &str = "1, 2, 3, 5, 10, 15, 20, 25 or 30 hidden nodes, stopped after six epochs without a \
        better validation loss (the paper's); tanh nodes, Levenberg-Marquardt, 15% validation rows (ours).";

    fn grid(&self, _: &Task) -> Vec<usize> {
        vec![1, 2, 3, 5, 10, 15, 20, 25, 30]
    }

    fn predict(&self, task: &Task, nodes: usize) -> Predictions {
        // Another seed than the tuning's, whose holdout these rows would otherwise follow.
        let mut generator = ChaCha8Rng::seed_from_u64(task.seed);
        let split = Split::shuffled(task.y.len(), VALIDATION_SHARE, generator.random())?;
        let (inner, held_out) = (task.inner(&split), task.targets(&split.test));
        let (x, validation_x) = (with_ones(&inner.x), with_ones(&inner.queries));

        let mut weights = Weights::random(x.ncols(), nodes, &mut generator);
        let mut best = (weights.errors(&validation_x, &held_out).squared_norm_l2(), weights.clone());
        let (mut damping, mut failures) = (FIRST_DAMPING, 0);
        for _ in 0..MOST_EPOCHS {
            let Some(next) = weights.step(&x, &inner.y, &mut damping) else { break };
            weights = next;
            let loss = weights.errors(&validation_x, &held_out).squared_norm_l2();
            failures += 1;
            if loss < best.0 {
                (best, failures) = ((loss, weights.clone()), 0);
            } else if failures == PATIENCE {
                break;
            }
        }
        Ok(best.1.outputs(&with_ones(&task.queries)).iter().copied().collect())
    }
}

/// The columns, then a column of ones for the bias.
fn with_ones(x: &Mat<f64>) -> Mat<f64> {
    let mut wider = x.clone();
    wider.resize_with(x.nrows(), x.ncols() + 1, |_, _| 1.0);
    wider
}

/// All weights in one vector: each node's input weights, then the output's weights and its bias.
#[derive(Clone)]
struct Weights {
    values: Vec<f64>,
    inputs: usize,
    nodes: usize,
}

impl Weights {
    fn random(inputs: usize, nodes: usize, generator: &mut ChaCha8Rng) -> Self {
        // Glorot's bound for the hidden layer; the output starts near zero.
        let hidden_bound = (6.0 / (inputs + nodes) as f64).sqrt();
        let bound = |place: usize| if place < inputs * nodes { hidden_bound } else { 0.1 };
        let values =
            (0..(inputs + 1) * nodes + 1).map(|place| bound(place) * generator.random_range(-1.0..1.0));
        Self { values: values.collect(), inputs, nodes }
    }

    fn output_weights(&self) -> &[f64] {
        &self.values[self.inputs * self.nodes..]
    }

    /// Each node's activation, then a column of ones.
    fn hidden(&self, x: &Mat<f64>) -> Mat<f64> {
        let first_layer = &self.values[..self.inputs * self.nodes];
        let mut sums = x * MatRef::from_column_major_slice(first_layer, self.inputs, self.nodes);
        (0..self.nodes).for_each(|node| vecmath::map_in_place(sums.col_as_slice_mut(node), vecmath::tanh));
        with_ones(&sums)
    }

    fn outputs(&self, x: &Mat<f64>) -> Col<f64> {
        self.hidden(x) * faer::ColRef::from_slice(self.output_weights())
    }

    fn errors(&self, x: &Mat<f64>, y: &[f64]) -> Col<f64> {
        faer::ColRef::from_slice(y) - self.outputs(x)
    }

    /// The derivative of each row's output by each weight.
    fn jacobian(&self, x: &Mat<f64>) -> Mat<f64> {
        let (hidden, mut jacobian) = (self.hidden(x), Mat::zeros(x.nrows(), self.values.len()));
        for place in 0..self.inputs * self.nodes {
            let (node, column) = (place / self.inputs, jacobian.col_as_slice_mut(place));
            let weight = self.output_weights()[node];
            vecmath::map(hidden.col_as_slice(node), column, move |tanh| weight * (1.0 - tanh * tanh));
            vecmath::zip_in_place(column, x.col_as_slice(place % self.inputs), |slope, x| slope * x);
        }
        jacobian.as_mut().subcols_mut(self.inputs * self.nodes, self.nodes + 1).copy_from(&hidden);
        jacobian
    }

    /// One epoch: the least damped Gauss-Newton step that lowers the squared error, if there is one.
    fn step(&self, x: &Mat<f64>, y: &[f64], damping: &mut f64) -> Option<Self> {
        use BlockStructure::{Rectangular, TriangularLower};
        let (jacobian, errors) = (self.jacobian(x), self.errors(x, y));
        let (transposed, mut gram) = (jacobian.transpose(), Mat::zeros(self.values.len(), self.values.len()));
        let (lower, full) = (TriangularLower, Rectangular);
        matmul(&mut gram, lower, Accum::Replace, transposed, full, &jacobian, full, 1.0, Par::Seq);
        let descent = transposed * &errors;

        while *damping <= MOST_DAMPING {
            let mut damped = gram.clone();
            (0..self.values.len()).for_each(|place| damped[(place, place)] += *damping);
            if let Ok(factor) = damped.llt(Side::Lower) {
                let change = factor.solve(&descent);
                let values = self.values.iter().zip(change.iter()).map(|(value, change)| value + change);
                let next = Self { values: values.collect(), ..*self };
                if next.errors(x, y).squared_norm_l2() < errors.squared_norm_l2() {
                    *damping = (*damping / 10.0).max(f64::EPSILON);
                    return Some(next);
                }
            }
            *damping *= 10.0;
        }
        None
    }
}
