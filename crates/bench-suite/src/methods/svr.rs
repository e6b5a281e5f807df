//! Support vector regression with a Gaussian kernel, by sequential minimal optimisation.
//!
//! With one coefficient β = α − α* a row, the dual is: minimise ½βᵀKβ − yᵀβ + ε‖β‖₁ where Σβ = 0 and |β| ≤ C.
//! Each step moves the pair of rows chosen as in Fan, Chen and Lin (2005).
//!
//! Written here because the tables need thousands of fits. smartcore 0.7 took five to seven times as long as
//! LIBSVM on 1800 rows, cannot keep a kernel from one C to the next, and stops at 50,000 steps without saying so.

use std::fmt;
use std::rc::Rc;

use faer::Mat;

use super::task::{gaussian, squared_distances};
use super::{Method, MethodError, Predictions, Task};

/// The half-width of the tube in which errors cost nothing, in robust standard deviations of the target.
const EPSILON: f64 = 0.1;
/// The largest violation of the optimality conditions that is left, as in LIBSVM.
const TOLERANCE: f64 = 1e-3;
const MOST_STEPS: usize = 10_000_000;
/// Kernel values kept for reuse: 128 MB.
const CACHED_VALUES: usize = 1 << 24;

/// ε-SVR on the target divided by its robust standard deviation, MAD/0.6745.
#[derive(Clone, Copy, Debug)]
pub struct Svr;

/// One point of [`Svr`]'s grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SvrSetting {
    /// The γ of the kernel exp(−γ‖x − x′‖²).
    pub gamma: f64,
    /// The bound C on each coefficient.
    pub cost: f64,
}

impl fmt::Display for SvrSetting {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "gamma={} C={}", self.gamma, self.cost)
    }
}

impl Method for Svr {
    type Setting = SvrSetting;

    const NAME: &str = "SVR";
    const DESCRIPTION: &str = "Gaussian kernel with γ = 0.1, 0.5 or 2.5; C = 0.1, 1 or 10 and ε = 0.1, in robust \
        standard deviations of the target (our kernel and grid).";

    fn grid(&self, _: &Task) -> Vec<SvrSetting> {
        let with = |gamma| [0.1, 1.0, 10.0].map(|cost| SvrSetting { gamma, cost });
        [0.1, 0.5, 2.5].into_iter().flat_map(with).collect()
    }

    fn predict(&self, task: &Task, setting: SvrSetting) -> Predictions {
        self.predict_each(task, &[setting]).swap_remove(0)
    }

    fn predict_each(&self, task: &Task, settings: &[SvrSetting]) -> Vec<Predictions> {
        let unit = robust_deviation(&task.y);
        let mut all = Vec::new();
        // While C grows under one kernel, each solution is a feasible start for the next.
        for run in settings.chunk_by(|a, b| a.gamma == b.gamma && a.cost <= b.cost) {
            let mut dual = Dual::new(task, run[0].gamma, unit);
            all.extend(run.iter().map(|setting| {
                let bias = dual.solve(setting.cost)?;
                Ok((0..task.queries.nrows()).map(|row| unit * (bias + dual.at(&task.queries, row))).collect())
            }));
        }
        all
    }
}

fn robust_deviation(values: &[f64]) -> f64 {
    let centre = vecmath::median(&mut values.to_vec()).unwrap_or_default();
    let mut sizes: Vec<f64> = values.iter().map(|value| (value - centre).abs()).collect();
    vecmath::median(&mut sizes).filter(|&mad| mad > 0.0).map_or(1.0, |mad| mad / vecmath::NORMAL_MAD)
}

struct Dual<'a> {
    x: &'a Mat<f64>,
    gamma: f64,
    beta: Vec<f64>,
    /// Kβ − y.
    gradient: Vec<f64>,
    kernel_rows: Vec<Option<Rc<[f64]>>>,
    cached_values: usize,
}

