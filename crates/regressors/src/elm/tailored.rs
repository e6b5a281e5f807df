//! A readout under the user's own loss or penalties, by the solver.
//!
//! The default fit on the same layer is its pilot. It gives the start, and a scale that, being held out, does not
//! shrink as the nodes come to fit the noise.

use std::sync::Arc;

use faer::{ColRef, Mat};
use hq_solver::{Coefficients, Design, Penalty, Problem, Scale, Solution, Solver, Start, Stopping};
use losses::{Loss, Squared};
use stats::Split;

use super::committee::Member;
use super::record::Readout;
use super::rows::Rows;
use super::trust::Trust;
use crate::data::Targets;
use crate::{
    Error, FoldPredictions, Linear, LinearModel, ScaleRule, Search, Strength, Training, Tuning, TuningCurve,
};

/// Lasso penalties tried, from the one that removes every node down to one that lets noise in.
const LASSOS: i32 = 50;
/// The folds of a search that the user has not asked for.
const FOLDS: usize = 4;
/// Fits in folds are only compared, so they stop early and round a loss's corners over this many scales.
const FOLD_TOLERANCE: f64 = 1e-2;
const FOLD_ROUNDING: f64 = 0.2;

#[derive(Clone, Copy)]
pub(super) struct Tailor<'a> {
    pub(super) settings: &'a Linear,
    pub(super) design: &'a dyn Design,
    pub(super) rows: &'a Rows,
    pub(super) trust: &'a Trust,
    pub(super) pilot: &'a Member,
}

pub(super) struct Tuned {
    penalty: Penalty,
    curves: Vec<TuningCurve>,
    /// By how much each row's held-out residual exceeds its own.
    excess: Vec<f64>,
    start: Option<Coefficients>,
}

impl Tuned {
    /// For more rows than were searched. They need less of a penalty, and each has little pull on its own fit.
    pub(super) fn extend_to(&mut self, settings: &Linear, rows: usize) {
        let share = self.excess.len() as f64 / rows as f64;
        if !matches!(settings.l2, Strength::Fixed(_)) {
            self.penalty.l2 *= share;
        }
        if !matches!(settings.l1, Strength::Fixed(_)) {
            self.penalty.l1 *= share.sqrt();
        }
        self.excess = vec![0.0; rows];
    }
}

/// A convex problem that stands for the user's in the folds.
struct StandIn {
    loss: Arc<dyn Loss>,
    precisions: Vec<f64>,
}

