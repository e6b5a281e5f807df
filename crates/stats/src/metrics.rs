//! How far predictions lie from the actual values.

use std::borrow::Cow;

use vecmath::{sum, sum_of_pairs, weighted_median, weighted_quantile};

use crate::Better;

/// Why predictions cannot be scored. Messages count rows from 1.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum MetricError {
    /// The slices differ in length.
    #[error("there are {rows} actual values but {found} {what}")]
    Lengths {
        /// The number of actual values.
        rows: usize,
        /// "predictions" or "weights".
        what: &'static str,
        /// How many of those there are.
        found: usize,
    },
    /// There are no rows, or none of positive weight.
    #[error("there are no rows to score")]
    NoRows,
    /// An actual value is not finite, or a weight is not a finite number of at least 0.
    #[error("row {}: the {what} is {value}", .row + 1)]
    Value {
        /// The row's index.
        row: usize,
        /// "actual value" or "weight".
        what: &'static str,
        /// The value found.
        value: f64,
    },
    /// A prediction is not finite.
    #[error("row {}: the prediction is not a finite number", .row + 1)]
    Prediction {
        /// The row's index.
        row: usize,
    },
    /// A ratio to the spread of the actual values was asked for, and that spread is zero.
    #[error("{0} is undefined, because the actual values have no spread")]
    NoSpread(&'static str),
    /// The metric's own parameter is out of range.
    #[error("{0:?} is out of range: a trimmed share lies in [0, 1), and a cap is positive")]
    Parameter(Metric),
}

/// A measure of prediction error. Below, e is a row's absolute error and ȳ the mean actual value.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Metric {
    /// √mean(e²).
    Rmse,
    /// mean(e).
    Mae,
    /// Σe² / Σ(y − ȳ)².
    SseSst,
    /// Σ(ŷ − ȳ)² / Σ(y − ȳ)²: the share of the spread that the predictions have. Higher is better.
    SsrSst,
    /// 1 − SSE/SST. Higher is better.
    R2,
    /// median(e).
    MedianAbsolute,
    /// The RMSE without the given share of the rows, those with the largest errors.
    TrimmedRmse(f64),
    /// The MAE without the given share of the rows, those with the largest errors.
    TrimmedMae(f64),
    /// mean(min(e, cap)), with the cap in the target's units.
    CappedMae(f64),
    /// 1 − (median(e) / median|y − median(y)|)². Higher is better.
    RobustR2,
}

impl Metric {
    /// The heading of a column of these scores.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rmse => "RMSE",
            Self::Mae => "MAE",
            Self::SseSst => "SSE/SST",
            Self::SsrSst => "SSR/SST",
            Self::R2 => "R²",
            Self::MedianAbsolute => "median absolute error",
            Self::TrimmedRmse(_) => "trimmed RMSE",
            Self::TrimmedMae(_) => "trimmed MAE",
            Self::CappedMae(_) => "capped MAE",
            Self::RobustR2 => "robust R²",
        }
    }

    /// Which way the score improves.
    pub fn better(self) -> Better {
        match self {
            Self::SsrSst | Self::R2 | Self::RobustR2 => Better::Higher,
            _ => Better::Lower,
        }
    }

    /// The score, with every row counting once.
    pub fn score(self, actual: &[f64], predicted: &[f64]) -> Result<f64, MetricError> {
        self.weighted_score(actual, predicted, None)
    }

    /// The score where a row of weight 2 counts twice, and one of weight 0 not at all.
    pub fn weighted_score(
        self,
        actual: &[f64],
        predicted: &[f64],
        weights: Option<&[f64]>,
    ) -> Result<f64, MetricError> {
        let Rows { actual, predicted, weights } = Rows::checked(actual, predicted, weights)?;
        let total = sum(&weights);
        let shares: Vec<f64> = weights.iter().map(|weight| weight / total).collect();
        let errors: Vec<f64> = actual.iter().zip(&*predicted).map(|(y, fit)| (y - fit).abs()).collect();
        let median = |values: &[f64]| weighted_median(values, &weights).ok_or(MetricError::NoRows);
        let rms = |values: &[f64]| root_mean_square(values, &shares);
        let about_mean = |values: &[f64]| {
            // Summing offsets from one of the values makes the mean of a constant exact.
            let mean = actual[0] + sum_of_pairs(&actual, &shares, |y, share| share * (y - actual[0]));
            rms(&distances(values, mean))
        };
        let squared_ratio = |size: f64, spread: f64| {
            if spread > 0.0 { Ok((size / spread).powi(2)) } else { Err(MetricError::NoSpread(self.name())) }
        };
        match self {
            Self::Rmse => Ok(rms(&errors)),
            Self::Mae => Ok(vecmath::dot(&errors, &shares)),
            Self::SseSst => squared_ratio(rms(&errors), about_mean(&actual)),
            Self::SsrSst => squared_ratio(about_mean(&predicted), about_mean(&actual)),
            Self::R2 => Ok(1.0 - squared_ratio(rms(&errors), about_mean(&actual))?),
            Self::MedianAbsolute => median(&errors),
            Self::TrimmedRmse(share @ 0.0..1.0) => {
                let (errors, shares) = trimmed(&errors, &weights, 1.0 - share)?;
                Ok(root_mean_square(&errors, &shares))
            }
            Self::TrimmedMae(share @ 0.0..1.0) => {
                let (errors, shares) = trimmed(&errors, &weights, 1.0 - share)?;
                Ok(vecmath::dot(&errors, &shares))
            }
            Self::CappedMae(cap) if cap > 0.0 => {
                Ok(sum_of_pairs(&errors, &shares, |error, share| share * error.min(cap)))
            }
            Self::RobustR2 => {
                let spread = median(&distances(&actual, median(&actual)?))?;
                Ok(1.0 - squared_ratio(median(&errors)?, spread)?)
            }
            Self::TrimmedRmse(_) | Self::TrimmedMae(_) | Self::CappedMae(_) => {
                Err(MetricError::Parameter(self))
            }
        }
    }

    /// The score as a search minimises it: negated where higher is better, and infinite for a candidate whose
    /// predictions are not finite, so that it loses without ending the search.
    pub fn cost(
        self,
        actual: &[f64],
        predicted: &[f64],
        weights: Option<&[f64]>,
    ) -> Result<f64, MetricError> {
        match self.weighted_score(actual, predicted, weights) {
            Err(MetricError::Prediction { .. }) => Ok(f64::INFINITY),
            score => Ok(self.better().as_cost(score?)),
        }
    }
}

