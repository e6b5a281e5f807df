//! A fitted model together with its columns.

use regressors::{Intervals, Model, Online, Predictor};
use serde::{Deserialize, Serialize};
use tabular::Table;

use crate::matrix::Matrix;
use crate::{Census, Error, Schema};

/// All that it takes to predict from a table. Deserialising checks that the parts belong together.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Parts")]
pub struct TableModel {
    #[serde(flatten)]
    pub(crate) parts: Parts,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Parts {
    pub(crate) columns: Schema,
    pub(crate) function: Model,
    pub(crate) intervals: Option<Intervals>,
    pub(crate) online: Option<Online>,
}

/// One prediction for each row of a table.
#[derive(Clone, Debug)]
pub struct Predictions {
    /// NaN where an input is missing or a category is unknown.
    pub values: Vec<f64>,
    /// The lower and the upper bound of each, if they were asked for.
    pub bounds: Option<Vec<(f64, f64)>>,
    /// How many rows have no prediction, and why.
    pub census: Census,
}

impl TryFrom<Parts> for TableModel {
    type Error = Error;

    fn try_from(parts: Parts) -> Result<Self, Error> {
        let terms = parts.columns.width();
        let mut inputs =
            std::iter::once(parts.function.inputs()).chain(parts.online.as_ref().map(Online::inputs));
        if let Some(inputs) = inputs.find(|&inputs| inputs != terms) {
            return Err(Error::Mismatch(format!("they give {terms} numbers a row, and it takes {inputs}")));
        }
        match parts.function.outputs() {
            1 => Ok(Self { parts }),
            outputs => Err(Error::Mismatch(format!("they have one target, and it has {outputs} outputs"))),
        }
    }
}

impl TableModel {
    /// Joins a model of one output to the columns that it was fitted to.
    pub fn new(columns: Schema, function: Model, intervals: Option<Intervals>) -> Result<Self, Error> {
        Parts { columns, function, intervals, online: None }.try_into()
    }

    /// The same predictor without the state of online learning, which holds some of the training rows.
    #[must_use]
    pub fn finished(self) -> Self {
        Self { parts: Parts { online: None, ..self.parts } }
    }

    /// The columns.
    pub fn schema(&self) -> &Schema {
        &self.parts.columns
    }

    /// The function of the encoded inputs.
    pub fn function(&self) -> &Model {
        &self.parts.function
    }

    /// What its prediction intervals come from.
    pub fn intervals(&self) -> Option<&Intervals> {
        self.parts.intervals.as_ref()
    }

    /// Predicts each row of a table that was read with [`Schema::reading_options`].
    pub fn predict(&self, table: Table) -> Result<Predictions, Error> {
        let (matrix, _) = Matrix::new(table, self.schema(), &[])?;
        let complete =
            self.function().predict(matrix.x()).map_err(|error| matrix.explain(self.schema(), error))?;
        let mut values = vec![f64::NAN; matrix.census.rows];
        for (index, value) in complete.into_iter().enumerate() {
            values[matrix.table_index(index)] = value;
        }
        Ok(Predictions { values, bounds: None, census: matrix.census })
    }

    /// Also gives the bounds that hold a share `level` of good rows. They allow for a row's precision, if the model
    /// was fitted with precisions and the table has one for that row.
    pub fn predict_with_bounds(&self, table: Table, level: f64) -> Result<Predictions, Error> {
        let intervals = self.intervals().ok_or(Error::NoIntervals)?;
        let precisions = self.schema().precision.as_ref().and_then(|name| table.column(name).ok());
        let precisions = precisions.map_or(Ok(&[][..]), |column| column.numbers())?.to_vec();
        let predictions = self.predict(table)?;
        let (below, above) = intervals.bounds(0.0, level).map_err(Error::Fit)?;
        let bounds = predictions.values.iter().enumerate().map(|(row, &value)| match precisions.get(row) {
            Some(&precision) if precision > 0.0 => intervals.bounds_at_precision(value, level, precision),
            _ => Ok((value + below, value + above)),
        });
        let bounds = bounds.collect::<Result<_, _>>().map_err(Error::Fit)?;
        Ok(Predictions { bounds: Some(bounds), ..predictions })
    }
}
