//! The output weights of one target: a single fit, or a path of them along γ.

use hq_solver::{Coefficients, Penalty, Problem, Scale, Solution, Solver, Start, Stopping};
use losses::{Huber, Squared};

use super::{Method, PaperElm, PaperStart, Parameters, Range};
use crate::columns::median;
use crate::data::Targets;
use crate::elm::{Affine, Hidden};
use crate::{Error, Fit, LinearModel, Training};

/// Up to half of the targets may be wild.
const WILD_TARGETS: f64 = 0.5;
/// A start need only lie in the right valley.
const ROUGHLY: Stopping = Stopping::Converged { tolerance: 1e-2, max_iterations: 200 };
/// Residuals below this share of the target's range mean an exact fit.
const LEAST_SCALE: f64 = 1e-9;

/// A machine's hidden features, and a target scaled as the machine asks.
pub(super) struct Readout<'a> {
    machine: &'a PaperElm,
    hidden: &'a Hidden<'a>,
    targets: Targets<'a>,
    map: Affine,
    scaled: Vec<f64>,
    /// If some targets are wild: all of them, with those moved to the nearer end of the range.
    tamed: Option<Vec<f64>>,
    /// The sum of the rows' weights.
    pub(super) rows: f64,
}

impl<'a> Readout<'a> {
    pub(super) fn new(machine: &'a PaperElm, hidden: &'a Hidden<'a>, targets: Targets<'a>) -> Self {
        let counted = targets.counted();
        let map = machine.target.map_of(counted.iter().map(|&row| targets.y[row]).collect(), WILD_TARGETS);
        let scaled: Vec<f64> = targets.y.iter().map(|&y| map.apply(y)).collect();
        let is_wild = |&row: &usize| machine.target == Range::Robust && !(0.0..=1.0).contains(&scaled[row]);
        let tamed = counted.iter().any(is_wild).then(|| scaled.iter().map(|y| y.clamp(0.0, 1.0)).collect());
        let rows = counted.iter().map(|&row| targets.weight(row)).sum();
        Self { machine, hidden, targets, map, scaled, tamed, rows }
    }

    /// The fit at one point, with the paper's J as its objective.
    pub(super) fn fit(&self, at: Parameters) -> Result<Fit<LinearModel>, Error> {
        let method = self.machine.method;
        let solution = self.solve(&[at], self.machine.stopping)?.swap_remove(0)?;
        let (model, scale) =
            (self.model(&solution), self.residual_scale(&self.scaled, &solution.coefficients)?);
        let mut training = Training::new(method.loss(at, scale)?, method.penalty(at, self.rows), solution);
        let factor = method.factor(at, self.rows);
        training.scale = scale * self.map.unit;
        training.objective *= factor;
        vecmath::map_in_place(&mut training.trace, |value| value * factor);
        training.parameters = method.parameters(at);
        // Dependent nodes are the rule, and nothing that a user can act on.
        training.notes.clear();
        Ok(Fit { model, training })
    }

    /// The fits at points that differ only in γ, or `None` where one fails. The first starts as a single fit
    /// does, and each other from the one before, whose factorisation it reuses.
    pub(super) fn path(
        &self,
        points: &[Parameters],
        stopping: Stopping,
    ) -> Result<Vec<Option<LinearModel>>, Error> {
        Ok(self.solve(points, stopping)?.iter().map(|fit| Some(self.model(fit.as_ref().ok()?))).collect())
    }

    /// The scale of the noise in the scaled target, from a lightly penalised Huber fit.
    pub(super) fn noise(&self) -> Result<f64, Error> {
        let huber = Huber::default();
        let pilot = Solver { stopping: ROUGHLY, ..Solver::new(&huber) };
        let (y, penalty) = (self.tamed.as_ref().unwrap_or(&self.scaled), 1e-6 / self.scaled.len() as f64);
        self.residual_scale(y, &self.last_iterate(pilot, y, Penalty::l2(penalty))?.coefficients)
    }

