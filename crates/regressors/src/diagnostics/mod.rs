//! Answers beyond the coefficients, each computed only when asked for.

use losses::Loss;

use crate::error::check_count;
use crate::{Data, Error, Fit, Note, Predictor};

/// How each row stands to a fit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Diagnostics {
    /// The model's prediction.
    pub fitted: Vec<f64>,
    /// The target less that.
    pub residuals: Vec<f64>,
    /// The say that the loss gave the row, from 0 to 1.
    pub weights: Vec<f64>,
    /// The rows, counted from 0, that are too far off to be noise. Clean data has almost none, however many rows.
    pub outliers: Vec<usize>,
    /// The share of the targets' variation that the model explains, among the rows that it trusts.
    pub r_squared: f64,
    /// What a user should know, beyond the notes of the training.
    pub notes: Vec<Note>,
}

impl<M: Predictor> Fit<M> {
    /// Judges the rows that the model was fitted to.
    pub fn diagnose(&self, data: &Data<'_>) -> Result<Diagnostics, Error> {
        check_count("outputs", self.model.outputs(), 1)?;
        let fitted = self.model.predict(data.x)?;
        let residuals: Vec<f64> = data.y().iter().zip(&fitted).map(|(y, fitted)| y - fitted).collect();
        let u = |row: usize| residuals[row] * data.rows.root_precision(row) / self.training.scale;
        let threshold = stats::distributions::normal_quantile(1.0 - 0.025 / data.rows.observations());
        let weights: Vec<f64> =
            (0..fitted.len()).map(|row| self.training.loss.weight(u(row)).min(1.0)).collect();
        let outliers = data.rows.counted().into_iter().filter(|&row| u(row).abs() > threshold).collect();
        let mean = vecmath::dot(&weights, data.y()) / vecmath::sum(&weights);
        let unexplained =
            vecmath::sum_of_pairs(&weights, &residuals, |weight, residual| weight * residual * residual);
        let r_squared = 1.0
            - unexplained
                / vecmath::sum_of_pairs(&weights, data.y(), |weight, y| weight * (y - mean).powi(2));
        Ok(Diagnostics { fitted, residuals, weights, outliers, r_squared, notes: Vec::new() })
    }
}
