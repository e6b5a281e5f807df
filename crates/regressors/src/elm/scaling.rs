//! Bringing inputs into the range where a hidden layer responds.

use faer::{Mat, MatRef};
use serde::{Deserialize, Serialize};

/// (x − origin)/unit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Affine {
    pub(crate) origin: f64,
    pub(crate) unit: f64,
}

impl Affine {
    pub(crate) fn apply(self, value: f64) -> f64 {
        (value - self.origin) / self.unit
    }

    pub(super) fn is_valid(self) -> bool {
        self.origin.is_finite() && self.unit.is_finite() && self.unit > 0.0
    }
}

/// One map for each input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct InputScaling(pub(crate) Vec<Affine>);

impl InputScaling {
    pub(crate) fn scale(&self, x: MatRef<'_, f64>) -> Mat<f64> {
        Mat::from_fn(x.nrows(), x.ncols(), |i, j| self.0[j].apply(x[(i, j)]))
    }
}
