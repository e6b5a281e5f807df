//! The lasso: the workspace's own solver under the squared loss and an L1 penalty, so it needs no other crate.

use hq_solver::{Penalty, Problem, Solver};
use losses::Squared;

use super::task::heights;
use super::{Method, MethodError, Predictions, Task};

/// The lasso. Its setting is the penalty, as a share of the least one that zeroes all slopes.
#[derive(Clone, Copy, Debug)]
pub struct Lasso;

impl Method for Lasso {
    type Setting = f64;

    const NAME: &str = "Lasso";
    const DESCRIPTION: &str =
        "The penalty is 1, ½, ¼, … or 2⁻¹⁴ of the least one that zeroes all slopes (our grid).";

    fn grid(&self, _: &Task) -> Vec<f64> {
        (0..=14).map(|halvings| 0.5_f64.powi(halvings)).collect()
    }

    fn predict(&self, task: &Task, share: f64) -> Predictions {
        path(task, &[share])?.swap_remove(0)
    }

    fn predict_each(&self, task: &Task, shares: &[f64]) -> Vec<Predictions> {
        // What stops the whole path stops each of its fits, which then say why.
        path(task, shares).unwrap_or_else(|_| shares.iter().map(|&share| self.predict(task, share)).collect())
    }
}

fn path(task: &Task, shares: &[f64]) -> Result<Vec<Predictions>, MethodError> {
    let (design, solver) = (task.x.as_ref(), Solver::new(&Squared));
    let problem = Problem::new(&design, &task.y)?;
    let largest = solver.l1_max(&problem)?;
    let penalties: Vec<Penalty> = shares.iter().map(|share| Penalty::l1(share * largest)).collect();
    let fits = solver.path(&problem, &penalties)?;
    Ok(fits.into_iter().map(|fit| Ok(heights(&fit?.coefficients, &task.queries))).collect())
}
