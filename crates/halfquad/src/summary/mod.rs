//! What a fit comes to, in the user's column names and row numbers.

mod json;
mod notes;
mod text;

use std::time::Duration;

use regressors::{Model, Penalty};
use serde::Serialize;
use table_model::{Census, LeftOut, Schema};

pub(crate) use self::notes::{gaps, table_notes};
use crate::analysis::Analysis;
use crate::flags::ModelName;

/// The most outliers that the text names.
const NAMED_OUTLIERS: usize = 30;
const INTERCEPT: &str = "(intercept)";

pub(crate) struct Summary {
    name: ModelName,
    schema: Schema,
    census: Census,
    left_out: Vec<LeftOut>,
    rows: usize,
    model: Model,
    /// For the intercept, and then for each coefficient.
    uncertainties: Option<Vec<Uncertainty>>,
    scale: f64,
    loss_weights: Vec<(String, f64)>,
    penalty: Penalty,
    parameters: Vec<(&'static str, f64)>,
    cross_validated: Vec<&'static str>,
    /// `None` for an online fit, which has seen each row only in passing.
    hindsight: Option<Hindsight>,
    pub(crate) notes: Vec<String>,
    seconds: Seconds,
}

/// What takes a second look at the rows.
struct Hindsight {
    objective: f64,
    iterations: usize,
    r_squared: f64,
    /// Data rows, in order.
    outliers: Vec<usize>,
    /// The first few of them, from the furthest off.
    worst: Vec<usize>,
}

struct Uncertainty {
    standard_error: f64,
    interval: [f64; 2],
    p: f64,
}

#[derive(Clone, Copy, Serialize)]
pub(crate) struct Seconds {
    read: f64,
    fit: f64,
    inference: f64,
}

impl Seconds {
    pub(crate) fn new(read: Duration, fit: Duration, inference: Duration) -> Self {
        Self { read: read.as_secs_f64(), fit: fit.as_secs_f64(), inference: inference.as_secs_f64() }
    }
}

impl Summary {
    pub(crate) fn of_analysis(analysis: &Analysis<'_>, name: ModelName, seconds: Seconds) -> Self {
        let Analysis { design, fit, diagnostics, .. } = analysis;
        let (schema, training) = (design.schema(), &fit.training);
        let row_numbers = |rows: &[usize]| rows.iter().map(|&row| design.row_number(row)).collect();
        let mut notes = notes::costly_columns(design.census(), schema);
        notes.extend(
            training.notes.iter().chain(&diagnostics.notes).map(|note| notes::in_words(note, schema)),
        );
        Self {
            name,
            schema: schema.clone(),
            census: design.census().clone(),
            left_out: design.left_out().to_vec(),
            rows: design.counted().count(),
            model: fit.model.clone(),
            uncertainties: None,
            scale: training.scale,
            loss_weights: training.loss_weights.clone(),
            penalty: training.penalty,
            parameters: training.parameters.clone(),
            cross_validated: training.tuning.iter().map(|curve| curve.parameter).collect(),
            hindsight: Some(Hindsight {
                objective: training.objective,
                iterations: training.iterations(),
                r_squared: diagnostics.r_squared,
                outliers: row_numbers(&diagnostics.outliers),
                worst: row_numbers(&analysis.worst(diagnostics.outliers.clone(), NAMED_OUTLIERS)),
            }),
            notes,
            seconds,
        }
    }

    /// The intercept and then each coefficient, by name. An ELM has none that mean anything.
    fn estimates(&self) -> Vec<(String, f64)> {
        let Model::Linear(linear) = &self.model else { return Vec::new() };
        let slopes = self.schema.terms().into_iter().zip(linear.coefficients.iter().copied());
        std::iter::once((INTERCEPT.to_owned(), linear.intercept)).chain(slopes).collect()
    }
}
