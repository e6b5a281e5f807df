//! Numbers such as −200 or 9999 that probably stand for a missing cell.

use crate::{Design, Encoding};

/// The rows that are looked at.
const SAMPLE_ROWS: usize = 1000;
/// Fewer repeats than this are stray values, which a robust fit deals with.
const LEAST_REPEATS: usize = 5;
/// A column with fewer other values than this may be a rating, in which any gap means little.
const LEAST_OTHERS: usize = 10;

/// A number that looks like a code for "missing".
#[derive(Clone, Debug, PartialEq)]
pub struct SuspectedCode {
    /// The number.
    pub value: f64,
    /// The columns in which it stands out.
    pub columns: Vec<String>,
}

impl Design {
    /// Whole numbers, negative or all nines, that recur far beyond all other values of the target or an input.
    pub fn suspected_codes(&self) -> Vec<SuspectedCode> {
        let (x, y, schema) = (self.x(), self.y(), self.schema());
        let sample = || (0..y.len()).step_by(y.len().div_ceil(SAMPLE_ROWS).max(1));
        let mut codes: Vec<SuspectedCode> = Vec::new();
        let mut inspect = |name: &String, values: Vec<f64>| {
            for value in [f64::min, f64::max].into_iter().filter_map(|end| code_at(end, &values)) {
                match codes.iter_mut().find(|code| code.value == value) {
                    Some(code) => code.columns.push(name.clone()),
                    None => codes.push(SuspectedCode { value, columns: vec![name.clone()] }),
                }
            }
        };
        inspect(&schema.target, sample().map(|row| y[row]).collect());
        let mut term = 0;
        for input in &schema.inputs {
            if input.encoding == Encoding::Number {
                inspect(&input.name, sample().map(|row| x[(row, term)]).collect());
            }
            term += input.encoding.width();
        }
        codes
    }
}

/// The value at one `end`, if it looks like a code.
fn code_at(end: fn(f64, f64) -> f64, values: &[f64]) -> Option<f64> {
    let code = values.iter().copied().reduce(end)?;
    let is_nines = (2..10).any(|digits| code == 10_f64.powi(digits) - 1.0);
    if !(is_nines || code < 0.0 && code.fract() == 0.0) {
        return None;
    }
    let mut others = Vec::from_iter(values.iter().copied().filter(|&value| value != code));
    if values.len() - others.len() < LEAST_REPEATS {
        return None;
    }
    let gap = (code - others.iter().copied().reduce(end)?).abs();
    let spread = vecmath::quantile(&mut others, 0.75)? - vecmath::quantile(&mut others, 0.25)?;
    others.sort_by(f64::total_cmp);
    others.dedup();
    // In a column of mostly one value the spread is 0, and the step between values is what a gap must exceed.
    let step = (others.last()? - others.first()?) / others.len() as f64;
    (others.len() >= LEAST_OTHERS && gap > (0.5 * spread).max(5.0 * step)).then_some(code)
}
