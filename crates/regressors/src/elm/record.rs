//! Bringing a fit back to the user's rows and units.

use super::distinct::Distinct;
use super::rows::{Rows, Units};
use super::trust::Trust;
use crate::{Data, Error, LinearModel, Predictor, Training};

/// How far predictions may go beyond the targets that were seen, as a share of their range.
const MARGIN: f64 = 0.5;
/// An extreme value that this share of the rows have is a bound, such as zero or a gauge's limit.
const BOUND_SHARE: f64 = 0.01;

/// A fit in the [`Units`] of its rows.
pub(super) struct Readout {
    pub(super) model: LinearModel,
    /// One residual for each distinct row.
    pub(super) held_out: Vec<f64>,
    pub(super) training: Training,
    /// The objective is in residuals to this power.
    pub(super) power: i32,
}

/// A fit in the user's units.
pub(super) struct Output {
    pub(super) model: LinearModel,
    pub(super) limits: [f64; 2],
    pub(super) training: Training,
    /// The held-out prediction and the scale of each of the user's rows that counts.
    rows: Vec<Option<(f64, f64)>>,
}

impl Readout {
    /// If the fit `is_robust`, the targets that it rejects do not widen the limits of its predictions.
    pub(super) fn record(self, distinct: &Distinct, rows: &Rows, trust: &Trust, is_robust: bool) -> Output {
        let Self { model, held_out, mut training, power } = self;
        let (units, data) = (rows.units, distinct.data.as_data());
        let limits = limits(data.y(), |row| !is_robust || trust.beliefs[row] > 0.1);
        restore(&mut training, units, power);
        training.estimator.intercept = units.has_intercept;
        training.notes.extend(trust.note.clone());
        let of_row = |place: usize| {
            let prediction = units.origin + units.spread * (rows.y[place] - held_out[place]);
            (prediction.clamp(limits[0], limits[1]), trust.row_scales[place] * units.scale())
        };
        let rows = distinct.places.iter().map(|place| place.map(of_row)).collect();
        Output { model: units.restore(model), limits, training, rows }
    }
}

impl Output {
    /// The record, completed for every row of `data`. A row that does not count is held out of `model` itself.
    pub(super) fn training(
        self,
        data: &Data<'_>,
        model: &impl Predictor,
        output: usize,
    ) -> Result<Training, Error> {
        let idle: Vec<usize> = (0..self.rows.len()).filter(|&row| self.rows[row].is_none()).collect();
        let predictions = model.predict(data.subset(&idle)?.x.as_ref())?;
        let mut of_idle = predictions.into_iter().skip(output).step_by(model.outputs());
        let of_row = |(known, y): (&Option<(f64, f64)>, &f64)| {
            let (prediction, scale) =
                known.unwrap_or_else(|| (of_idle.next().unwrap_or_default(), self.training.scale));
            (y - prediction, scale)
        };
        let (residuals, scales) = self.rows.iter().zip(data.y()).map(of_row).unzip();
        Ok(Training { held_out_residuals: Some(residuals), row_scales: Some(scales), ..self.training })
    }
}

fn restore(training: &mut Training, units: Units, power: i32) {
    let (scale, per_objective) = (units.scale(), units.scale().powi(power));
    training.scale *= scale;
    training.objective *= per_objective;
    vecmath::map_in_place(&mut training.trace, |value| value * per_objective);
    training.penalty.l1 *= units.l1();
    training.penalty.l2 *= units.precision;
    for curve in &mut training.tuning {
        let per_value = if curve.parameter == "l1" { units.l1() } else { units.precision };
        vecmath::map_in_place(&mut curve.values, |value| value * per_value);
        vecmath::map_in_place(&mut curve.errors, |error| error * scale);
        vecmath::map_in_place(&mut curve.standard_errors, |error| error * scale);
    }
}

/// The least and the greatest prediction that are sane, given the targets of the rows that count.
pub(super) fn limits(y: &[f64], counts: impl Fn(usize) -> bool) -> [f64; 2] {
    let targets = || (0..y.len()).filter(|&row| counts(row)).map(|row| y[row]);
    let (Some(low), Some(high)) = (targets().reduce(f64::min), targets().reduce(f64::max)) else {
        return [f64::MIN, f64::MAX];
    };
    let margin = |extreme: f64| {
        let ties = targets().filter(|&y| y == extreme).count() as f64;
        if ties >= (BOUND_SHARE * y.len() as f64).max(5.0) { 0.0 } else { MARGIN * high - MARGIN * low }
    };
    [(low - margin(low)).max(f64::MIN), (high + margin(high)).min(f64::MAX)]
}
