//! The batch fit of the sample. It resists what the batch estimator resists, in whatever order the rows came.

use hq_solver::{Design, Penalty, Stopping};
use losses::Loss;
use serde::{Deserialize, Serialize};

use super::pilot::{Pilot, residuals};
use super::saved_loss::SavedLoss;
use super::settings::Settings;
use crate::columns::{ColumnSummary, median};
use crate::data::Targets;
use crate::elm::Network;
use crate::{Data, Elm, Error, Linear, LinearModel, Regressor, ScaleRule, StartRule, Strength, Training};

/// The default size of a layer. The time for a row and the size of the state grow with its square.
const NODES: usize = 200;
/// A layer is drawn anew once its error has changed by this factor.
const STALE: f64 = 1.15;
/// The new layer must have at most this share of the old one's error, since what the old one learned is lost.
const WORTH_CHANGING: f64 = 0.9;
/// The default ridge of a readout, times the number of rows: enough to settle nodes that nearly repeat each other.
const RIDGE_PER_ROW: f64 = 0.01;

/// An ELM's layer, and its median error on the sample when it was last compared with a new one.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Drawn {
    pub(super) network: Network,
    error: f64,
}

pub(super) struct Anchor {
    pub(super) pilot: Pilot,
    pub(super) training: Training,
    pub(super) drawn: Option<Drawn>,
    /// Whether the features differ from those before.
    pub(super) is_redrawn: bool,
    /// What the penalty multiplies each coefficient by.
    pub(super) column_scales: Vec<f64>,
}

/// The features of `data`: its inputs, or those of the layer.
pub(super) fn design<'a>(drawn: Option<&'a Drawn>, data: &Data<'a>) -> Result<Box<dyn Design + 'a>, Error> {
    Ok(match drawn {
        Some(drawn) => Box::new(drawn.network.design(data.x)?),
        None => Box::new(data.x),
    })
}

pub(super) fn median_error(residuals: &[f64], targets: &Targets<'_>) -> f64 {
    let sizes: Vec<f64> =
        (0..residuals.len()).map(|row| residuals[row].abs() * targets.root_precision(row)).collect();
    median(&sizes, targets.weights)
}

impl Anchor {
    /// `rows` is the length of the stream that `sample` stands for.
    pub(super) fn fit(
        settings: &Settings,
        drawn: Option<&Drawn>,
        sample: &Data<'_>,
        rows: u64,
    ) -> Result<Self, Error> {
        let Some(elm) = settings.to_elm() else {
            let linear = settings.to_linear();
            let fit = linear.fit(sample)?;
            return Ok(Self::new(&linear, fit.model, fit.training, &sample.x, &sample.rows));
        };
        let redraw = || {
            let network =
                Elm { nodes: elm.nodes.or(Some(NODES)), ..elm.clone() }.draw(sample)?.with_shortcuts();
            Ok::<_, Error>(Self { is_redrawn: true, ..Self::on_layer(&elm, network, sample, rows)? })
        };
        let Some(before) = drawn else { return redraw() };
        let mut kept = Self::on_layer(&elm, before.network.clone(), sample, rows)?;
        if (before.error / STALE..=before.error * STALE).contains(&kept.error()) {
            kept.drawn = Some(before.clone());
            return Ok(kept);
        }
        let new = redraw()?;
        Ok(if new.error() < WORTH_CHANGING * kept.error() { new } else { kept })
    }

    fn new(
        linear: &Linear,
        model: LinearModel,
        training: Training,
        design: &dyn Design,
        targets: &Targets<'_>,
    ) -> Self {
        let column_scales = if linear.standardize {
            ColumnSummary::new(design, targets).scales
        } else {
            vec![1.0; design.ncols()]
        };
        let pilot = Pilot { model, loss: SavedLoss(training.loss.clone()), scale: training.scale };
        Self { pilot, training, drawn: None, is_redrawn: false, column_scales }
    }

    fn on_layer(elm: &Elm, network: Network, sample: &Data<'_>, rows: u64) -> Result<Self, Error> {
        let mut readout = elm.readout.clone();
        if readout.loss.is_none() {
            // Wide, since a steep part of the function leaves larger residuals than the noise does.
            readout.loss = Some(losses::parse("welsch:4", 0.5)?);
        }
        // Features are bounded, so no row has the leverage that calls for the costly S-estimate.
        if readout.start == StartRule::S {
            readout.start = StartRule::Huber;
        }
        if readout.scale == ScaleRule::Automatic {
            readout.scale = ScaleRule::Mad;
        }
        if readout.l2 == Strength::Automatic {
            readout.l2 = Strength::Fixed(RIDGE_PER_ROW / rows as f64);
        }
        // The nodes are on one scale already.
        readout.standardize = false;
        readout.stopping = Stopping::tolerance(1e-3);
        let hidden = network.design(sample.x)?;
        let fit = readout.fit_design(&hidden, &sample.rows)?;
        let error = median_error(&residuals(&fit.model, &hidden, &sample.rows)?, &sample.rows);
        let anchor = Self::new(&readout, fit.model, fit.training, &hidden, &sample.rows);
        Ok(Self { drawn: Some(Drawn { network, error }), ..anchor })
    }

    fn error(&self) -> f64 {
        self.drawn.as_ref().map_or(0.0, |drawn| drawn.error)
    }

    /// Whether `model` does as well on the sample as a fit to the whole stream would.
    ///
    /// The anchor was fitted to these very rows, so it wins by about ½·χ² with a degree of freedom a coefficient,
    /// in units of Σψ²/Σψ′. The margin is four times that, for noise whose spread varies.
    pub(super) fn agrees_with(
        &self,
        model: &LinearModel,
        design: &dyn Design,
        targets: &Targets<'_>,
    ) -> Result<bool, Error> {
        let Pilot { loss: SavedLoss(loss), scale, .. } = &self.pilot;
        if loss.shape().quadratic {
            return Ok(true);
        }
        let u = |model| Ok::<_, Error>(self.pilot.standardised(&residuals(model, design, targets)?, targets));
        let (own, other) = (u(&self.pilot.model)?, u(model)?);
        let (slopes, curvatures) = self.pilot.parabolas(&own, targets);
        let total =
            |of: &dyn Fn(usize) -> f64| (0..own.len()).map(|row| targets.weight(row) * of(row)).sum::<f64>();
        let penalties = (self.penalty_of(model) - self.penalty_of(&self.pilot.model)) / (scale * scale);
        let lead = total(&|row| loss.rho(other[row]) - loss.rho(own[row]) + penalties);
        let unit = total(&|row| targets.weight(row) * slopes[row].powi(2)) / total(&|row| curvatures[row]);
        Ok(lead <= unit * (2.0 * design.ncols() as f64 + 20.0))
    }

    fn penalty_of(&self, model: &LinearModel) -> f64 {
        let Penalty { l1, l2 } = self.training.penalty;
        vecmath::sum_of_pairs(&model.coefficients, &self.column_scales, |slope, scale| {
            (l1 + 0.5 * l2 * (slope * scale).abs()) * (slope * scale).abs()
        })
    }
}
