//! Choosing the penalties that the settings leave to cross-validation.

use hq_solver::{Coefficients, Penalty, Problem, Products, Solution, Solver, Start};
use losses::Loss;
use stats::Split;

use super::plan::Plan;
use super::task::Task;
use super::{ScaleRule, Strength};
use crate::data::Targets;
use crate::tuning::in_folds;
use crate::{Error, FoldPredictions, Search, TuningCurve};

const CANDIDATES: usize = 100;
/// In folds, a loss's corners are rounded over this many scales, since an exact finish costs ten fits.
const FOLD_ROUNDING: f64 = 0.1;

pub(super) struct Tuned {
    pub(super) penalty: Penalty,
    pub(super) curves: Vec<TuningCurve>,
    /// Only if every row was held out once.
    pub(super) held_out_residuals: Option<Vec<f64>>,
}

/// If both are open, the lasso is chosen first, and then the ridge that suits it.
pub(super) fn choose(task: &Task<'_>, plan: &Plan) -> Result<Tuned, Error> {
    let settings = task.settings;
    let penalty = Penalty { l1: settings.l1.given(), l2: settings.l2.given() };
    let mut tuned = Tuned { penalty, curves: Vec::new(), held_out_residuals: None };
    if settings.l1 == Strength::CrossValidated {
        let trusted = Trusted::new(task, plan)?;
        let largest = trusted.solver(task, plan).l1_max(&trusted.problem(task)?)? * trusted.share;
        tuned.search(task, plan, "l1", falling(largest, 1e-3 * largest), |l1| Penalty { l1, ..penalty })?;
    }
    if settings.l2 == Strength::CrossValidated {
        let l1 = tuned.penalty.l1;
        tuned.search(task, plan, "l2", ridges(task)?, |l2| Penalty { l1, l2 })?;
    }
    Ok(tuned)
}

impl Tuned {
    fn search(
        &mut self,
        task: &Task<'_>,
        plan: &Plan,
        name: &'static str,
        values: Vec<f64>,
        penalty_of: impl Fn(f64) -> Penalty,
    ) -> Result<(), Error> {
        let penalties: Vec<Penalty> = values.iter().copied().map(penalty_of).collect();
        let products = plan.solver(task.settings).products(&task.problem()?, penalties.len())?;
        let fit = |split: &Split| fold(task, plan, products.as_ref(), &penalties, split);
        let search = task.settings.tuning.search_targets(&task.targets, fit)?;
        self.penalty = penalties[search.chosen];
        self.curves.push(search.curve(name, values));
        self.held_out_residuals = held_out_residuals(&task.targets, &search);
        Ok(())
    }
}

/// Plans and fits on the training rows alone, by giving the others no weight.
fn fold(
    whole: &Task<'_>,
    plan: &Plan,
    products: Option<&Products>,
    penalties: &[Penalty],
    split: &Split,
) -> Result<FoldPredictions, Error> {
    let mut weights = vec![0.0; whole.targets.y.len()];
    split.train.iter().for_each(|&row| weights[row] = whole.targets.weight(row));
    let mut task =
        Task::new(whole.settings, whole.design, Targets { weights: Some(&weights), ..whole.targets });
    let plan = Plan::new(&mut task, Some(plan))?;
    let trusted = Trusted::new(&task, &plan)?;
    let per_row = |&Penalty { l1, l2 }: &Penalty| Penalty { l1: l1 / trusted.share, l2: l2 / trusted.share };
    let penalties: Vec<Penalty> = penalties.iter().map(per_row).collect();
    let (solver, rounded) = (trusted.solver(&task, &plan), plan.loss.rounded(FOLD_ROUNDING));
    let loss = rounded
        .as_deref()
        .filter(|_| !matches!(task.settings.scale, ScaleRule::Fixed(_)))
        .unwrap_or(solver.loss);
    let products = products.map(|all| of_training_rows(whole, all, &weights)).transpose()?.flatten();
    let path = Solver { loss, stopping: in_folds(solver.stopping), ..solver }
        .path(&trusted.problem(&task)?.with_products(products.as_ref()), &penalties)?;

    let fits: Vec<Option<Coefficients>> =
        path.into_iter().map(|result| result.ok().map(|solution: Solution| solution.coefficients)).collect();
    let slope = |j: usize, fit: usize| fits[fit].as_ref().map_or(0.0, |fit| fit.slopes[j]);
    let x = whole.targets.gather(whole.design, &split.test).x;
    let products = &x * faer::Mat::from_fn(x.ncols(), fits.len(), slope);
    let predict = |(place, fit): (usize, &Option<Coefficients>)| {
        let intercept = fit.as_ref()?.intercept;
        Some(products.col_as_slice(place).iter().map(|product| intercept + product).collect())
    };
    Ok(fits.iter().enumerate().map(predict).collect())
}