impl<'a> Dual<'a> {
    fn new(task: &'a Task, gamma: f64, unit: f64) -> Self {
        let (beta, kernel_rows) = (vec![0.0; task.y.len()], vec![None; task.y.len()]);
        let gradient = task.y.iter().map(|y| -y / unit).collect();
        Self { x: &task.x, gamma, beta, gradient, kernel_rows, cached_values: 0 }
    }

    /// Σ βᵢ K(xᵢ, point), for one row of `points`.
    fn at(&self, points: &Mat<f64>, row: usize) -> f64 {
        vecmath::dot(&self.beta, &gaussian(squared_distances(self.x, points, row), self.gamma))
    }

    fn kernel_row(&mut self, row: usize) -> Rc<[f64]> {
        self.kernel_rows[row].clone().unwrap_or_else(|| {
            let values: Rc<[f64]> = gaussian(squared_distances(self.x, self.x, row), self.gamma).into();
            if self.cached_values < CACHED_VALUES {
                self.cached_values += values.len();
                self.kernel_rows[row] = Some(Rc::clone(&values));
            }
            values
        })
    }

    /// Minimises the dual under the bound `cost`, and returns the bias.
    fn solve(&mut self, cost: f64) -> Result<f64, MethodError> {
        // How fast the objective falls as one β rises. By symmetry, the same of (−β, −gradient) as it sinks.
        let gain = move |beta: f64, gradient: f64| {
            let slope = gradient + if beta < 0.0 { -EPSILON } else { EPSILON };
            if beta < cost { -slope } else { f64::NEG_INFINITY }
        };
        // Where a rising β meets its bound or the corner of |β|.
        let stop = |beta: f64| if beta < 0.0 { 0.0 } else { cost };
        let curvature = |kernel: f64| (2.0 - 2.0 * kernel).max(1e-12);
        let mut gains = self.beta.clone();
        for _ in 0..MOST_STEPS {
            gains.copy_from_slice(&self.beta);
            vecmath::zip_in_place(&mut gains, &self.gradient, gain);
            let rise = largest(&gains);
            let i = gains.iter().position(|&gain| gain == rise).unwrap_or_default();

            gains.copy_from_slice(&self.beta);
            vecmath::zip_in_place(&mut gains, &self.gradient, move |beta, gradient| gain(-beta, -gradient));
            let sink = largest(&gains);
            if rise + sink < TOLERANCE {
                return Ok((rise - sink) / 2.0);
            }
            let row_i = self.kernel_row(i);
            vecmath::zip_in_place(&mut gains, &row_i, move |sink, kernel| {
                (rise + sink).max(0.0).powi(2) / curvature(kernel)
            });
            let best = largest(&gains);
            let j = gains.iter().position(|&gain| gain == best).unwrap_or_default();

            let (up, down) = (self.beta[i], -self.beta[j]);
            let free_step = (rise + gain(down, -self.gradient[j])) / curvature(row_i[j]);
            let step = free_step.min(stop(up) - up).min(stop(down) - down);
            let moved = |beta: f64| if step == stop(beta) - beta { stop(beta) } else { beta + step };
            (self.beta[i], self.beta[j]) = (moved(up), -moved(down));
            let row_j = self.kernel_row(j);
            vecmath::axpy(&mut self.gradient, step, &row_i);
            vecmath::axpy(&mut self.gradient, -step, &row_j);
        }
        Err(MethodError::NotConverged(MOST_STEPS))
    }
}

/// The maximum, taken in lanes so that it vectorises.
fn largest(values: &[f64]) -> f64 {
    let (chunks, tail) = values.as_chunks::<16>();
    let mut lanes = [f64::NEG_INFINITY; 16];
    for chunk in chunks {
        for (lane, &value) in lanes.iter_mut().zip(chunk) {
            *lane = if value > *lane { value } else { *lane };
        }
    }
    lanes.iter().chain(tail).copied().fold(f64::NEG_INFINITY, f64::max)
}
