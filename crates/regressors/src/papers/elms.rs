//! The four extreme learning machines of the L1-ACELM paper.

use elm_features::{Activation, Layer};
use hq_solver::{Step, Stopping};

use super::readout::Readout;
use super::{Method, Parameters, Range};
use crate::elm::{Hidden, InputScaling, fit_each_output};
use crate::error::require;
use crate::{Data, ElmModel, Error, Fit, LinearModel, Metric, Regressor, Training, Tuning};

/// More far-off values than this share of an input are a second cluster, which the layer must be able to see.
const WILD_INPUTS: f64 = 0.25;

/// One of the paper's machines: a uniform layer and no intercept. The objective and its trace are the paper's J.
///
/// Each parameter is a list of candidates. One fixes it, several are cross-validated, and none leaves the
/// candidates to the data.
#[derive(Clone, Debug, PartialEq)]
pub struct PaperElm {
    /// What is minimised.
    pub method: Method,
    /// The penalty γ.
    pub gamma: Vec<f64>,
    /// The loss's width σ, in units of the scaled target.
    pub sigma: Vec<f64>,
    /// The loss's asymmetry τ.
    pub tau: Vec<f64>,
    /// How candidates are cross-validated.
    pub tuning: Tuning,
    /// The number of hidden nodes.
    pub nodes: usize,
    /// The nodes' function.
    pub activation: Activation,
    /// Draws the layer.
    pub seed: u64,
    /// Where each input is scaled to.
    pub inputs: Range,
    /// Where the target is scaled to.
    pub target: Range,
    /// Where CELM and L1-ACELM start.
    pub start: PaperStart,
    /// How the solver moves. [`Step::Proximal`] is Algorithm 1.
    pub step: Step,
    /// When the solver stops. A least change is one in J.
    pub stopping: Stopping,
}

/// Where a bounded loss starts, which decides the minimum that it finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PaperStart {
    /// The fit under the same penalty and Huber's loss with its bend at σ, which wild targets cannot carry off.
    Huber,
    /// RELM's solution at the same γ, as in Algorithm 1.
    Ridge,
}

/// The plain machine, with the paper's 30 sigmoid nodes, and inputs and target in [0, 1].
pub fn elm() -> PaperElm {
    PaperElm {
        method: Method::Elm,
        gamma: Vec::new(),
        sigma: Vec::new(),
        tau: Vec::new(),
        tuning: Tuning::default(),
        nodes: 30,
        activation: Activation::Sigmoid,
        seed: 0,
        inputs: Range::Robust,
        target: Range::Robust,
        start: PaperStart::Huber,
        step: Step::default(),
        stopping: Stopping::default(),
    }
}

/// The regularised machine. With more nodes than rows it solves the smaller system, as Eq. 7 does.
///
/// Here and below, a parameter given as `None` is cross-validated.
pub fn relm(gamma: impl Into<Option<f64>>) -> PaperElm {
    PaperElm { method: Method::Relm, gamma: Vec::from_iter(gamma.into()), ..elm() }
}

/// The machine with the C-loss.
pub fn celm(gamma: impl Into<Option<f64>>, sigma: impl Into<Option<f64>>) -> PaperElm {
    PaperElm { method: Method::Celm, sigma: Vec::from_iter(sigma.into()), ..relm(gamma) }
}

/// The machine with the asymmetric C-loss and the L1 penalty.
pub fn l1_acelm(
    gamma: impl Into<Option<f64>>,
    sigma: impl Into<Option<f64>>,
    tau: impl Into<Option<f64>>,
) -> PaperElm {
    PaperElm { method: Method::L1Acelm, tau: Vec::from_iter(tau.into()), ..celm(gamma, sigma) }
}

impl PaperElm {
    /// With none of the safeguards against wild values: plain min-max scaling, the ridge start, and selection
    /// by squared error. Parameters that were left open get the paper's whole grid.
    #[must_use]
    pub fn as_published(self) -> Self {
        let or = |given: Vec<f64>, grid: Vec<f64>| if given.is_empty() { grid } else { given };
        let powers = |limit: i32| (-limit..=limit).map(|exponent| 2_f64.powi(exponent)).collect();
        Self {
            gamma: or(self.gamma, powers(50)),
            sigma: or(self.sigma, powers(2)),
            tau: or(self.tau, (1..=9).map(|tenths| f64::from(tenths) / 10.0).collect()),
            tuning: Tuning { metric: Some(Metric::Rmse), ..self.tuning },
            inputs: Range::Unit,
            target: Range::Unit,
            start: PaperStart::Ridge,
            ..self
        }
    }

