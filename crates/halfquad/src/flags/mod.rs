//! The groups of flags that several commands share, and checks of their values.

mod columns;
mod model;
mod reading;

pub(crate) use columns::{ColumnFlags, Names};
pub(crate) use model::{FoldFlags, ModelFlags, ModelName};
pub(crate) use reading::ReadingFlags;

/// A whole number from `LEAST` to `MOST`.
pub(crate) fn count<const LEAST: usize, const MOST: usize>(text: &str) -> Result<usize, String> {
    let count = text.parse().ok().filter(|count| (LEAST..=MOST).contains(count));
    count.ok_or_else(|| format!("it must be a whole number from {LEAST} to the limit of {MOST}"))
}

pub(crate) fn probability(text: &str) -> Result<f64, String> {
    number(text, |value| value > 0.0 && value < 1.0, "a number strictly between 0 and 1")
}

fn positive(text: &str) -> Result<f64, String> {
    number(text, |value| (1e-100..=1e100).contains(&value), "a positive number, from 1e-100 to 1e100")
}

fn non_negative(text: &str) -> Result<f64, String> {
    number(text, |value| value >= 0.0, "a number of at least 0")
}

fn number(text: &str, allowed: fn(f64) -> bool, expected: &str) -> Result<f64, String> {
    let value = text.trim().parse().ok().filter(|&value: &f64| value.is_finite() && allowed(value));
    value.ok_or_else(|| format!("it must be {expected}"))
}
