//! Extreme learning machines: a linear fit on the features of a random hidden layer.

mod hidden;
mod model;
mod network;
mod scaling;
mod warp;

use elm_features::{Activation, Layer};
use serde::{Deserialize, Serialize};

pub(crate) use self::hidden::Hidden;
pub use self::model::ElmModel;
pub(crate) use self::network::Network;
pub(crate) use self::scaling::{Affine, InputScaling};
use self::warp::Warp;
use crate::columns::ColumnSummary;
use crate::error::require;
use crate::{Data, Error, Fit, Linear, LinearModel, Regressor, Training};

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

/// An extreme learning machine under any loss and penalty.
#[derive(Clone, Debug, Default)]
pub struct Elm {
    /// How the hidden layer is drawn.
    pub layer: LayerKind,
    /// The number of hidden nodes. `None` sizes the layer from the data.
    pub nodes: Option<usize>,
    /// The nodes' function. `None` is the layer's own.
    pub activation: Option<Activation>,
    /// The fit of the outputs on the nodes. Its seed also draws the layer.
    pub readout: Linear,
}

impl Elm {
    /// Fits the data's target and each of `more_targets` on one shared layer.
    pub fn fit_outputs(
        &self,
        data: &Data<'_>,
        more_targets: &[&[f64]],
    ) -> Result<(ElmModel, Vec<Training>), Error> {
        let network = self.draw(data)?;
        let hidden = network.design(data.x)?;
        let (outputs, trainings) =
            fit_each_output(data, more_targets, |data| self.readout.fit_design(&hidden, &data.rows))?;
        Ok((ElmModel::on(network, outputs), trainings))
    }

    /// Scales the inputs and draws the layer, without fitting the outputs.
    pub(crate) fn draw(&self, data: &Data<'_>) -> Result<Network, Error> {
        data.check_inputs()?;
        let nodes = self.nodes.unwrap_or((data.x.nrows() / 5).clamp(5, 100));
        require(nodes > 0, "the number of nodes", 0.0, "at least 1")?;
        let layer = Layer::uniform(
            data.x.ncols(),
            nodes,
            self.activation.unwrap_or(Activation::Sigmoid),
            self.readout.seed,
        )?;
        let columns = ColumnSummary::new(&data.x, &data.rows);
        let scaling = InputScaling(
            columns
                .medians
                .iter()
                .zip(&columns.scales)
                .map(|(&origin, &unit)| Affine { origin, unit })
                .collect(),
        );
        Ok(Network::new(
            scaling,
            vec![Warp::clamp(-8.0, 8.0); data.x.ncols()],
            layer,
            self.layer == LayerKind::Adaptive,
        ))
    }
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
