//! What a fit comes to, in the user's column names and row numbers.

mod json;
mod notes;
mod text;

use std::collections::HashSet;
use std::time::Duration;

use regressors::{Estimate, Fit, Inference, Model, Penalty, Snapshot};
use serde::Serialize;
use table_model::{Census, Learner, LeftOut, Schema};

pub(crate) use self::notes::{gaps, table_notes};
use crate::analysis::Analysis;
use crate::flags::ModelName;

/// The most outliers that the text names.
const NAMED_OUTLIERS: usize = 30;
/// The level of the confidence intervals.
const CONFIDENCE: f64 = 0.95;
const INTERCEPT: &str = "(intercept)";

pub(crate) struct Summary {
    name: ModelName,
    schema: Schema,
    census: Census,
    left_out: Vec<LeftOut>,
    /// The rows used.
    rows: usize,
    /// The rows that an online model had learned before these.
    earlier_rows: usize,
    model: Model,
    inference: Option<Inference>,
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

/// The intercept or a coefficient.
struct Term {
    name: String,
    value: f64,
    uncertainty: Option<Estimate>,
}

impl Summary {
    pub(crate) fn of_analysis(analysis: &Analysis<'_>, name: ModelName, seconds: Seconds) -> Self {
        let Analysis { design, fit, diagnostics, inference, .. } = analysis;
        let row_numbers = |rows: &[usize]| rows.iter().map(|&row| design.row_number(row)).collect();
        let mut summary = Self {
            name,
            rows: design.counted().count(),
            inference: inference.clone(),
            hindsight: Some(Hindsight {
                objective: fit.training.objective,
                iterations: fit.training.iterations(),
                r_squared: diagnostics.r_squared,
                outliers: row_numbers(&diagnostics.outliers),
                worst: row_numbers(&analysis.worst(diagnostics.outliers.clone(), NAMED_OUTLIERS)),
            }),
            ..Self::new(fit, design.schema(), design.census(), design.left_out(), seconds)
        };
        summary.notes.splice(..0, design.suspected_codes().iter().take(3).map(notes::suspected_code));
        summary.notes.extend(notes::in_words(&diagnostics.notes, fit, design.schema()));
        summary
    }

    pub(crate) fn of_stream(
        learner: &Learner,
        snapshot: &Snapshot,
        earlier_rows: u64,
        seconds: Seconds,
    ) -> Self {
        let mut summary = Self {
            rows: (learner.rows() - earlier_rows) as usize,
            earlier_rows: earlier_rows as usize,
            ..Self::new(&snapshot.fit, learner.schema(), learner.census(), learner.left_out(), seconds)
        };
        summary.notes.extend(notes::set_aside(learner.rows().saturating_sub(snapshot.rows_in_fit)));
        summary
    }

    fn new(
        fit: &Fit<Model>,
        schema: &Schema,
        census: &Census,
        left_out: &[LeftOut],
        seconds: Seconds,
    ) -> Self {
        let Fit { model, training } = fit;
        let of_training = notes::in_words(&training.notes, fit, schema);
        Self {
            name: if let Model::Linear(_) = model { ModelName::Linear } else { ModelName::Elm },
            schema: schema.clone(),
            census: census.clone(),
            left_out: left_out.to_vec(),
            rows: 0,
            earlier_rows: 0,
            model: model.clone(),
            inference: None,
            scale: training.scale,
            loss_weights: training.loss_weights.clone(),
            penalty: training.penalty,
            parameters: training.parameters.clone(),
            cross_validated: training.tuning.iter().map(|curve| curve.parameter).collect(),
            hindsight: None,
            notes: notes::costly_columns(census, schema).into_iter().chain(of_training).collect(),
            seconds,
        }
    }

    /// The intercept and then each coefficient. An ELM has none that mean anything.
    fn terms(&self) -> Vec<Term> {
        let Model::Linear(linear) = &self.model else { return Vec::new() };
        let inference = self.inference.as_ref();
        let intercept = Term {
            name: INTERCEPT.to_owned(),
            value: linear.intercept,
            uncertainty: inference.and_then(|inference| inference.intercept),
        };
        // A column may be named like another's indicator, and a JSON key must not occur twice.
        let mut taken = HashSet::from([INTERCEPT.to_owned()]);
        let mut distinct = |mut name: String| {
            while !taken.insert(name.clone()) {
                name.push_str(" (input)");
            }
            name
        };
        let slopes = self.schema.terms().into_iter().enumerate().map(|(place, name)| Term {
            name: distinct(name),
            value: linear.coefficients[place],
            uncertainty: inference.map(|inference| inference.coefficients[place]),
        });
        std::iter::once(intercept).chain(slopes).collect()
    }
}

fn confidence_interval(estimate: &Estimate) -> [f64; 2] {
    estimate.interval(CONFIDENCE).expect("the level lies between 0 and 1").into()
}
