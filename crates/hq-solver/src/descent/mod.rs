//! The one loop. It owns stopping, the trace and the stop reason; the [`Stepper`] proposes where to go.

mod course;
mod line_search;
mod objective;
mod rounding;
mod scale;
mod shortcuts;
mod stepper;
mod working_set;

use std::mem;

use self::line_search::{Segment, Verdict};
use self::objective::{Objective, Point};
use self::rounding::Rounding;
use self::scale::Scaler;
use self::shortcuts::Shortcuts;
use self::stepper::{Proposal, Stepper, Taken};
use crate::rows::Rows;
use crate::{Coefficients, Error, Penalty, Solution, Solver, StopReason, Stopping};

/// The state that one fit hands to the next along a path.
pub(crate) struct Descent<'a> {
    objective: Objective<'a>,
    point: Point,
    /// Room for the fitted values of a trial.
    spare: Vec<f64>,
    scaler: Scaler<'a>,
    stepper: Stepper,
    shortcuts: Shortcuts,
    stopping: Stopping,
}

/// What came of one iteration.
enum Outcome {
    Moved,
    Settled(StopReason),
    Stuck,
}

impl<'a> Descent<'a> {
    pub(crate) fn new<'s: 'a>(
        rows: &'a Rows<'a>,
        solver: &Solver<'s>,
        start: Option<&Coefficients>,
    ) -> Result<Self, Error> {
        let (mut scaler, level) = Scaler::new(rows, solver)?;
        let mut theta = vec![0.0; rows.ncols() + 1];
        theta[0] = level;
        let mut fitted = vec![level; rows.len()];
        let mut scale = scaler.first_guess();
        if let Some(start) = start {
            theta = rows.parameters(start)?;
            rows.predict(&theta, &mut fitted);
            scale = scaler.renew(rows, &fitted, scale, 0.0);
        }
        let objective = Objective::new(rows, solver.loss, scale);
        let point = objective.point_with_fitted(theta, fitted)?;
        let stepper = Stepper::new(solver.step, solver.loss, scaler.moves());
        Ok(Self {
            objective,
            point,
            spare: vec![0.0; rows.len()],
            scaler,
            stepper,
            shortcuts: Shortcuts::default(),
            stopping: solver.stopping,
        })
    }

    /// The largest derivative of the loss by a penalised parameter.
    pub(crate) fn steepest_column(&self) -> f64 {
        let slopes = self.point.totals.gradient.iter().zip(&self.objective.rows.penalty_scales).skip(1);
        slopes.fold(0.0, |steepest, (slope, scale)| (slope.abs() / scale).max(steepest))
    }

    /// Minimises the objective under `penalty`, from wherever the last run ended.
    pub(crate) fn run(&mut self, penalty: Penalty) -> Result<Solution, Error> {
        self.undo_shortcuts(0.0)?;
        self.scaler.begin_run();
        self.stepper.begin(self.objective.penalty, penalty);
        self.objective.set_penalty(penalty);
        let mut rounding = Rounding::begin(&mut self.objective, &mut self.point, &self.scaler)?;
        let mut trace = vec![self.objective.value(&self.point)];
        let stop = loop {
            if let Some(reason) = out_of_steps(self.stopping, &trace) {
                break reason;
            }
            let reason = match self.iterate()? {
                Outcome::Moved => None,
                Outcome::Settled(_) if self.undo_shortcuts(self.tolerance().unwrap_or_default())? => continue,
                Outcome::Stuck if self.undo_shortcuts(0.0)? => continue,
                Outcome::Settled(_) if self.stepper.doubt_optimum(&self.objective, &self.point) => continue,
                Outcome::Stuck if self.stepper.try_harder() => continue,
                Outcome::Settled(reason) => Some(reason),
                Outcome::Stuck => Some(StopReason::Stalled),
            };
            match (reason, &mut rounding, self.stopping) {
                (None, ..) => {}
                (Some(_), Some(rounding), _) if !rounding.is_sharp(&self.objective) => {
                    rounding.narrow(&mut self.objective, &mut self.point, &mut self.scaler)?;
                    self.stepper.forget();
                }
                (Some(reason), _, Stopping::Converged { .. }) => break reason,
                (Some(_), _, Stopping::Steps { .. }) => {}
            }
            trace.push(self.objective.value(&self.point));
        };
        if let Some(rounding) = rounding {
            rounding.finish(&mut self.objective, &mut self.point)?;
        }
        self.conclude(trace, stop)
    }

    fn tolerance(&self) -> Option<f64> {
        match self.stopping {
            Stopping::Converged { tolerance, .. } => Some(tolerance),
            Stopping::Steps { .. } => None,
        }
    }

    fn undo_shortcuts(&mut self, tolerance: f64) -> Result<bool, Error> {
        self.shortcuts.undo(&mut self.objective, &mut self.point, tolerance)
    }

