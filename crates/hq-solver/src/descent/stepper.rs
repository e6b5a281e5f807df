//! The four steps: which quadratic model each uses, and when it builds a new one.
//!
//! The half-quadratic surrogates touch the loss, so they share its gradient and differ only in curvature. Solving
//! the reweighted problem is the model with the rows' weights as curvature. Solving with shifted targets is the
//! model with the constant c.

use losses::Loss;

use super::objective::{Objective, Point};
use super::working_set;
use crate::model::sweeps::{Sweeps, soft_threshold};
use crate::model::{Model, Precision};
use crate::rows::RowCurvature;
use crate::{Error, Penalty, Step, StopReason};

/// Rows to a parameter beyond which a Gram matrix is cheaper than sweeps.
const MOST_SWEPT_ROWS: usize = 16;
const MOST_SWEPT_STEPS: usize = 60;
/// A step below this share of its proposal shows that the model is wrong.
const CUT_SHORT: f64 = 0.3;

/// Where to go next.
pub(super) struct Proposal {
    pub(super) target: Vec<f64>,
    /// What the objective would lose on the way if the loss were linear.
    pub(super) decrease: f64,
    /// Set if the current point is already close enough to the optimum.
    pub(super) optimal: Option<StopReason>,
    /// Whether the step is worth taking even then, because it makes or unmakes exact zeros.
    pub(super) changes_support: bool,
    /// Whether the decrease is below the round-off in the objective.
    pub(super) lost_in_round_off: bool,
}

/// A step that was taken.
pub(super) struct Taken<'a> {
    pub(super) from: &'a Point,
    pub(super) to: &'a Point,
    /// Its share of the proposal.
    pub(super) length: f64,
    /// The relative change in the scale that followed.
    pub(super) scale_change: f64,
}

pub(super) struct Stepper {
    step: Step,
    convex: bool,
    model: Option<Model>,
    /// Of the next model. It only rises.
    precision: Precision,
    /// See [`RowCurvature::Damped`].
    damping: f64,
    /// A non-convex fit reweights plainly until its scale settles, to end in the minimum that reweighting finds.
    cautious: bool,
    /// The least number of zero parameters in the next working set.
    spare: usize,
    /// The proximal step's η, once known.
    lipschitz: Option<f64>,
    /// Steps taken with this model.
    age: usize,
    /// How far any row's standardised residual can have moved in them.
    drift: f64,
    /// Models built in this run.
    builds: usize,
    /// The last two proposals' decreases, the later last.
    decreases: [f64; 2],
    /// Steps in a row that only changed which parameters are zero.
    tidyings: usize,
    /// Whether coordinate descent is still worth a try.
    may_sweep: bool,
    /// Whether this run follows another.
    is_on_path: bool,
}

impl Stepper {
    pub(super) fn new(step: Step, loss: &dyn Loss, scale_moves: bool) -> Self {
        let convex = loss.shape().convex;
        // Near a corner a few rows carry all the curvature, and a sample would miss them.
        let sampled = step == Step::Accelerated && loss.rounded(1.0).is_none();
        Self {
            step,
            convex,
            model: None,
            precision: if sampled { Precision::Single } else { Precision::Gram },
            damping: 0.5,
            cautious: !convex && scale_moves,
            spare: 0,
            lipschitz: None,
            age: 0,
            drift: 0.0,
            builds: 0,
            decreases: [f64::INFINITY; 2],
            tidyings: 0,
            may_sweep: sampled,
            is_on_path: false,
        }
    }

    /// Starts a run. The model holds the ridge but not the L1 penalty, so it outlives changes to that.
    pub(super) fn begin(&mut self, before: Penalty, now: Penalty) {
        if before.l2 != now.l2 || (before.l1 > 0.0) != (now.l1 > 0.0) {
            self.forget();
        }
        self.is_on_path = before != Penalty::NONE;
        // Along a path, one factor serves many runs.
        self.may_sweep &= !self.is_on_path;
        (self.builds, self.spare, self.tidyings, self.decreases) = (0, 0, 0, [f64::INFINITY; 2]);
    }

    pub(super) fn is_accelerated(&self) -> bool {
        self.step == Step::Accelerated
    }

