//! One named, typed column.

use crate::{CellError, CellProblem, cell::date};

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Numbers.
    Numbers,
    /// Dates and times.
    Times,
    /// Words.
    Categories,
}

/// The cells of a column, one for each data row.
#[derive(Clone, Debug, PartialEq)]
pub enum Values {
    /// Finite numbers, and NaN where a cell is missing.
    Numbers(Vec<f64>),
    /// Days since 1970-01-01 00:00 UTC, and NaN where a cell is missing. A time with no offset counts as UTC,
    /// and one with no date as a fraction of a day.
    Times(Vec<f64>),
    /// Words.
    Categories(Categories),
}

/// A column of words. Spellings with the same [`fold`](crate::fold) are one level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Categories {
    pub(crate) levels: Vec<String>,
    pub(crate) codes: Vec<Option<u32>>,
}

impl Categories {
    /// The commonest spelling of each level that occurs, sorted by [`fold`](crate::fold).
    pub fn levels(&self) -> &[String] {
        &self.levels
    }

    /// Each row's place in [`levels`](Self::levels), or `None` where the cell is missing.
    pub fn codes(&self) -> &[Option<u32>] {
        &self.codes
    }

    /// Each row's level.
    pub fn iter(&self) -> impl Iterator<Item = Option<&str>> {
        self.codes.iter().map(|code| code.map(|code| self.levels[code as usize].as_str()))
    }

    /// Whether the column names its rows: there are several texts, and none occurs twice.
    pub fn is_identifier(&self) -> bool {
        self.levels.len() > 1 && self.levels.len() == self.codes.iter().flatten().count()
    }
}

/// A column of a [`Table`](crate::Table).
#[derive(Clone, Debug)]
pub struct Column {
    pub(crate) name: String,
    pub(crate) values: Result<Values, CellError>,
    pub(crate) as_written: Option<Vec<String>>,
    pub(crate) first_row: usize,
}

impl Column {
    /// The name in the header without stray spaces, or else `x1`, `x2`, … by the column's place in the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The cells, or the first one that keeps the column from being read.
    pub fn values(&self) -> Result<&Values, CellError> {
        self.values.as_ref().map_err(Clone::clone)
    }

    /// [`values`](Self::values) without a copy.
    pub fn into_values(self) -> Result<Values, CellError> {
        self.values
    }

    /// The cells of a column that has to hold numbers.
    pub fn numbers(&self) -> Result<&[f64], CellError> {
        let first = match self.values()? {
            Values::Numbers(numbers) => return Ok(numbers),
            Values::Times(days) => {
                days.iter().position(|day| !day.is_nan()).map(|index| (index, date::spell(days[index])))
            }
            Values::Categories(words) => {
                words.iter().enumerate().find_map(|(index, word)| Some((index, word?.to_owned())))
            }
        };
        let (index, text) = first.unwrap_or_default();
        let (row, column) = (self.first_row + index, self.name.clone());
        Err(CellError { row, column, text, problem: CellProblem::NotANumber })
    }

    /// [`numbers`](Self::numbers) without a copy.
    pub fn into_numbers(self) -> Result<Vec<f64>, CellError> {
        match self.values {
            Ok(Values::Numbers(numbers)) => Ok(numbers),
            _ => self.numbers().map(<[f64]>::to_vec),
        }
    }

    /// Whether every cell is missing. Such a column has a name in the header but nothing to fit.
    pub fn is_empty(&self) -> bool {
        match &self.values {
            Ok(Values::Numbers(values) | Values::Times(values)) => values.iter().all(|value| value.is_nan()),
            Ok(Values::Categories(words)) => words.levels.is_empty(),
            Err(_) => false,
        }
    }

    /// The text of each cell, if [`Options::as_written`](crate::Options::as_written) names this column.
    pub fn as_written(&self) -> Option<&[String]> {
        self.as_written.as_deref()
    }
}

impl Values {
    /// Which variant this is.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Numbers(_) => Kind::Numbers,
            Self::Times(_) => Kind::Times,
            Self::Categories(_) => Kind::Categories,
        }
    }
}