/// The rows of positive weight: at least one, and all finite.
struct Rows<'a> {
    actual: Cow<'a, [f64]>,
    predicted: Cow<'a, [f64]>,
    weights: Cow<'a, [f64]>,
}

impl<'a> Rows<'a> {
    fn checked(
        actual: &'a [f64],
        predicted: &'a [f64],
        weights: Option<&'a [f64]>,
    ) -> Result<Self, MetricError> {
        let rows = actual.len();
        for (what, values) in [("predictions", predicted), ("weights", weights.unwrap_or(actual))] {
            if values.len() != rows {
                return Err(MetricError::Lengths { rows, what, found: values.len() });
            }
        }
        let weights = weights.map_or_else(|| vec![1.0; rows].into(), Cow::Borrowed);
        // Sums show far sooner than a search that every row is sound, and counts.
        let faults = vecmath::sum_of(&weights, |weight| f64::from(weight <= 0.0));
        if rows > 0 && faults == 0.0 && (sum(actual) + sum(predicted) + sum(&weights)).is_finite() {
            return Ok(Self { actual: actual.into(), predicted: predicted.into(), weights });
        }
        let counted = Vec::from_iter((0..rows).filter(|&row| weights[row] != 0.0));
        for &row in &counted {
            if !(0.0..f64::INFINITY).contains(&weights[row]) {
                return Err(MetricError::Value { row, what: "weight", value: weights[row] });
            } else if !actual[row].is_finite() {
                return Err(MetricError::Value { row, what: "actual value", value: actual[row] });
            } else if !predicted[row].is_finite() {
                return Err(MetricError::Prediction { row });
            }
        }
        let kept = |values: &[f64]| counted.iter().map(|&row| values[row]).collect();
        let kept = Self { actual: kept(actual), predicted: kept(predicted), weights: kept(&weights) };
        if counted.is_empty() { Err(MetricError::NoRows) } else { Ok(kept) }
    }
}

fn distances(values: &[f64], centre: f64) -> Vec<f64> {
    values.iter().map(|value| (value - centre).abs()).collect()
}

/// Squares are taken in units of the largest size, so that neither 1e300 nor 1e-300 leaves the range.
fn root_mean_square(sizes: &[f64], shares: &[f64]) -> f64 {
    let unit = sizes.iter().copied().fold(f64::MIN_POSITIVE, f64::max).min(f64::MAX);
    unit * sum_of_pairs(sizes, shares, |size, share| share * (size / unit).powi(2)).sqrt()
}

/// The smallest errors that hold the share `keep` of the weight, with their shares of it. The row at the
/// boundary counts in part.
fn trimmed(errors: &[f64], weights: &[f64], keep: f64) -> Result<(Vec<f64>, Vec<f64>), MetricError> {
    // Aiming just short of an exact split lands on the last row kept, not between it and an outlier.
    let boundary = weighted_quantile(errors, weights, keep * (1.0 - 1e-10)).ok_or(MetricError::NoRows)?;
    let kept = keep * sum(weights);
    let below = errors.iter().zip(weights).filter(|(error, _)| **error < boundary);
    let (mut errors, mut shares): (Vec<f64>, Vec<f64>) = below.map(|(e, weight)| (*e, weight / kept)).unzip();
    errors.push(boundary);
    shares.push((1.0 - sum(&shares)).max(0.0));
    Ok((errors, shares))
}