    /// The model's parameters, once a step in this run has shown that they are enough.
    pub(super) fn proven_parameters(&self) -> Option<&[usize]> {
        self.model.as_ref().filter(|_| self.age > 0 && self.decreases[0].is_finite()).map(Model::parameters)
    }

    pub(super) fn forget(&mut self) {
        (self.model, self.lipschitz) = (None, None);
    }

    /// `None` if the model has no usable minimum. Without a tolerance, no point is called optimal.
    pub(super) fn propose(
        &mut self,
        objective: &Objective<'_>,
        point: &Point,
        tolerance: Option<f64>,
    ) -> Result<Option<Proposal>, Error> {
        if self.age > 0
            && self
                .model
                .as_ref()
                .is_some_and(|model| working_set::is_too_small(objective, point, model.parameters()))
        {
            self.forget();
        }
        let gradient = objective.smooth_gradient(point);
        if let Some(proposal) =
            tolerance.and_then(|tolerance| self.sweep(objective, point, &gradient, tolerance))
        {
            return Ok(Some(proposal));
        }
        let mut proposal = None;
        if self.step != Step::Proximal || tolerance.is_some() {
            proposal = self.minimise_model(objective, point, &gradient, tolerance)?;
        }
        if self.step == Step::Proximal && proposal.as_ref().is_none_or(|proposal| proposal.optimal.is_none())
        {
            // A proximal step is short wherever the columns are nearly dependent, so the model judges optimality.
            let target = self.proximal_target(objective, point, &gradient)?;
            let decrease = linear_decrease(objective, &point.theta, &target, &gradient);
            let lost_in_round_off = proposal.is_some_and(|proposal| proposal.lost_in_round_off);
            proposal =
                Some(Proposal { target, decrease, optimal: None, changes_support: false, lost_in_round_off });
        }
        Ok(proposal)
    }

    /// Coordinate descent, while there is no factor and it promises to be quicker than making one.
    fn sweep(
        &mut self,
        objective: &Objective<'_>,
        point: &Point,
        gradient: &[f64],
        tolerance: f64,
    ) -> Option<Proposal> {
        if !self.may_sweep || self.model.is_some() || !working_set::is_partial(objective) {
            return None;
        }
        let Objective { rows, ref penalties, .. } = *objective;
        let parameters = working_set::choose(objective, point, 0);
        if rows.len() > MOST_SWEPT_ROWS * parameters.len() {
            return None;
        }
        let (theta, typical) = (&point.theta, objective.typical_square(point));
        let weighting = objective.weighting(point, &parameters, self.curvature());
        let target =
            Sweeps { rows, weighting, penalties, theta, gradient, typical: typical.sqrt() }.minimise();
        let (earlier, decrease) = (self.decreases[1], linear_decrease(objective, theta, &target, gradient));
        (self.decreases, self.builds) = ([earlier, decrease], self.builds + 1);

        // Sweeps can be short of the optimum and still crawl, so only the optimality conditions can end them.
        let is_optimal = decrease <= tolerance * tolerance * typical
            && working_set::is_balanced(objective, theta, gradient, tolerance);
        let flips = support_changes(theta, &target);
        let is_settled = 30 * flips <= parameters.len();
        let is_slow = self.builds > MOST_SWEPT_STEPS || is_settled && decrease > 1e-2 * earlier;
        self.may_sweep = is_optimal || !is_slow && decrease > 0.0;
        self.may_sweep.then_some(Proposal {
            target,
            decrease,
            optimal: (is_optimal && flips == 0).then_some(StopReason::Converged),
            changes_support: false,
            lost_in_round_off: false,
        })
    }