    fn iterate(&mut self) -> Result<Outcome, Error> {
        let tolerance = self.tolerance();
        // A new model chooses its parameters from among all of them.
        if self.objective.focus.is_some() && self.stepper.proven_parameters().is_none() {
            self.undo_shortcuts(0.0)?;
        }
        let Some(proposal) = self.stepper.propose(&self.objective, &self.point, tolerance)? else {
            return Ok(Outcome::Stuck);
        };
        let settled = match proposal.optimal {
            Some(reason) if !proposal.changes_support => reason,
            _ => match self.advance(proposal)? {
                Outcome::Settled(reason) => reason,
                outcome => return Ok(outcome),
            },
        };
        if self.scaler.is_settled(tolerance.unwrap_or_default()) {
            return Ok(Outcome::Settled(settled));
        }
        self.renew_scale()?;
        Ok(Outcome::Moved)
    }

    /// Moves as far towards the proposal as lowers the objective.
    fn advance(&mut self, proposal: Proposal) -> Result<Outcome, Error> {
        if let Some(parameters) = self.stepper.proven_parameters() {
            self.shortcuts.focus(&mut self.objective, parameters);
        }
        // Under a moving scale the exact gradient has to wait for the new scale, so its pass cannot be fused.
        let fused = !self.scaler.moves() || self.shortcuts.are_allowed();
        let mut trial = self.objective.trial(proposal.target.clone(), mem::take(&mut self.spare), fused);
        let mut length = 1.0;
        let segment = Segment::new(&self.objective, &self.point, &trial, &proposal);
        let mut verdict = segment.judge_end(fused);
        if let Verdict::Shorten(shorter) = verdict {
            let (theta, start) = (segment.parameters_at(shorter), segment.start);
            length = shorter;
            trial = self.objective.trial(theta, trial.fitted, true);
            verdict = if line_search::has_risen(start, self.objective.value(&trial)) {
                Verdict::Reject
            } else {
                Verdict::Accept
            };
        }
        if verdict == Verdict::Reject {
            self.spare = trial.fitted;
            return Ok(if proposal.lost_in_round_off {
                Outcome::Settled(StopReason::RoundOff)
            } else {
                Outcome::Stuck
            });
        }
        let (previous, previous_scale) = (mem::replace(&mut self.point, trial), self.objective.scale);
        self.shortcuts.arrive();
        if self.scaler.moves() {
            self.renew_scale()?;
        }
        let scale_change = (self.objective.scale / previous_scale - 1.0).abs();
        self.stepper
            .observe(&self.objective, Taken { from: &previous, to: &self.point, length, scale_change });
        self.spare = previous.fitted;
        if self.stepper.is_accelerated() {
            self.shortcuts.allow(&self.objective);
        }
        Ok(Outcome::Moved)
    }

    fn renew_scale(&mut self) -> Result<(), Error> {
        let Objective { rows, scale, .. } = self.objective;
        let scale = self.scaler.renew(rows, &self.point.fitted, scale, self.objective.corner_width());
        self.shortcuts.rescale(&mut self.objective, &mut self.point, scale)
    }

    fn conclude(&mut self, trace: Vec<f64>, stop: StopReason) -> Result<Solution, Error> {
        let mut collinear = Vec::new();
        if let Some((theta, columns)) = self.stepper.least_norm(&self.objective, &self.point) {
            // Directions that are free only to round-off can change the fit, and are then left alone.
            let shortest = self.objective.trial(theta, vec![0.0; self.objective.rows.len()], true);
            let slack = 1e-9 * self.point.totals.score_square + self.scaler.floor().powi(2);
            if self.objective.value(&shortest) <= self.objective.value(&self.point) * (1.0 + 1e-12) + slack {
                self.point = shortest;
            }
            collinear = columns;
        }
        let rows = self.objective.rows;
        let solution = Solution {
            coefficients: rows.coefficients(&self.point.theta),
            scale: self.scaler.reported(rows, &self.point.fitted, self.objective.scale),
            objective: self.objective.value(&self.point),
            mean_loss: self.point.totals.loss,
            trace,
            stop,
            collinear,
        };
        match stop {
            StopReason::IterationLimit | StopReason::Stalled => Err(Error::NotConverged(Box::new(solution))),
            _ => Ok(solution),
        }
    }
}

fn out_of_steps(stopping: Stopping, trace: &[f64]) -> Option<StopReason> {
    match (stopping, trace) {
        (Stopping::Converged { max_iterations, .. }, _) => {
            (trace.len() > max_iterations).then_some(StopReason::IterationLimit)
        }
        (Stopping::Steps { min_change, .. }, [.., before, now]) if (before - now).abs() < min_change => {
            Some(StopReason::SmallChange)
        }
        (Stopping::Steps { count, .. }, _) => (trace.len() > count).then_some(StopReason::StepCount),
    }
}
