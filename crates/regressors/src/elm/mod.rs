//! Extreme learning machines: a linear fit on the features of a random hidden layer.
//!
//! A fit has three stages. A [`Study`](study::Study) merges repeated rows and judges which to trust. The [`Plan`]
//! draws the layers, from what `adapt` learns about the target. Then `readout` fits each output on them.

mod adapt;
mod committee;
mod distinct;
mod hidden;
mod inputs;
mod mixture;
mod model;
mod network;
mod plan;
mod readout;
mod record;
mod ridge;
mod rows;
mod scaling;
mod study;
mod support;
mod tailored;
mod trust;
mod warp;
mod whole;

use elm_features::{Activation, Layer, MAX_NODES};
use serde::{Deserialize, Serialize};

pub(crate) use self::hidden::Hidden;
use self::inputs::InputMaps;
pub use self::model::ElmModel;
pub(crate) use self::network::Network;
use self::plan::Plan;
pub(crate) use self::scaling::{Affine, InputScaling};
use crate::error::require;
use crate::{
    Data, Error, Fit, Linear, LinearModel, Note, Regressor, ScaleRule, StartRule, Strength, Training,
};

/// How the hidden layer is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LayerKind {
    /// Tanh nodes that are centred on training rows, and point where the target changes.
    #[default]
    Adaptive,
    /// The papers' layer: sigmoid nodes with weights and biases from U(−1, 1).
    Uniform,
}

/// An extreme learning machine under any loss and penalty. The default sizes and tunes itself.
///
/// ```
/// use regressors::{Data, Elm, Predictor, Regressor};
///
/// let x: Vec<f64> = (0..200).map(|i| f64::from(i) / 20.0).collect();
/// let mut y: Vec<f64> = x.iter().map(|x| x.sin()).collect();
/// y[50] = 40.0;
/// let data = Data::from_rows(&x, &y)?;
/// let fit = Elm::default().fit(&data)?;
/// assert!((fit.model.predict_one(&[2.5])? - 2.5f64.sin()).abs() < 0.01);
/// assert_eq!(fit.diagnose(&data)?.outliers, [50]);
/// # Ok::<(), regressors::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Elm {
    /// How the hidden layer is drawn.
    pub layer: LayerKind,
    /// The number of hidden nodes. `None` sizes the layer from the data.
    pub nodes: Option<usize>,
    /// The nodes' function. `None` is the layer's own.
    pub activation: Option<Activation>,
    /// The fit of the outputs on the nodes. Its seed also draws the layer.
    ///
    /// Nodes are nearly collinear, so an automatic `l2` is tuned unless there is a lasso, and no S-estimate is sought.
    pub readout: Linear,
}

impl Elm {
    /// Fits the data's target and each of `more_targets` on one shared layer.
    pub fn fit_outputs(
        &self,
        data: &Data<'_>,
        more_targets: &[&[f64]],
    ) -> Result<(ElmModel, Vec<Training>), Error> {
        self.check(data)?;
        if self.leaves_nothing_open() {
            return self.fit_as_given(data, more_targets);
        }
        let others = more_targets.iter().map(|y| data.with_targets(y));
        let data: Vec<Data<'_>> = std::iter::once(Ok(*data)).chain(others).collect::<Result<_, _>>()?;
        let (plan, lessons) = Plan::new(self, &data)?;
        let outputs: Vec<_> =
            lessons.into_iter().map(|lesson| plan.fit(self, lesson)).collect::<Result<_, _>>()?;
        let (readouts, limits) = outputs.iter().map(|output| (output.model.clone(), output.limits)).unzip();
        let (model, used) = ElmModel::pruned(plan.network()?, readouts, limits);
        let trainings = outputs
            .into_iter()
            .enumerate()
            .map(|(place, output)| output.training(&data[place], &model, place));
        let trainings =
            trainings.map(|training| Ok(on_features(training?, &used))).collect::<Result<_, Error>>()?;
        Ok((model, trainings))
    }

    /// Scales the inputs and draws the layer, without fitting the outputs.
    pub(crate) fn draw(&self, data: &Data<'_>) -> Result<Network, Error> {
        self.check(data)?;
        Plan::new(self, &[*data])?.0.network()
    }

