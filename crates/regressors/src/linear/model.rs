//! A fitted linear function.

use hq_solver::Coefficients;
use serde::{Deserialize, Serialize};

use crate::error::check_count;
use crate::{Error, Predictor};

/// `intercept` + x·`coefficients`, in the data's own units.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LinearModel {
    /// The prediction where all inputs are zero.
    pub intercept: f64,
    /// One for each input.
    pub coefficients: Vec<f64>,
}

impl From<Coefficients> for LinearModel {
    fn from(Coefficients { intercept, slopes }: Coefficients) -> Self {
        Self { intercept, coefficients: slopes }
    }
}

impl Predictor for LinearModel {
    fn inputs(&self) -> usize {
        self.coefficients.len()
    }

    fn evaluate(&self, row: &[f64], outputs: &mut [f64]) -> Result<(), Error> {
        check_count("inputs", row.len(), self.inputs())?;
        check_count("outputs", outputs.len(), 1)?;
        outputs[0] = self.intercept + vecmath::dot(row, &self.coefficients);
        Ok(())
    }
}