    fn minimise_model(
        &mut self,
        objective: &Objective<'_>,
        point: &Point,
        gradient: &[f64],
        tolerance: Option<f64>,
    ) -> Result<Option<Proposal>, Error> {
        let typical = objective.typical_square(point);
        let (target, condition, magnitude) = loop {
            let model = self.model(objective, point)?;
            let target = model.minimise(&point.theta, gradient, &objective.penalties, typical.sqrt());
            let condition = model.condition();
            match (model.precision_needed(condition), target) {
                (Some(precision), _) => (self.precision, self.model) = (precision, None),
                (None, Some(target)) => break (target, condition, model.magnitude(&point.theta)),
                (None, None) => return Ok(None),
            }
        };
        let decrease = linear_decrease(objective, &point.theta, &target, gradient);
        if !decrease.is_finite() {
            return Ok(None);
        }
        // Round-off in the fitted values, and round-off in the gradient as the model amplifies it.
        let fitted_noise = 4.0 * f64::EPSILON * magnitude;
        let floor = fitted_noise.powi(2) + (f64::EPSILON.powi(2) * condition).min(1e-6) * typical;
        let optimal = match tolerance {
            Some(tolerance) if decrease <= tolerance * tolerance * typical => Some(StopReason::Converged),
            Some(_) if decrease <= floor => Some(StopReason::RoundOff),
            _ => None,
        };
        let changes_support =
            objective.penalties.sparse && self.tidyings < 2 && support_changes(&point.theta, &target) > 0;
        self.tidyings = if optimal.is_some() { self.tidyings + 1 } else { 0 };
        self.decreases = [self.decreases[1], decrease];
        let lost_in_round_off = optimal.is_some() || decrease <= floor + fitted_noise * typical.sqrt();
        Ok(Some(Proposal { target, decrease, optimal, changes_support, lost_in_round_off }))
    }

    /// A gradient step of length 1/η, then soft thresholding (L1-ACELM, Eq. 35).
    fn proximal_target(
        &mut self,
        objective: &Objective<'_>,
        point: &Point,
        gradient: &[f64],
    ) -> Result<Vec<f64>, Error> {
        let eta = match self.lipschitz {
            Some(eta) => eta,
            None => self.model(objective, point)?.largest_curvature()?,
        };
        self.lipschitz = Some(eta);
        let mut target = point.theta.clone();
        for j in objective.rows.free_parameters() {
            target[j] = soft_threshold(target[j] - gradient[j] / eta, objective.penalties.l1[j] / eta);
        }
        Ok(target)
    }

    fn model(&mut self, objective: &Objective<'_>, point: &Point) -> Result<&mut Model, Error> {
        let model = match self.model.take() {
            Some(model) => model,
            None => self.build(objective, point)?,
        };
        Ok(self.model.insert(model))
    }

    fn build(&mut self, objective: &Objective<'_>, point: &Point) -> Result<Model, Error> {
        let spare = match self.step {
            Step::Proximal => usize::MAX,
            // Along a path the support keeps growing, and each new model would cost many runs.
            _ if self.is_on_path => self.spare.max(point.theta.iter().filter(|&&value| value != 0.0).count()),
            _ => self.spare,
        };
        let parameters = working_set::choose(objective, point, spare);
        (self.age, self.drift, self.builds) = (0, 0.0, self.builds + 1);
        Model::new(
            objective.rows,
            objective.weighting(point, &parameters, self.curvature()),
            &objective.penalties,
            self.precision,
        )
    }

    fn curvature(&self) -> RowCurvature {
        match self.step {
            Step::Accelerated if !self.cautious => RowCurvature::Damped(self.damping),
            Step::Accelerated | Step::Multiplicative => RowCurvature::Damped(1.0),
            Step::Additive | Step::Proximal => RowCurvature::Bound,
        }
    }

    /// Learns from a step, or drops the model if a new one is due.
    pub(super) fn observe(&mut self, objective: &Objective<'_>, taken: Taken<'_>) {
        self.age += 1;
        match self.step {
            Step::Multiplicative if objective.criterion().loss.shape().quadratic => {}
            Step::Multiplicative => self.forget(),
            // The constant c of a rounded corner follows the scale.
            Step::Additive | Step::Proximal if objective.corner_width() > 0.0 && taken.scale_change > 0.0 => {
                self.forget()
            }
            Step::Additive | Step::Proximal => {}
            Step::Accelerated => self.accelerate(objective, &taken),
        }
    }

