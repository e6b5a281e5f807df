//! A table made ready for an estimator.

use regressors::{Data, MatRef};
use tabular::Table;

use crate::matrix::Matrix;
use crate::{Census, Entry, Error, LeftOut, Schema, Selection, limits};

/// The inputs, targets and weights of a table's complete rows.
#[derive(Debug)]
pub struct Design {
    schema: Schema,
    left_out: Vec<LeftOut>,
    matrix: Matrix,
    targets: Vec<f64>,
    weights: Option<Vec<f64>>,
    precisions: Option<Vec<f64>>,
}

impl Design {
    /// Chooses the columns and their categories, and encodes the rows. At least one row must be complete.
    pub fn new(table: Table, selection: &Selection) -> Result<Self, Error> {
        if table.rows() == 0 {
            return Err(Error::NoRows);
        }
        let (schema, left_out) = selection.resolve(&table, false)?;
        let (rows, terms) = (table.rows(), schema.width());
        if rows.min(terms) > limits::RANK {
            return Err(Error::TooWide { rows, terms });
        }
        let design = Self { left_out, ..Self::with_schema(table, schema)? };
        if design.counted().next().is_none() {
            return Err(design.census().why_no_rows());
        }
        Ok(design)
    }

    /// Encodes more rows as earlier ones were. It may be that none of them is complete.
    pub(crate) fn with_schema(table: Table, schema: Schema) -> Result<Self, Error> {
        let extras = [Some(schema.target.as_str()), schema.weights.as_deref(), schema.precision.as_deref()];
        let (matrix, extras) = Matrix::new(table, &schema, &Vec::from_iter(extras.into_iter().flatten()))?;
        let mut extras = extras.into_iter();
        let targets = extras.next().unwrap_or_default();
        let mut factors = |column: &Option<String>| {
            let Some(column) = column else { return Ok(None) };
            let values = extras.next().unwrap_or_default();
            match values.iter().position(|&value| value < 0.0) {
                Some(index) => Err(Error::NegativeWeight {
                    row: matrix.row_number(index),
                    column: column.clone(),
                    value: values[index],
                }),
                None => Ok(Some(values)),
            }
        };
        let (weights, precisions) = (factors(&schema.weights)?, factors(&schema.precision)?);
        Ok(Self { schema, left_out: Vec::new(), matrix, targets, weights, precisions })
    }

    /// The rows, for any estimator.
    pub fn data(&self) -> Result<Data<'_>, Error> {
        let borrow = || {
            let data = Data::new(self.matrix.x(), &self.targets)?;
            let data = self.weights.as_ref().map_or(Ok(data), |weights| data.with_weights(weights))?;
            self.precisions.as_ref().map_or(Ok(data), |precisions| data.with_precisions(precisions))
        };
        borrow().map_err(|error| self.explain(error))
    }

    pub(crate) fn x(&self) -> MatRef<'_, f64> {
        self.matrix.x()
    }

    pub(crate) fn y(&self) -> &[f64] {
        &self.targets
    }

    /// The columns in use.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The columns that turned out to be of no use.
    pub fn left_out(&self) -> &[LeftOut] {
        &self.left_out
    }

    /// The rows that were dropped.
    pub fn census(&self) -> &Census {
        &self.matrix.census
    }

    /// The places in [`data`](Self::data) of the rows whose weight and precision are positive.
    pub fn counted(&self) -> impl Iterator<Item = usize> {
        let factors = [&self.weights, &self.precisions];
        (0..self.targets.len())
            .filter(move |&index| factors.into_iter().flatten().all(|factors| factors[index] > 0.0))
    }

    /// The precision of the row at `index` of [`data`](Self::data): 1, unless a column gives it.
    pub fn precision(&self, index: usize) -> f64 {
        self.precisions.as_ref().map_or(1.0, |precisions| precisions[index])
    }

    /// The user's number for the row at `index` of [`data`](Self::data), with dropped rows counted.
    pub fn row_number(&self, index: usize) -> usize {
        self.matrix.row_number(index)
    }

    /// What each input holds in the row at `index` of [`data`](Self::data).
    pub fn entries(&self, index: usize) -> Vec<Entry<'_>> {
        self.schema.decode(self.matrix.x().row(index).iter().copied())
    }

    /// Restates an estimator's error about [`data`](Self::data) in the user's row numbers and column names.
    pub fn explain(&self, error: regressors::Error) -> Error {
        self.matrix.explain(&self.schema, error)
    }
}