impl Tailor<'_> {
    pub(super) fn tune(&self) -> Result<Tuned, Error> {
        let (settings, units, stand_in) = (self.settings, self.rows.units, self.stand_in());
        let mut penalty =
            Penalty { l1: settings.l1.given() / units.l1(), l2: settings.l2.given() / units.precision };
        let (problem, solver) =
            (self.problem(&self.rows.counts, &stand_in.precisions)?, self.fold_solver(&stand_in));
        if self.rows.len() == 1 {
            return Ok(Tuned { penalty, curves: Vec::new(), excess: vec![0.0], start: None });
        }

        let is_asked = [settings.l1, settings.l2].contains(&Strength::CrossValidated);
        let tuning = if is_asked { settings.tuning } else { Tuning { folds: FOLDS, ..settings.tuning } };
        let (mut curves, mut held_out) = (Vec::new(), None);
        let mut choose = |name: &'static str, values: Vec<f64>, penalty_of: &dyn Fn(f64) -> Penalty| {
            let penalties: Vec<Penalty> = values.iter().copied().map(penalty_of).collect();
            let search = self.compare(&stand_in, tuning, &penalties)?;
            curves.push(search.curve(name, values));
            held_out = Some(search.held_out);
            Ok::<Penalty, Error>(penalties[search.chosen])
        };
        if settings.l2 == Strength::CrossValidated
            || settings.l2 == Strength::Automatic && settings.l1.is_zero()
        {
            penalty = choose("l2", self.ridges(), &|l2| Penalty { l2, ..penalty })?;
        }
        if settings.l1 == Strength::CrossValidated {
            penalty = choose("l1", self.lassos(solver.l1_max(&problem)?), &|l1| Penalty { l1, ..penalty })?;
        }
        let held_out = match held_out {
            Some(held_out) => held_out,
            None => self.compare(&stand_in, tuning, &[penalty])?.held_out,
        };

        let start = solver.solve(&problem, penalty).or_else(hq_solver::Error::last_iterate)?.coefficients;
        let (own, mut excess) = (problem.residuals(&start)?, vec![0.0; self.rows.len()]);
        for (row, prediction) in held_out {
            excess[row] = self.rows.y[row] - prediction - own[row];
        }
        Ok(Tuned { penalty, curves, excess, start: Some(start) })
    }

    /// Every other one of the pilot's penalties, down to a little below its choice.
    fn ridges(&self) -> Vec<f64> {
        let weakest = (self.pilot.chosen + 4).min(self.pilot.penalties.len() - 1);
        self.pilot.penalties[weakest % 2..=weakest].iter().copied().step_by(2).collect()
    }

    /// A node's product with pure noise is about scale/√rows. The last penalty lies well below that.
    fn lassos(&self, most: f64) -> Vec<f64> {
        let least = 0.01 * self.trust.scale / (self.rows.len() as f64).sqrt();
        let ratio = (least / most).min(0.01);
        (0..LASSOS).map(|k| most * ratio.powf(f64::from(k) / f64::from(LASSOS - 1))).collect()
    }

    pub(super) fn fit(&self, tuned: Tuned, flattery: f64) -> Result<Readout, Error> {
        let (settings, stand_in) = (self.settings, self.stand_in());
        let (loss, precisions): (&dyn Loss, _) = match &settings.loss {
            Some(loss) => (loss, &self.rows.precisions),
            None => (&Squared, &stand_in.precisions),
        };
        let scale = if settings.scale == ScaleRule::Mad { Scale::Mad } else { Scale::Fixed(self.scale()) };
        let solver = Solver {
            loss,
            scale,
            step: settings.step,
            stopping: settings.stopping,
            start: tuned.start.as_ref().map_or(Start::Automatic, Start::Given),
        };
        let problem = self.problem(&self.rows.counts, precisions)?;
        let solution = solver.solve(&problem, tuned.penalty)?;
        let mut model = LinearModel::from(solution.coefficients.clone());
        let mut held_out = problem.residuals(&solution.coefficients)?;
        vecmath::zip_in_place(&mut held_out, &tuned.excess, |own, excess| (own + excess) * flattery);

        // A fit that follows its own rows leaves too few of them beyond a quantile, and too many fresh ones.
        if settings.intercept && !loss.shape().symmetric && loss.shape().convex {
            let nothing = Mat::<f64>::zeros(held_out.len(), 0);
            let level = Targets { y: &held_out, ..self.rows.targets() }.problem(&nothing)?;
            let shift =
                Solver { scale, ..Solver::new(loss) }.solve(&level, Penalty::NONE)?.coefficients.intercept;
            model.intercept += shift;
            vecmath::map_in_place(&mut held_out, |residual| residual - shift);
        }
        let loss = settings.loss.as_ref().unwrap_or(&self.trust.loss).clone();
        let mut training = Training::new(loss, tuned.penalty, solution);
        training.tuning = tuned.curves;
        training.estimator.penalty_scales = Some(self.pilot.scales.clone());
        Ok(Readout { model, held_out, training, power: 2 })
    }

    /// A non-convex loss, like the learned one, becomes least squares under the pilot's trust.
    fn stand_in(&self) -> StandIn {
        let mut precisions = self.rows.precisions.clone();
        if let Some(loss) = self.settings.loss.as_ref().filter(|loss| loss.shape().convex) {
            return StandIn {
                loss: loss.rounded(FOLD_ROUNDING).unwrap_or_else(|| Arc::new(loss.clone())),
                precisions,
            };
        }
        // A row keeps a trace of its precision, since one of none would leave the mean that a penalty is set against.
        vecmath::zip_in_place(&mut precisions, &self.trust.weights, |own, trust| own * trust.max(1e-40));
        StandIn { loss: Arc::new(Squared), precisions }
    }

    fn scale(&self) -> f64 {
        if let ScaleRule::Fixed(scale) = self.settings.scale {
            scale / self.rows.units.scale()
        } else {
            self.trust.scale
        }
    }

    fn problem<'p>(&'p self, weights: &'p [f64], precisions: &'p [f64]) -> Result<Problem<'p>, Error> {
        let targets = Targets { y: &self.rows.y, weights: Some(weights), precisions: Some(precisions) };
        Ok(targets
            .problem(self.design)?
            .intercept(self.settings.intercept)
            .column_scales(&self.pilot.scales)?)
    }

    fn fold_solver<'s>(&self, stand_in: &'s StandIn) -> Solver<'s> {
        let stopping = Stopping::Converged { tolerance: FOLD_TOLERANCE, max_iterations: 200 };
        Solver { scale: Scale::Fixed(self.scale()), stopping, ..Solver::new(&*stand_in.loss) }
    }

    /// Candidates are scored as the default fit's are. That would favour the median, so an asymmetric loss
    /// scores its own.
    fn compare(&self, stand_in: &StandIn, tuning: Tuning, penalties: &[Penalty]) -> Result<Search, Error> {
        let (loss, scale) = (&stand_in.loss, self.scale());
        let cost = |row: usize, residual: f64| match loss.shape().symmetric {
            true => self.trust.cost(row, residual),
            false => scale * loss.rho(residual / scale),
        };
        tuning.search_costs(&self.rows.targets(), Some(&cost), |split| self.fold(stand_in, penalties, split))
    }

    fn fold(
        &self,
        stand_in: &StandIn,
        penalties: &[Penalty],
        split: &Split,
    ) -> Result<FoldPredictions, Error> {
        let (counts, mut weights) = (&self.rows.counts, vec![0.0; self.rows.len()]);
        split.train.iter().for_each(|&row| weights[row] = counts[row]);
        split.test.iter().for_each(|&row| weights[row] = counts[row] - self.rows.held_out[row]);
        let path =
            self.fold_solver(stand_in).path(&self.problem(&weights, &stand_in.precisions)?, penalties)?;
        let test = self.rows.targets().gather(self.design, &split.test).x;
        let predict = |result: Result<Solution, hq_solver::Error>| {
            let Coefficients { intercept, slopes } =
                result.or_else(hq_solver::Error::last_iterate).ok()?.coefficients;
            Some((&test * ColRef::from_slice(&slopes)).iter().map(|product| intercept + product).collect())
        };
        Ok(path.into_iter().map(predict).collect())
    }
}
