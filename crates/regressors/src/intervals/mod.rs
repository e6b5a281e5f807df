//! Prediction intervals for any model, from residuals of rows that it has not seen.

mod bad_rows;
mod held_out;
mod quantiles;

use serde::{Deserialize, Serialize};
use stats::Folding;

use self::bad_rows::GoodRange;
use self::quantiles::Quantiles;
use crate::data::Targets;
use crate::error::{check_count, require};
use crate::{Data, Error, Note, Regressor, Training};

/// How far a good row's target lies from its prediction, at any level.
///
/// Wrong targets are set aside first, so they do not widen the intervals. Skewed or heavy-tailed noise does.
///
/// ```
/// use regressors::{Data, Folding, Intervals, Linear, Predictor, Regressor};
///
/// let x: Vec<f64> = (0..200).map(f64::from).collect();
/// let mut y: Vec<f64> = x.iter().map(|x| 2.0 * x + (x * x).sin()).collect();
/// y.iter_mut().step_by(5).for_each(|y| *y += 100.0);
///
/// let (data, linear) = (Data::from_rows(&x, &y)?, Linear::default());
/// let fit = linear.fit(&data)?;
/// let intervals = Intervals::new(&linear, &data, &fit.training, Folding::Shuffled { seed: 0 })?;
/// let (lower, upper) = intervals.bounds(fit.model.predict_one(&[50.0])?, 0.9)?;
/// assert!(98.5 < lower && lower < 99.5 && 100.5 < upper && upper < 101.5);
/// # Ok::<(), regressors::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Intervals {
    residuals: Quantiles,
    /// Of residual × √precision, if the rows had precisions.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    at_unit_precision: Option<Quantiles>,
}

/// A residual from a fit that did not see its row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Residual {
    pub(crate) value: f64,
    pub(crate) weight: f64,
    pub(crate) root_precision: f64,
    /// How many times the usual scale is normal where the row lies.
    pub(crate) leeway: f64,
}

impl Residual {
    pub(crate) fn of_row(targets: &Targets<'_>, row: usize, value: f64) -> Self {
        Self { value, weight: targets.weight(row), root_precision: targets.root_precision(row), leeway: 1.0 }
    }

    /// On one scale for all rows.
    fn judged(&self) -> f64 {
        self.value * self.root_precision / self.leeway
    }
}

impl Intervals {
    /// The intervals of the fit that `estimator` made of `data`, whose record is `training`.
    ///
    /// Unless that record has held-out residuals, the estimator is fitted again on folds. That costs about four
    /// fits, and less than one on large data.
    pub fn new<R: Regressor + ?Sized>(
        estimator: &R,
        data: &Data<'_>,
        training: &Training,
        folding: Folding,
    ) -> Result<Self, Error> {
        let rows = data.y().len();
        let by_row = match &training.held_out_residuals {
            Some(residuals) => {
                check_count("held-out residuals", residuals.len(), rows)?;
                residuals.iter().copied().enumerate().collect()
            }
            None => held_out::by_folds(estimator, data, folding)?,
        };
        let leeway = |row: usize| Some((training.row_scales.as_ref()?.get(row)? / training.scale).max(1.0));
        let residuals = by_row.into_iter().map(|(row, value)| Residual {
            leeway: leeway(row).unwrap_or(1.0),
            ..Residual::of_row(&data.rows, row, value)
        });
        Self::of(residuals.collect(), noise_reach(training))
    }

    /// The intervals of any model, from at least two of its residuals on rows that it has not seen.
    pub fn from_residuals(residuals: &[f64]) -> Result<Self, Error> {
        let unweighted = Targets { y: residuals, weights: None, precisions: None };
        Self::of(
            (0..residuals.len()).map(|row| Residual::of_row(&unweighted, row, residuals[row])).collect(),
            0.0,
        )
    }

    /// No residual within `noise_reach` of the middle one is taken for a wrong value.
    pub(crate) fn of(mut residuals: Vec<Residual>, noise_reach: f64) -> Result<Self, Error> {
        residuals.retain(|residual| residual.weight > 0.0 && residual.judged().is_finite());
        if residuals.len() < 2 {
            return Err(Error::TooFewForIntervals);
        }
        let good = GoodRange::find(&Sample::new(&residuals, Residual::judged), noise_reach);
        residuals.retain(|residual| good.contains(residual.judged()));
        let quantiles =
            |value: fn(&Residual) -> f64| Quantiles::new(&Sample::new(&residuals, value), good.cut_sides());
        let has_precisions = residuals.iter().any(|residual| residual.root_precision != 1.0);
        Ok(Self {
            residuals: quantiles(|residual| residual.value),
            at_unit_precision: has_precisions
                .then(|| quantiles(|residual| residual.value * residual.root_precision)),
        })
    }

    /// The bounds that hold a share `level` of the good rows, with as many below as above.
    ///
    /// They are `prediction` plus two offsets, so for many rows add to the bounds of a prediction of 0. After a fit
    /// with precisions they are for a row whose precision is not known.
    pub fn bounds(&self, prediction: f64, level: f64) -> Result<(f64, f64), Error> {
        let (lower, upper) = self.residuals.central(level)?;
        Ok((prediction + lower, prediction + upper))
    }

    /// The same for a row of known `precision`, in the units of the training rows' precisions.
    pub fn bounds_at_precision(
        &self,
        prediction: f64,
        level: f64,
        precision: f64,
    ) -> Result<(f64, f64), Error> {
        require(precision > 0.0 && precision.is_finite(), "the precision", precision, "positive and finite")?;
        let (lower, upper) = self.at_unit_precision.as_ref().unwrap_or(&self.residuals).central(level)?;
        Ok((prediction + lower / precision.sqrt(), prediction + upper / precision.sqrt()))
    }

    /// The highest level that the residuals show. Bounds above it assume a tail like that of Student's t.
    pub fn highest_measured_level(&self) -> f64 {
        1.0 - 2.0 * self.residuals.last_tail()
    }
}

/// Residuals of ratings and counts lie in clumps, and the gaps between the first few part no good rows from bad.
pub(crate) fn noise_reach(training: &Training) -> f64 {
    let clumped = |note: &Note| matches!(note, Note::TiedTargets { .. } | Note::MostlyZeros { .. });
    if training.notes.iter().any(clumped) { 3.0 * training.scale } else { 0.0 }
}

/// Values in rising order, with weights that sum to the number of equally weighted values that tell as much.
struct Sample {
    values: Vec<f64>,
    weights: Vec<f64>,
}

impl Sample {
    fn new(residuals: &[Residual], value: fn(&Residual) -> f64) -> Self {
        let heaviest = residuals.iter().map(|residual| residual.weight).fold(0.0, f64::max);
        let mut pairs: Vec<(f64, f64)> =
            residuals.iter().map(|residual| (value(residual), residual.weight / heaviest)).collect();
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (values, mut weights): (Vec<f64>, Vec<f64>) = pairs.into_iter().unzip();
        // Kish's effective sample size, (Σw)²/Σw².
        let factor = vecmath::sum(&weights) / vecmath::dot(&weights, &weights);
        vecmath::map_in_place(&mut weights, |weight| weight * factor);
        Self { values, weights }
    }
}
