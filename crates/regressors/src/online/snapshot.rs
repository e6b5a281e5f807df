//! The model of a stream so far.

use stats::Folding;

use super::Online;
use super::anchor::{design, median_error};
use super::pilot::residuals;
use super::rows::Weighted;
use super::settings::Settings;
use crate::intervals::{Residual, noise_reach};
use crate::{Data, ElmModel, Error, Fit, Intervals, LinearModel, Model, Note, Regressor};

/// What [`Online`] has learned.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Snapshot {
    /// The model. Its record, with the scale and the loss, is that of the fit to the stream's sample.
    pub fit: Fit<Model>,
    /// The prediction intervals, unless there are too few rows for them.
    pub intervals: Option<Intervals>,
    /// The rows that the model rests on: all, unless a fit without some stretches does better on the sample.
    pub rows_in_fit: u64,
}

impl Snapshot {
    pub(super) fn of_batch(settings: &Settings, rows: &Weighted<'_>) -> Result<Self, Error> {
        let data = rows.data().with_targets(rows.data().y())?;
        let folding = Folding::Shuffled { seed: settings.seed() };
        match settings.to_elm() {
            Some(elm) => Self::of_estimator(&elm, &data, folding),
            None => Self::of_estimator(&settings.to_linear(), &data, folding),
        }
    }

    fn of_estimator(
        estimator: &impl Regressor<Model: Into<Model>>,
        data: &Data<'_>,
        folding: Folding,
    ) -> Result<Self, Error> {
        let fit = estimator.fit(data)?.into_any();
        let intervals = Intervals::new(estimator, data, &fit.training, folding).ok();
        Ok(Self { fit, intervals, rows_in_fit: data.y().len() as u64 })
    }

    pub(super) fn of_stream(online: &Online) -> Result<Self, Error> {
        let mut stream = online.stream.clone();
        let (anchor, readout, rows_in_fit) = stream.finish(&online.settings, &online.pending, online.rows)?;
        let sample = stream.sample.as_stream();
        let data = sample.data();
        let mut residuals = residuals(&readout, &*design(anchor.drawn.as_ref(), &data)?, &data.rows)?;
        // A row's residual from a fit without it is larger by 1/(1 − leverage), and leverages average p/n.
        let leverage = (readout.coefficients.len() as f64 / rows_in_fit as f64).min(0.5);
        vecmath::map_in_place(&mut residuals, |residual| residual / (1.0 - leverage));

        let (places, inputs) = (&stream.places, online.inputs());
        let model = match &anchor.drawn {
            None => scattered(&readout, 0, places, inputs).into(),
            Some(drawn) => {
                // The batch ELM tunes and averages its layers, which can be worth more than the further rows.
                let whole_sample = super::sample::Sample(stream.sample.0.scattered(places, inputs));
                let mut batch = Self::of_batch(&online.settings, &whole_sample.as_stream())?;
                let held_out = batch.fit.training.held_out_residuals.take();
                if held_out.is_some_and(|held_out| {
                    median_error(&held_out, &data.rows) < median_error(&residuals, &data.rows)
                }) {
                    batch.fit.training.row_scales = None;
                    return Ok(batch);
                }
                let readout = scattered(&readout, drawn.network.layer().nodes(), places, inputs);
                ElmModel::on(drawn.network.scattered(places, inputs)?, vec![readout]).into()
            }
        };
        let mut training = anchor.training;
        (training.held_out_residuals, training.row_scales) = (None, None);
        training.notes.retain_mut(|note| match note {
            Note::Collinear { .. } | Note::OnlyOutliers { .. } if anchor.drawn.is_some() => false,
            Note::Collinear { columns } => {
                columns.iter_mut().for_each(|column| *column = places[*column]);
                true
            }
            Note::OnlyOutliers { column } => {
                *column = places[*column];
                true
            }
            _ => true,
        });
        let of_row = |(row, value)| Residual::of_row(&data.rows, row, value);
        let intervals =
            Intervals::of(residuals.into_iter().enumerate().map(of_row).collect(), noise_reach(&training));
        Ok(Self { fit: Fit { model, training }, intervals: intervals.ok(), rows_in_fit })
    }
}

/// The model with the coefficients that follow those of `nodes` moved to their `places` among `inputs`.
fn scattered(model: &LinearModel, nodes: usize, places: &[usize], inputs: usize) -> LinearModel {
    let (of_nodes, of_inputs) = model.coefficients.split_at(nodes);
    let mut coefficients = of_nodes.to_vec();
    coefficients.resize(nodes + inputs, 0.0);
    places.iter().zip(of_inputs).for_each(|(place, &slope)| coefficients[nodes + place] = slope);
    LinearModel { intercept: model.intercept, coefficients }
}
