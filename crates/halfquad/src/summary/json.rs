//! The summary for scripts. `docs/command.md` lists the keys.

use regressors::{Estimate, Model};
use serde::Serialize;

use super::{Seconds, Summary, Term, confidence_interval};
use crate::output::terminal::Ordered;

#[derive(Serialize)]
struct Json<'a> {
    model: String,
    target: &'a str,
    rows: usize,
    rows_dropped: usize,
    missing: Ordered<&'a str, usize>,
    left_out: Ordered<&'a str, String>,
    intercept: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    coefficients: Option<Ordered<String, f64>>,
    #[serde(flatten)]
    inference: Option<JsonInference>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<usize>,
    scale: f64,
    loss_weights: Ordered<String, f64>,
    l1: f64,
    l2: f64,
    parameters: Ordered<&'a str, f64>,
    objective: Option<f64>,
    iterations: Option<usize>,
    r_squared: Option<f64>,
    outliers: Option<&'a [usize]>,
    notes: &'a [String],
    seconds: Seconds,
}

#[derive(Serialize)]
struct JsonInference {
    std_errors: Ordered<String, f64>,
    confidence_intervals: Ordered<String, [f64; 2]>,
    p_values: Ordered<String, f64>,
}

impl Summary {
    pub(crate) fn json(&self) -> impl Serialize {
        let (terms, hindsight) = (self.terms(), self.hindsight.as_ref());
        let missing = self.census.gaps.iter().map(|gaps| (gaps.column.as_str(), gaps.missing + gaps.unknown));
        let left_out = self.left_out.iter().map(|left| (left.column.as_str(), left.reason.to_string()));
        Json {
            model: self.name.spelling(),
            target: &self.schema.target,
            rows: self.earlier_rows + self.rows,
            rows_dropped: self.census.dropped,
            missing: Ordered(missing.collect()),
            left_out: Ordered(left_out.collect()),
            intercept: match &self.model {
                Model::Linear(linear) => linear.intercept,
                Model::Elm(elm) => elm.readouts()[0].intercept,
            },
            coefficients: terms
                .get(1..)
                .map(|slopes| Ordered(slopes.iter().map(|term| (term.name.clone(), term.value)).collect())),
            inference: self.inference.is_some().then(|| JsonInference {
                std_errors: by_name(&terms, |estimate| estimate.standard_error),
                confidence_intervals: by_name(&terms, confidence_interval),
                p_values: by_name(&terms, Estimate::p_value),
            }),
            nodes: if let Model::Elm(elm) = &self.model { Some(elm.layer().nodes()) } else { None },
            scale: self.scale,
            loss_weights: Ordered(self.loss_weights.clone()),
            l1: self.penalty.l1,
            l2: self.penalty.l2,
            parameters: Ordered(self.parameters.clone()),
            objective: hindsight.map(|hindsight| hindsight.objective),
            iterations: hindsight.map(|hindsight| hindsight.iterations),
            r_squared: hindsight.map(|hindsight| hindsight.r_squared),
            outliers: hindsight.map(|hindsight| hindsight.outliers.as_slice()),
            notes: &self.notes,
            seconds: self.seconds,
        }
    }
}

fn by_name<T>(terms: &[Term], part: fn(&Estimate) -> T) -> Ordered<String, T> {
    Ordered(
        terms.iter().filter_map(|term| Some((term.name.clone(), part(term.uncertainty.as_ref()?)))).collect(),
    )
}