    fn check(&self, data: &Data<'_>) -> Result<(), Error> {
        let nodes = self.nodes.unwrap_or(1);
        require(nodes > 0, "the number of nodes", 0.0, "at least 1")?;
        if nodes > MAX_NODES {
            return Err(elm_features::Error::TooManyNodes(nodes).into());
        }
        for (name, strength) in [("l1", self.readout.l1), ("l2", self.readout.l2)] {
            if let Strength::Fixed(value) = strength {
                require((0.0..f64::INFINITY).contains(&value), name, value, "finite and at least 0")?;
            }
        }
        if let ScaleRule::Fixed(scale) = self.readout.scale {
            require(scale > 0.0 && scale.is_finite(), "the scale", scale, "positive")?;
        }
        data.check_inputs()
    }

    fn has_default_readout(&self) -> bool {
        let Linear { loss, l1, l2, intercept, .. } = &self.readout;
        loss.is_none() && l1.is_zero() && *l2 == Strength::Automatic && *intercept
    }

    /// Whether the layer is blind, the loss needs no start, and the penalties are given.
    fn leaves_nothing_open(&self) -> bool {
        let Linear { loss, l1, l2, .. } = &self.readout;
        let are_given = match (l1, l2) {
            (Strength::CrossValidated, _) | (_, Strength::CrossValidated) => false,
            _ => *l2 != Strength::Automatic || !l1.is_zero(),
        };
        self.layer == LayerKind::Uniform
            && are_given
            && loss.as_ref().is_some_and(|loss| losses::Loss::shape(loss).convex)
    }

    fn fit_as_given(
        &self,
        data: &Data<'_>,
        more_targets: &[&[f64]],
    ) -> Result<(ElmModel, Vec<Training>), Error> {
        let network = InputMaps::new(data, 0.0).network(self.uniform_layer(data)?, false);
        let (hidden, readout) =
            (network.design(data.x)?, Linear { start: StartRule::Huber, ..self.readout.clone() });
        let (readouts, trainings) =
            fit_each_output(data, more_targets, |data| readout.fit_design(&hidden, &data.rows))?;
        let limits = std::iter::once(data.y()).chain(more_targets.iter().copied());
        let limits = limits.map(|y| record::limits(y, |row| data.rows.weight(row) > 0.0)).collect();
        let (model, used) = ElmModel::pruned(network, readouts, limits);
        Ok((model, trainings.into_iter().map(|training| on_features(training, &used)).collect()))
    }

    fn uniform_layer(&self, data: &Data<'_>) -> Result<Layer, Error> {
        let nodes = self.nodes.unwrap_or((2 * data.rows.count()).clamp(50, 400));
        Ok(Layer::uniform(
            data.x.ncols(),
            nodes,
            self.activation.unwrap_or(Activation::Sigmoid),
            self.readout.seed,
        )?)
    }
}

/// The record of a fit, for the features that the model has kept.
fn on_features(mut training: Training, used: &[bool]) -> Training {
    if let Some(scales) = &mut training.estimator.penalty_scales {
        model::keep_used(scales, used);
    }
    // Dependent nodes are the rule, and nothing that a user can act on.
    training.notes.retain(|note| !matches!(note, Note::Collinear { .. }));
    training
}

impl Regressor for Elm {
    type Model = ElmModel;

    fn fit(&self, data: &Data<'_>) -> Result<Fit<ElmModel>, Error> {
        let (model, mut trainings) = self.fit_outputs(data, &[])?;
        Ok(Fit { model, training: trainings.swap_remove(0) })
    }
}

pub(crate) fn fit_each_output(
    data: &Data<'_>,
    more_targets: &[&[f64]],
    fit: impl Fn(&Data<'_>) -> Result<Fit<LinearModel>, Error>,
) -> Result<(Vec<LinearModel>, Vec<Training>), Error> {
    let fit_one = |y: &[f64]| fit(&data.with_targets(y)?).map(|fit| (fit.model, fit.training));
    std::iter::once(data.y()).chain(more_targets.iter().copied()).map(fit_one).collect()
}