    fn accelerate(&mut self, objective: &Objective<'_>, taken: &Taken<'_>) {
        let [earlier, latest] = self.decreases;
        if self.cautious {
            self.cautious = taken.scale_change > 0.01 || latest > 1e-3 * objective.scale.powi(2);
            return self.forget();
        }
        let Some(model) = &mut self.model else { return self.adjust_damping(objective, taken.length) };
        if !self.convex {
            self.drift += largest_difference(&taken.from.fitted, &taken.to.fitted, objective.scale);
        }
        let (age, cost) = (self.age as f64, model.cost(objective.rows));
        // A moving scale misleads BFGS now and then, which does not yet call for a costly new model.
        let is_excused = self.convex && taken.scale_change > 0.0 && self.age > 1 && age < cost;
        let cut_short = taken.length < CUT_SHORT && !is_excused;
        let slow = latest > 0.1 * earlier && age >= cost.max(2.0);
        let is_exact = objective.criterion().loss.shape().quadratic && model.precision >= Precision::Gram;
        if cut_short || slow || objective.corner_width() > 0.0 {
            self.adjust_damping(objective, taken.length);
            if cut_short || self.builds > 2 {
                self.precision = self.precision.max(Precision::Gram);
            }
            self.forget();
        } else if taken.scale_change < 0.1 && !is_exact {
            let difference = |to: &[f64], from: &[f64]| {
                to.iter().zip(from).map(|(to, from)| to - from).collect::<Vec<f64>>()
            };
            let change =
                difference(&objective.smooth_gradient(taken.to), &objective.smooth_gradient(taken.from));
            model.learn(&difference(&taken.to.theta, &taken.from.theta), &change);
        }
    }

    /// Moves towards Newton's method after a whole step, and back towards reweighting after a short one.
    fn adjust_damping(&mut self, objective: &Objective<'_>, length: f64) {
        let least = if self.convex || objective.corner_width() > 0.0 { 1e-8 } else { 0.25 };
        let factor = match length {
            ..CUT_SHORT => 4.0,
            ..1.0 => 1.0,
            _ => 0.2,
        };
        self.damping = (self.damping * factor).clamp(least, 1.0);
    }

    /// Whether the model was unfit to call `point` optimal. If so, the next one will be fitter.
    pub(super) fn doubt_optimum(&mut self, objective: &Objective<'_>, point: &Point) -> bool {
        let Some(model) = &self.model else { return false };
        if working_set::is_too_small(objective, point, model.parameters()) {
            self.spare = 2 * model.parameters().len();
        } else if self.drift < 1.0 {
            // Otherwise a row that has since lost its weight may still be holding the model's steps back.
            return false;
        }
        self.forget();
        true
    }

    /// After a step has failed: whether there is a safer model to try.
    pub(super) fn try_harder(&mut self) -> bool {
        if self.model.is_none() && std::mem::take(&mut self.may_sweep) {
            return true;
        }
        let precision = self.model.as_ref().map_or(self.precision, |model| model.precision);
        let was_safest = self.age == 0 && self.damping == 1.0 && precision >= Precision::Gram;
        if was_safest && precision == Precision::Exact {
            return false;
        }
        self.precision = if was_safest { Precision::Exact } else { precision.max(Precision::Gram) };
        self.damping = 1.0;
        self.forget();
        true
    }

    /// See [`Model::least_norm`].
    pub(super) fn least_norm(
        &self,
        objective: &Objective<'_>,
        point: &Point,
    ) -> Option<(Vec<f64>, Vec<usize>)> {
        self.model.as_ref()?.least_norm(&point.theta, &objective.rows.penalty_scales)
    }
}

/// How many slopes are zero at only one of the two points.
fn support_changes(theta: &[f64], target: &[f64]) -> usize {
    theta.iter().zip(target).skip(1).filter(|&(now, next)| (*now == 0.0) != (*next == 0.0)).count()
}

/// −g·d less the rise in the L1 penalty, summed so that the two cancel within each parameter.
fn linear_decrease(objective: &Objective<'_>, theta: &[f64], target: &[f64], gradient: &[f64]) -> f64 {
    let term = |j: usize| {
        let (step, l1) = (target[j] - theta[j], objective.penalties.l1[j]);
        if theta[j] * target[j] > 0.0 {
            -(gradient[j] + l1.copysign(theta[j])) * step
        } else {
            -gradient[j] * step - l1 * (target[j].abs() - theta[j].abs())
        }
    };
    (0..theta.len()).map(term).sum()
}

fn largest_difference(a: &[f64], b: &[f64], unit: f64) -> f64 {
    // The 8-norm is within a small factor of the maximum, and vectorises as a sum.
    vecmath::sum_of_pairs(a, b, move |a, b| ((a - b) * unit.recip()).powi(8)).powf(0.125)
}
