//! Least-angle regression (Efron, Hastie, Johnstone and Tibshirani, 2004).
//!
//! Written here because smartcore has none, and `linfa-lars` depends on over fifty crates, a second matrix library
//! among them.

use faer::linalg::solvers::Solve;
use faer::{Col, Mat, Side};
use hq_solver::Coefficients;

use super::task::heights;
use super::{Method, Predictions, Task};

/// A column with less than this share of its variance outside the active ones depends on them, and is left out.
const COLLINEAR: f64 = 1e-10;

/// LARS on standardised columns. Its setting is the number of steps; the last one ends at least squares.
#[derive(Clone, Copy, Debug)]
pub struct Lars;

impl Method for Lars {
    type Setting = usize;

    const NAME: &str = "LARS";
    const DESCRIPTION: &str = "On standardised features; any number of steps up to least squares (our grid).";

    fn grid(&self, task: &Task) -> Vec<usize> {
        (0..=task.x.ncols()).collect()
    }

    fn predict(&self, task: &Task, steps: usize) -> Predictions {
        self.predict_each(task, &[steps]).swap_remove(0)
    }

    fn predict_each(&self, task: &Task, steps: &[usize]) -> Vec<Predictions> {
        let (rows, columns) = task.x.shape();
        let mean = |values: &[f64]| vecmath::sum(values) / rows as f64;
        let means: Vec<f64> = (0..columns).map(|j| mean(task.x.col_as_slice(j))).collect();
        let centred = Mat::from_fn(rows, columns, |i, j| task.x[(i, j)] - means[j]);
        // An infinite length turns a constant column into zeros, and its slope too.
        let constant = |j: usize| task.x.col(j).iter().all(|&value| value == task.x[(0, j)]);
        let lengths: Vec<f64> = (0..columns)
            .map(|j| if constant(j) { f64::INFINITY } else { centred.col(j).norm_l2() })
            .collect();
        let unit = Mat::from_fn(rows, columns, |i, j| centred[(i, j)] / lengths[j]);
        let knots = knots(&(unit.transpose() * &unit), unit.transpose() * faer::ColRef::from_slice(&task.y));

        let predict = |&steps: &usize| {
            let knot = &knots[steps.min(knots.len() - 1)];
            let slopes: Vec<f64> = knot.iter().zip(&lengths).map(|(slope, length)| slope / length).collect();
            let intercept = mean(&task.y) - vecmath::dot(&slopes, &means);
            Ok(heights(&Coefficients { intercept, slopes }, &task.queries))
        };
        steps.iter().map(predict).collect()
    }
}

/// The slopes before the first step and after each, from XᵀX and Xᵀy of centred columns of length 1.
fn knots(gram: &Mat<f64>, mut correlations: Col<f64>) -> Vec<Col<f64>> {
    let columns = gram.ncols();
    let mut knots = vec![Col::zeros(columns)];
    let (mut active, mut waiting) = (Vec::new(), Vec::from_iter(0..columns));
    let factor = |set: &[usize]| {
        let factor =
            Mat::from_fn(set.len(), set.len(), |i, j| gram[(set[i], set[j])]).llt(Side::Lower).ok()?;
        (factor.L()[(set.len() - 1, set.len() - 1)].powi(2) > COLLINEAR).then_some(factor)
    };
    let strength = |correlations: &Col<f64>, j: usize| correlations[j].abs();
    while let Some(&entering) =
        waiting.iter().max_by(|&&a, &&b| strength(&correlations, a).total_cmp(&strength(&correlations, b)))
    {
        active.push(entering);
        let Some(factorised) = factor(&active) else { break };
        waiting.retain(|&j| j != entering && factor(&[active.as_slice(), &[j]].concat()).is_some());

        // Towards least squares on the active columns, their correlations all shrink from `level` to 0.
        let towards = factorised.solve(Col::from_fn(active.len(), |i| correlations[active[i]]));
        let mut direction = Col::<f64>::zeros(columns);
        active.iter().zip(towards.iter()).for_each(|(&j, &slope)| direction[j] = slope);
        let (level, fall) = (strength(&correlations, entering), gram * &direction);
        let catches_up =
            |&j: &usize| [1.0, -1.0].map(|sign| (level - sign * correlations[j]) / (level - sign * fall[j]));
        let share = waiting.iter().flat_map(catches_up).filter(|&share| share > 0.0).fold(1.0, f64::min);

        correlations -= share * fall;
        knots.push(&knots[knots.len() - 1] + share * direction);
    }
    knots
}
