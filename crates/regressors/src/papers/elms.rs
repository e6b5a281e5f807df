//! The four extreme learning machines of the L1-ACELM paper.

use elm_features::{Activation, Layer};
use hq_solver::{Problem, Scale, Solution, Solver, Start, Step, Stopping};

use super::Method;
use crate::data::Targets;
use crate::elm::{Affine, Hidden, InputScaling, fit_each_output};
use crate::error::require;
use crate::{Data, ElmModel, Error, Fit, LinearModel, Regressor, Training};

/// One of the paper's machines: a uniform layer and no intercept. The objective and its trace are the paper's J.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PaperElm {
    /// What is minimised.
    pub method: Method,
    /// The number of hidden nodes.
    pub nodes: usize,
    /// The nodes' function.
    pub activation: Activation,
    /// Draws the layer.
    pub seed: u64,
    /// Where each input is scaled to.
    pub inputs: Range,
    /// Where the target is scaled to. σ is in these units.
    pub target: Range,
    /// How the solver moves. [`Step::Proximal`] is Algorithm 1.
    pub step: Step,
    /// When the solver stops. A least change is one in J.
    pub stopping: Stopping,
}

/// The interval that the training values of a column are mapped to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Range {
    /// [0, 1].
    Unit,
    /// [−1, 1].
    Symmetric,
    /// Wherever they are.
    Raw,
}

/// The plain machine, with the paper's 30 sigmoid nodes, and inputs and target in [0, 1].
pub fn elm() -> PaperElm {
    PaperElm {
        method: Method::Elm,
        nodes: 30,
        activation: Activation::Sigmoid,
        seed: 0,
        inputs: Range::Unit,
        target: Range::Unit,
        step: Step::default(),
        stopping: Stopping::default(),
    }
}

/// The regularised machine. With more nodes than rows it solves the smaller system, as Eq. 7 does.
pub fn relm(gamma: f64) -> PaperElm {
    PaperElm { method: Method::Relm { gamma }, ..elm() }
}

/// The machine with the C-loss.
pub fn celm(gamma: f64, sigma: f64) -> PaperElm {
    PaperElm { method: Method::Celm { gamma, sigma }, ..elm() }
}

/// The machine with the asymmetric C-loss and the L1 penalty.
pub fn l1_acelm(gamma: f64, sigma: f64, tau: f64) -> PaperElm {
    PaperElm { method: Method::L1Acelm { gamma, sigma, tau }, ..elm() }
}

impl PaperElm {
    /// Fits the data's target and each of `more_targets` on one shared layer.
    pub fn fit_outputs(
        &self,
        data: &Data<'_>,
        more_targets: &[&[f64]],
    ) -> Result<(ElmModel, Vec<Training>), Error> {
        data.check_inputs()?;
        require(self.nodes > 0, "the number of nodes", 0.0, "at least 1")?;
        let layer = Layer::uniform(data.x.ncols(), self.nodes, self.activation, self.seed)?;
        let counted = data.rows.counted();
        let scaling = InputScaling(
            data.x
                .col_iter()
                .map(|column| self.inputs.map_of(counted.iter().map(|&row| column[row])))
                .collect(),
        );
        let hidden = Hidden::new(scaling.scale(data.x), &layer)?;
        let (outputs, trainings) =
            fit_each_output(data, more_targets, |data| self.fit_output(&hidden, &data.rows, &counted))?;
        Ok((ElmModel::new(scaling, &layer, outputs), trainings))
    }

    fn fit_output(
        &self,
        hidden: &Hidden<'_>,
        targets: &Targets<'_>,
        counted: &[usize],
    ) -> Result<Fit<LinearModel>, Error> {
        let map = self.target.map_of(counted.iter().map(|&row| targets.y[row]));
        let scaled: Vec<f64> = targets.y.iter().map(|&y| map.apply(y)).collect();
        let problem = Targets { y: &scaled, ..*targets }.problem(hidden)?.intercept(false);
        let rows: f64 = counted.iter().map(|&row| targets.weight(row)).sum();
        let (objective, solution) = (self.method.objective(rows)?, self.solve(&problem, rows)?);
        let coefficients = solution.coefficients.slopes.iter().map(|slope| slope * map.unit).collect();
        let mut training = Training::new(objective.loss, objective.penalty, solution);
        training.scale *= map.unit;
        training.objective *= objective.factor;
        vecmath::map_in_place(&mut training.trace, |value| value * objective.factor);
        training.parameters = self.method.parameters();
        // Dependent nodes are the rule, and nothing that a user can act on.
        training.notes.clear();
        Ok(Fit { model: LinearModel { intercept: map.origin, coefficients }, training })
    }

    fn solve(&self, problem: &Problem<'_>, rows: f64) -> Result<Solution, Error> {
        let objective = self.method.objective(rows)?;
        let ridge =
            self.method.start().map(|method| Self { method, ..elm() }.solve(problem, rows)).transpose()?;
        let solver = Solver {
            loss: &objective.loss,
            scale: objective.scale.map_or(Scale::Mad, Scale::Fixed),
            step: self.step,
            stopping: match self.stopping {
                Stopping::Steps { count, min_change } => {
                    Stopping::Steps { count, min_change: min_change / objective.factor }
                }
                converged => converged,
            },
            start: ridge.as_ref().map_or(Start::Zero, |ridge| Start::Given(&ridge.coefficients)),
        };
        Ok(solver.solve(problem, objective.penalty)?)
    }
}

impl Regressor for PaperElm {
    type Model = ElmModel;

    fn fit(&self, data: &Data<'_>) -> Result<Fit<ElmModel>, Error> {
        let (model, mut trainings) = self.fit_outputs(data, &[])?;
        Ok(Fit { model, training: trainings.swap_remove(0) })
    }
}

impl Range {
    fn map_of(self, values: impl Iterator<Item = f64>) -> Affine {
        let (low, high) = values
            .fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| (low.min(value), high.max(value)));
        // A column that varies only by round-off is a constant.
        let width =
            if high - low > 8.0 * f64::EPSILON * high.abs() { high - low } else { high.abs().max(1.0) };
        match self {
            Self::Unit => Affine { origin: low, unit: width },
            Self::Symmetric => Affine { origin: low.midpoint(high), unit: 0.5 * width },
            Self::Raw => Affine { origin: 0.0, unit: 1.0 },
        }
    }
}
