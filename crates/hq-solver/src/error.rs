//! Why there is no solution.

use thiserror::Error;

use crate::Solution;

/// Bad input, or a fit that did not converge. Fields count rows and columns from 0, and messages from 1.
#[derive(Clone, Debug, PartialEq, Error)]
#[non_exhaustive]
pub enum Error {
    /// There are no rows, or none has a positive weight.
    #[error("there are no rows to fit")]
    NoRows,
    /// A slice does not match the design.
    #[error("there are {found} {what}, but {expected} are needed")]
    Length {
        /// What the slice holds.
        what: &'static str,
        /// The length that the design calls for.
        expected: usize,
        /// Its length.
        found: usize,
    },
    /// The design holds NaN or an infinity.
    #[error("the input in row {}, column {} is {value}, but must be a finite number", row + 1, column + 1)]
    NotFinite {
        /// Its row.
        row: usize,
        /// Its column.
        column: usize,
        /// The value.
        value: f64,
    },
    /// An entry of a slice is out of range.
    #[error("{what} {} is {value:?}, but must be {expected}", index + 1)]
    Entry {
        /// What the slice holds, as in "the target of row".
        what: &'static str,
        /// The entry's place.
        index: usize,
        /// The value.
        value: f64,
        /// The values allowed.
        expected: &'static str,
    },
    /// A setting is out of range.
    #[error("{name} is {value:?}, but must be {expected}")]
    Parameter {
        /// The setting.
        name: &'static str,
        /// The value given.
        value: f64,
        /// The values allowed.
        expected: &'static str,
    },
    /// Finite input whose squares are not.
    #[error("the objective overflows: some values are too large for this loss and scale")]
    Overflow,
    /// The optimality conditions do not hold at the last iterate, whose stop reason says why the loop ended.
    #[error("the fit did not converge: {} after {} iterations", .0.stop, .0.iterations())]
    NotConverged(Box<Solution>),
}

impl Error {
    /// The last iterate of a fit that did not converge, for a caller that only compares it or starts from it.
    pub fn last_iterate(self) -> Result<Solution, Self> {
        match self {
            Self::NotConverged(solution) => Ok(*solution),
            other => Err(other),
        }
    }
}

/// The values that a number may take.
#[derive(Clone, Copy)]
pub(crate) enum Range {
    Finite,
    NonNegative,
    /// Positive, with a finite square and inverse square.
    Magnitude,
}

impl Range {
    /// What is expected, if `value` is not that.
    #[inline]
    fn missed_by(self, value: f64) -> Option<&'static str> {
        match self {
            Self::Finite => (!value.is_finite()).then_some("a finite number"),
            Self::NonNegative => (!(0.0..f64::INFINITY).contains(&value)).then_some("finite and at least 0"),
            Self::Magnitude => {
                (!(1e-140..=1e140).contains(&value)).then_some("positive (from 1e-140 to 1e140)")
            }
        }
    }

    pub(crate) fn check(self, name: &'static str, value: f64) -> Result<(), Error> {
        self.missed_by(value).map_or(Ok(()), |expected| Err(Error::Parameter { name, value, expected }))
    }

    pub(crate) fn check_entry(self, what: &'static str, index: usize, value: f64) -> Result<(), Error> {
        self.missed_by(value).map_or(Ok(()), |expected| Err(Error::Entry { what, index, value, expected }))
    }

    /// Checks a slice's length and entries. `names` are what to call all of them and one of them.
    pub(crate) fn check_all(self, names: [&'static str; 2], values: &[f64], len: usize) -> Result<(), Error> {
        if values.len() != len {
            return Err(Error::Length { what: names[0], expected: len, found: values.len() });
        }
        if matches!(self, Self::Finite) && vecmath::sum(values).is_finite() {
            return Ok(());
        }
        let first_bad = values.iter().position(|&value| self.missed_by(value).is_some());
        first_bad.map_or(Ok(()), |index| self.check_entry(names[1], index, values[index]))
    }
}
