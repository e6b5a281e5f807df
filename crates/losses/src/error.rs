//! Why a loss cannot be built.

use thiserror::Error;

/// A parameter out of range, or a spelling that names no loss.
#[derive(Clone, Debug, PartialEq, Error)]
#[non_exhaustive]
pub enum Error {
    /// A parameter is out of range, or not a number.
    #[error("{name} is {value:?}, but must be {expected}")]
    Parameter {
        /// The parameter.
        name: &'static str,
        /// The value given.
        value: f64,
        /// The values allowed.
        expected: &'static str,
    },
    /// No loss has this name.
    #[error("there is no loss named `{0}`; the losses are {names}", names = crate::names().collect::<Vec<_>>().join(", "))]
    UnknownName(String),
    /// Text stands where a number must.
    #[error("`{text}` in the loss `{term}` is not a number")]
    NotANumber {
        /// The text.
        text: String,
        /// The term that holds it.
        term: String,
    },
    /// A constant was given to a loss that has none.
    #[error("the loss `{0}` takes no constant")]
    NoConstant(&'static str),
}

/// Passes `value` on if `holds`.
pub(crate) fn require(
    holds: bool,
    name: &'static str,
    value: f64,
    expected: &'static str,
) -> Result<f64, Error> {
    if holds { Ok(value) } else { Err(Error::Parameter { name, value, expected }) }
}

/// A width or a coefficient. The range keeps its square and the square's inverse finite.
pub(crate) fn positive(name: &'static str, value: f64) -> Result<f64, Error> {
    require((1e-100..=1e100).contains(&value), name, value, "positive (from 1e-100 to 1e100)")
}

/// The asymmetry τ.
pub(crate) fn asymmetry(tau: f64) -> Result<f64, Error> {
    require(tau > 0.0 && tau < 1.0, "tau", tau, "strictly between 0 and 1")
}