    fn solve(
        &self,
        points: &[Parameters],
        stopping: Stopping,
    ) -> Result<Vec<Result<Solution, hq_solver::Error>>, Error> {
        let (method, first) = (self.machine.method, points[0]);
        let scale = if method.is_robust() { first.sigma } else { 1.0 };
        let loss = method.loss(first, scale)?;
        let solver = Solver {
            loss: &loss,
            scale: Scale::Fixed(scale),
            step: self.machine.step,
            stopping: match stopping {
                Stopping::Steps { count, min_change } => {
                    Stopping::Steps { count, min_change: min_change / method.factor(first, self.rows) }
                }
                converged => converged,
            },
            start: Start::Zero,
        };
        let start = method.is_robust().then(|| self.start(solver, first)).transpose()?;
        let solver = Solver { start: start.as_ref().map_or(Start::Zero, Start::Given), ..solver };
        let penalties: Vec<Penalty> = points.iter().map(|&at| method.penalty(at, self.rows)).collect();
        Ok(solver.path(&self.problem(&self.scaled)?, &penalties)?)
    }

    /// Where `solver`, whose loss is bounded, begins.
    fn start(&self, solver: Solver<'_>, at: Parameters) -> Result<Coefficients, Error> {
        if self.machine.start == PaperStart::Ridge {
            let ridge = Method::Relm.penalty(at, self.rows);
            return Ok(self.last_iterate(Solver::new(&Squared), &self.scaled, ridge)?.coefficients);
        }
        let (huber, penalty) = (Huber::new(1.0)?, self.machine.method.penalty(at, self.rows));
        let convex = Solver { scale: solver.scale, stopping: ROUGHLY, ..Solver::new(&huber) };
        let judged = |y: &[f64]| {
            let start = self.last_iterate(convex, y, penalty)?.coefficients;
            let stay = Solver { start: Start::Given(&start), stopping: Stopping::steps(0), ..solver };
            self.last_iterate(stay, &self.scaled, penalty)
        };
        // Huber's fit follows a wild target that has leverage. With tamed targets it misses a far cluster that
        // the inputs explain. The objective tells which case this is.
        let starts = self.tamed.iter().chain([&self.scaled]).map(|y| judged(y));
        let objective =
            |start: &Result<Solution, Error>| start.as_ref().map_or(f64::INFINITY, |start| start.objective);
        let best = starts.min_by(|a, b| objective(a).total_cmp(&objective(b)));
        Ok(best.ok_or(Error::NoCandidate)??.coefficients)
    }

    fn last_iterate(&self, solver: Solver<'_>, y: &[f64], penalty: Penalty) -> Result<Solution, Error> {
        Ok(solver.solve(&self.problem(y)?, penalty).or_else(hq_solver::Error::last_iterate)?)
    }

    fn problem<'p>(&'p self, y: &'p [f64]) -> Result<Problem<'p>, Error> {
        Ok(Targets { y, ..self.targets }.problem(self.hidden)?.intercept(false))
    }

    /// The same function in the target's own units.
    fn model(&self, solution: &Solution) -> LinearModel {
        let coefficients = solution.coefficients.slopes.iter().map(|slope| slope * self.map.unit).collect();
        LinearModel { intercept: self.map.origin, coefficients }
    }

    fn residual_scale(&self, y: &[f64], coefficients: &Coefficients) -> Result<f64, Error> {
        let residuals = self.problem(y)?.residuals(coefficients)?;
        let (sizes, weights): (Vec<f64>, Vec<f64>) = (self.targets.counted().into_iter())
            .map(|row| (residuals[row].abs() * self.targets.root_precision(row), self.targets.weight(row)))
            .unzip();
        Ok((median(&sizes, self.targets.weights.and(Some(&weights))) / vecmath::NORMAL_MAD).max(LEAST_SCALE))
    }
}
