//! Fitted models, and prediction from them.

use faer::MatRef;
use serde::{Deserialize, Serialize};

use crate::error::check_count;
use crate::{ElmModel, Error, LinearModel};

/// Rows in one task.
const BLOCK_ROWS: usize = 2048;

/// A fitted function. A row's prediction has the same bits alone and in any matrix.
pub trait Predictor: Send + Sync {
    /// The number of inputs.
    fn inputs(&self) -> usize;

    /// The number of outputs.
    fn outputs(&self) -> usize {
        1
    }

    /// Writes all outputs of one row, whose values are not checked.
    fn evaluate(&self, row: &[f64], outputs: &mut [f64]) -> Result<(), Error>;

    /// The prediction for one row, from a model with one output. It allocates nothing.
    fn predict_one(&self, row: &[f64]) -> Result<f64, Error> {
        let mut output = [0.0];
        evaluate_checked(self, 0, row, &mut output)?;
        Ok(output[0])
    }

    /// The predictions for the rows of `x`, on threads. Several outputs stand side by side, row after row.
    fn predict(&self, x: MatRef<'_, f64>) -> Result<Vec<f64>, Error> {
        check_count("inputs", x.ncols(), self.inputs())?;
        let outputs = self.outputs().max(1);
        let mut predictions = vec![0.0; x.nrows() * outputs];
        let blocks = (0..).step_by(BLOCK_ROWS).zip(predictions.chunks_mut(BLOCK_ROWS * outputs));
        let results = vecmath::tasks::map(blocks, x.nrows() * (64 + 4 * x.ncols()), |(first, block)| {
            let mut row = vec![0.0; x.ncols()];
            (first..).zip(block.chunks_mut(outputs)).try_for_each(|(index, outputs)| {
                row.iter_mut().zip(x.row(index).iter()).for_each(|(slot, &value)| *slot = value);
                evaluate_checked(self, index, &row, outputs)
            })
        });
        results.into_iter().collect::<Result<(), Error>>()?;
        Ok(predictions)
    }
}

fn evaluate_checked(
    model: &(impl Predictor + ?Sized),
    index: usize,
    row: &[f64],
    outputs: &mut [f64],
) -> Result<(), Error> {
    if let Some(column) = row.iter().position(|value| !value.is_finite()) {
        return Err(hq_solver::Error::NotFinite { row: index, column, value: row[column] }.into());
    }
    model.evaluate(row, outputs)?;
    if outputs.iter().all(|output| output.is_finite()) { Ok(()) } else { Err(Error::Overflow { row: index }) }
}

/// Either kind of model, for programs that choose at run time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Model {
    /// A linear model.
    Linear(LinearModel),
    /// An extreme learning machine.
    Elm(ElmModel),
}

impl Model {
    fn inner(&self) -> &dyn Predictor {
        match self {
            Self::Linear(model) => model,
            Self::Elm(model) => model,
        }
    }
}

impl Predictor for Model {
    fn inputs(&self) -> usize {
        self.inner().inputs()
    }

    fn outputs(&self) -> usize {
        self.inner().outputs()
    }

    fn evaluate(&self, row: &[f64], outputs: &mut [f64]) -> Result<(), Error> {
        self.inner().evaluate(row, outputs)
    }
}

impl From<LinearModel> for Model {
    fn from(model: LinearModel) -> Self {
        Self::Linear(model)
    }
}

impl From<ElmModel> for Model {
    fn from(model: ElmModel) -> Self {
        Self::Elm(model)
    }
}
