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
        mapped(x, |j, value| self.0[j].apply(value))
    }
}

/// `map(j, value)` of each value in each column j.
pub(super) fn mapped(x: MatRef<'_, f64>, map: impl Fn(usize, f64) -> f64 + Sync) -> Mat<f64> {
    let mut result = Mat::zeros(x.nrows(), x.ncols());
    vecmath::tasks::map(result.col_iter_mut().enumerate(), 20 * x.nrows() * x.ncols(), |(j, column)| {
        column.iter_mut().zip(x.col(j).iter()).for_each(|(slot, &value)| *slot = map(j, value));
    });
    result
}
