//! A fitted model together with its columns.

use regressors::{Model, Predictor};
use serde::{Deserialize, Serialize};
use tabular::Table;

use crate::matrix::Matrix;
use crate::{Census, Error, Schema};

/// All that it takes to predict from a table.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TableModel {
    columns: Schema,
    function: Model,
}

/// One prediction for each row of a table.
#[derive(Clone, Debug)]
pub struct Predictions {
    /// NaN where an input is missing or a category is unknown.
    pub values: Vec<f64>,
    /// How many such rows there are.
    pub census: Census,
}

impl TableModel {
    /// Joins a model of one output to the columns that it was fitted to.
    pub fn new(columns: Schema, function: Model) -> Result<Self, Error> {
        Self { columns, function }.checked()
    }

    pub(crate) fn checked(self) -> Result<Self, Error> {
        let (terms, inputs) = (self.columns.width(), self.function.inputs());
        if terms != inputs {
            return Err(Error::Mismatch(format!("they give {terms} numbers a row, and it takes {inputs}")));
        }
        // The function checks that its own parts match as it runs.
        self.function
            .evaluate(&vec![0.0; terms], &mut [0.0])
            .map_err(|error| Error::Mismatch(error.to_string()))?;
        Ok(self)
    }

    /// The columns.
    pub fn schema(&self) -> &Schema {
        &self.columns
    }

    /// The function of the encoded inputs.
    pub fn function(&self) -> &Model {
        &self.function
    }

    /// Predicts each row of a table that was read with [`Schema::reading_options`].
    pub fn predict(&self, table: Table) -> Result<Predictions, Error> {
        let (matrix, _) = Matrix::new(table, &self.columns, &[])?;
        let complete =
            self.function.predict(matrix.x()).map_err(|error| matrix.explain(&self.columns, error))?;
        let mut values = vec![f64::NAN; matrix.census.rows];
        for (index, value) in complete.into_iter().enumerate() {
            values[matrix.table_index(index)] = value;
        }
        Ok(Predictions { values, census: matrix.census })
    }
}
