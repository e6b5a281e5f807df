//! Extreme learning machines: a linear fit on the features of a random hidden layer.

mod hidden;
mod model;
mod scaling;

use elm_features::{Activation, Layer};

pub(crate) use self::hidden::Hidden;
pub use self::model::ElmModel;
pub(crate) use self::scaling::{Affine, InputScaling};
use crate::columns::ColumnSummary;
use crate::error::require;
use crate::{Data, Error, Fit, Linear, LinearModel, Regressor, Training};

/// An extreme learning machine under any loss and penalty.
#[derive(Clone, Debug, Default)]
pub struct Elm {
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
        let hidden = Hidden::new(scaling.scale(data.x), &layer)?;
        let (outputs, trainings) =
            fit_each_output(data, more_targets, |data| self.readout.fit_design(&hidden, &data.rows))?;
        Ok((ElmModel::new(scaling, &layer, outputs), trainings))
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