    /// The same machine with its parameters fixed.
    #[must_use]
    pub fn at(&self, Parameters { gamma, sigma, tau }: Parameters) -> Self {
        Self { gamma: vec![gamma], sigma: vec![sigma], tau: vec![tau], ..*self }
    }

    /// Fits the data's target and each of `more_targets` on one shared layer. Each is tuned by itself.
    pub fn fit_outputs(
        &self,
        data: &Data<'_>,
        more_targets: &[&[f64]],
    ) -> Result<(ElmModel, Vec<Training>), Error> {
        let layer = self.layer(data)?;
        let (scaling, hidden) = self.features(data, &layer)?;
        let (outputs, trainings) =
            fit_each_output(data, more_targets, |data| self.fit_output(data, &hidden))?;
        Ok((ElmModel::new(scaling, &layer, outputs), trainings))
    }

    fn fit_output(&self, data: &Data<'_>, hidden: &Hidden<'_>) -> Result<Fit<LinearModel>, Error> {
        let readout = Readout::new(self, hidden, data.rows);
        if let [&[gamma], &[sigma], &[tau]] = self.candidates() {
            return readout.fit(Parameters { gamma, sigma, tau });
        }
        let search = self.search(data)?;
        let mut fit = readout.fit(search.chosen())?;
        fit.training.tuning = search.curves(self.method);
        Ok(fit)
    }

    /// The candidates for γ, σ and τ. One that the method does not have is a single neutral value.
    pub(super) fn candidates(&self) -> [&[f64]; 3] {
        match self.method {
            Method::Elm => [&[1.0], &[1.0], &[0.5]],
            Method::Relm => [&self.gamma, &[1.0], &[0.5]],
            Method::Celm => [&self.gamma, &self.sigma, &[0.5]],
            Method::L1Acelm => [&self.gamma, &self.sigma, &self.tau],
        }
    }

    /// Checks the settings and the inputs, and draws the layer.
    pub(super) fn layer(&self, data: &Data<'_>) -> Result<Layer, Error> {
        let [gammas, sigmas, taus] = self.candidates();
        let check = |name, values: &[f64], allowed: fn(f64) -> bool, expected| {
            values.iter().try_for_each(|&value| require(allowed(value), name, value, expected))
        };
        check("gamma", gammas, |gamma| (1e-100..=1e100).contains(&gamma), "positive (from 1e-100 to 1e100)")?;
        check("sigma", sigmas, |sigma| (1e-30..=1e30).contains(&sigma), "positive (from 1e-30 to 1e30)")?;
        check("tau", taus, |tau| tau > 0.0 && tau < 1.0, "above 0 and below 1")?;
        require(self.nodes > 0, "the number of nodes", 0.0, "at least 1")?;
        data.check_inputs()?;
        Ok(Layer::uniform(data.x.ncols(), self.nodes, self.activation, self.seed)?)
    }

    /// The scaling of these rows' inputs, and their features under it.
    pub(super) fn features<'a>(
        &self,
        data: &Data<'_>,
        layer: &'a Layer,
    ) -> Result<(InputScaling, Hidden<'a>), Error> {
        let counted = data.rows.counted();
        let scaling = InputScaling(vecmath::tasks::map(
            data.x.col_iter(),
            20 * counted.len() * data.x.ncols(),
            |column| self.inputs.map_of(counted.iter().map(|&row| column[row]).collect(), WILD_INPUTS),
        ));
        let hidden = Hidden::new(scaling.scale(data.x), layer)?;
        Ok((scaling, hidden))
    }
}

impl Regressor for PaperElm {
    type Model = ElmModel;

    fn fit(&self, data: &Data<'_>) -> Result<Fit<ElmModel>, Error> {
        let (model, mut trainings) = self.fit_outputs(data, &[])?;
        Ok(Fit { model, training: trainings.swap_remove(0) })
    }
}
