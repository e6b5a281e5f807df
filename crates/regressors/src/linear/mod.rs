//! Linear fits, on a user's columns or on a hidden layer's.
//!
//! A fit has three stages. The [`Plan`] settles the loss, the scale and the start, from a robust `pilot` and by
//! the `auto` rule where they are not given. Then `penalty` cross-validates what is left open, and the solver runs.

mod auto;
mod model;
mod penalty;
mod pilot;
mod plan;
mod settings;
mod task;

use hq_solver::{Coefficients, Design, Penalty, Scale, Solution, Solver, Start};
use losses::{Loss, MScale};

pub use self::model::LinearModel;
use self::plan::Plan;
pub use self::settings::{Linear, ScaleRule, StartRule, Strength};
use self::task::Task;
use crate::columns::median;
use crate::data::Targets;
use crate::inference::Estimator;
use crate::{Data, Error, Fit, Note, Regressor, Training};

impl Regressor for Linear {
    type Model = LinearModel;

    fn fit(&self, data: &Data<'_>) -> Result<Fit<LinearModel>, Error> {
        self.fit_design(&data.x, &data.rows)
    }
}

impl Linear {
    pub(crate) fn fit_design(
        &self,
        design: &dyn Design,
        targets: &Targets<'_>,
    ) -> Result<Fit<LinearModel>, Error> {
        if self.needs_ridge(design.ncols(), targets) {
            let mut fit =
                Self { l2: Strength::CrossValidated, ..self.clone() }.fit_design(design, targets)?;
            fit.training.notes.insert(0, Note::PenalisedBecauseWide);
            return Ok(fit);
        }
        let mut task = Task::new(self, design, *targets);
        let plan = Plan::new(&mut task, None)?;
        let tuned = penalty::choose(&task, &plan)?;
        let (mut solution, penalty_scales) = solve(&task, &plan, tuned.penalty)?;
        check_some_row_counts(&task, &plan, &solution)?;
        if self.scale == ScaleRule::Automatic && plan.loss.shape().quadratic {
            solution.scale = residual_deviation(&task, &plan, &solution).max(f64::MIN_POSITIVE.sqrt());
        }
        if !matches!(self.scale, ScaleRule::Fixed(_)) {
            solution.scale = solution.scale.max(round_off(&task, &solution));
        }

        let model = solution.coefficients.clone().into();
        let mut training = Training::new(plan.loss.clone(), tuned.penalty, solution);
        training.estimator = Estimator { intercept: self.intercept, penalty_scales, kind: plan.kind(self) };
        training.notes.extend(plan.notes);
        let uses_mad = plan.scale == Scale::Mad && !plan.loss.shape().quadratic;
        if uses_mad && tuned.penalty == Penalty::NONE && 2 * task.parameters() > targets.count() {
            training.notes.push(Note::FewRowsForMad);
        }
        training.tuning = tuned.curves;
        training.held_out_residuals = tuned.held_out_residuals.filter(|_| pilot::has_few_rows(&task));
        Ok(Fit { model, training })
    }

    fn needs_ridge(&self, columns: usize, targets: &Targets<'_>) -> bool {
        self.l2 == Strength::Automatic && self.l1.is_zero() && (3..=columns).contains(&targets.count())
    }
}

/// Also returns the scales of the columns, if they came into it.
fn solve(task: &Task<'_>, plan: &Plan, penalty: Penalty) -> Result<(Solution, Option<Vec<f64>>), Error> {
    let mut solver = plan.solver(task.settings);
    let unscaled;
    if penalty == Penalty::NONE {
        unscaled = solver.solve(&task.problem()?, penalty)?;
        if unscaled.collinear.is_empty() {
            return Ok((unscaled, None));
        }
        // Which solution has the least norm depends on the columns' scales.
        solver = Solver { start: Start::Given(&unscaled.coefficients), ..solver };
    }
    let solution = solver.solve(&task.penalised_problem()?, penalty)?;
    Ok((solution, task.penalty_scales()?.map(<[f64]>::to_vec)))
}

/// A bounded loss is flat where every residual is beyond its reach, and the solver then ends where it began.
fn check_some_row_counts(task: &Task<'_>, plan: &Plan, solution: &Solution) -> Result<(), Error> {
    if let (ScaleRule::Fixed(_), Scale::Fixed(scale), Some(bound)) =
        (task.settings.scale, plan.scale, plan.loss.shape().bound)
    {
        let saturated =
            MScale { loss: &plan.loss, level: bound * (1.0 - 1e-12), weights: task.targets.weights };
        if !saturated.is_below(&task.residuals(&solution.coefficients)?, scale) {
            return Err(Error::AllRowsRejected { scale });
        }
    }
    Ok(())
}

/// The model predicts from uncentred columns, with this much noise. A smaller scale would reject every row.
fn round_off(task: &Task<'_>, solution: &Solution) -> f64 {
    let Coefficients { intercept, slopes } = &solution.coefficients;
    let centres = task.centres.as_deref().unwrap_or_default();
    let terms =
        intercept.abs() + vecmath::sum_of_pairs(slopes, centres, |slope, centre| (slope * centre).abs());
    let root_precision = task.targets.precisions.map_or(1.0, |all| median(all, task.targets.weights).sqrt());
    4.0 * f64::EPSILON * terms * root_precision
}

/// √(Σr²/(n − k)), the scale that goes with least squares.
fn residual_deviation(task: &Task<'_>, plan: &Plan, solution: &Solution) -> f64 {
    let mean_square = 2.0 * solution.mean_loss / plan.loss.shape().curvature;
    let zeros = solution.coefficients.slopes.iter().filter(|&&slope| slope == 0.0).count();
    let freedom = 1.0 - (task.parameters() - zeros) as f64 / task.targets.observations();
    (mean_square / if freedom > 0.0 { freedom } else { 1.0 }).sqrt()
}