/// The products of the rows that have `weights`, if the others are few enough to be worth subtracting.
fn of_training_rows(whole: &Task<'_>, all: &Products, weights: &[f64]) -> Result<Option<Products>, Error> {
    let mut others = whole.targets.counted();
    others.retain(|&row| weights[row] == 0.0);
    if 3 * others.len() > whole.targets.count() {
        return Ok(None);
    }
    let others = whole.targets.gather(whole.design, &others);
    Ok(all.without(&others.as_data().rows.problem(&others.x)?)?)
}

/// The rows that a non-convex plan's start does not reject.
///
/// A path begins at zero slopes, where rows with wrong inputs fit well and would keep their hold all along it.
struct Trusted {
    weights: Option<Vec<f64>>,
    /// Their share of the total weight, by which the mean loss and so a penalty's worth changes.
    share: f64,
}

impl Trusted {
    fn new(task: &Task<'_>, plan: &Plan) -> Result<Self, Error> {
        let (Some(start), Some(pilot), false) = (&plan.start, &plan.pilot, plan.loss.shape().convex) else {
            return Ok(Self { weights: None, share: 1.0 });
        };
        let scale = plan.scale.least().unwrap_or(pilot.scale);
        let mut weights = task.residuals(start)?;
        for (row, value) in weights.iter_mut().enumerate() {
            *value = if value.abs() <= 5.0 * scale { task.targets.weight(row) } else { 0.0 };
        }
        let share = vecmath::sum(&weights) / task.targets.total_weight();
        Ok(if share > 0.0 {
            Self { weights: Some(weights), share }
        } else {
            Self { weights: None, share: 1.0 }
        })
    }

    fn problem<'a>(&'a self, task: &'a Task<'_>) -> Result<Problem<'a>, Error> {
        let problem = task.penalised_problem()?;
        Ok(self.weights.as_ref().map_or(Ok(problem), |weights| problem.weights(weights))?)
    }

    fn solver<'a>(&self, task: &Task<'_>, plan: &'a Plan) -> Solver<'a> {
        Solver { start: Start::Zero, ..plan.solver(task.settings) }
    }
}

/// From a ridge that flattens every slope to one that touches only nearly dependent columns.
fn ridges(task: &Task<'_>) -> Result<Vec<f64>, Error> {
    let (mut least, mut most) = (1.0, 1.0);
    if !task.settings.standardize {
        let variances = task.columns()?.scales.iter().map(|scale| scale * scale);
        (least, most) = (variances.clone().reduce(f64::min).unwrap_or(1.0), variances.fold(0.0, f64::max));
    }
    let precision = task.targets.precisions.map_or(1.0, |all| vecmath::sum(all) / all.len() as f64);
    let width = (task.design.ncols() as f64 / task.targets.observations()).max(1.0);
    Ok(falling(100.0 * width * most.max(least) * precision, 1e-8 * width * least * precision))
}

/// Values from `first` down to `last`, each the same multiple of the one before.
fn falling(first: f64, last: f64) -> Vec<f64> {
    if first == 0.0 {
        return vec![0.0];
    }
    (0..CANDIDATES).map(|i| first * (last / first).powf(i as f64 / (CANDIDATES - 1) as f64)).collect()
}

fn held_out_residuals(targets: &Targets<'_>, search: &Search) -> Option<Vec<f64>> {
    let mut residuals = vec![0.0; targets.y.len()];
    search.held_out.iter().for_each(|&(row, prediction)| residuals[row] = targets.y[row] - prediction);
    (search.held_out.len() == targets.count()).then_some(residuals)
}
