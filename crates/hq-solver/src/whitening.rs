//! Coordinates in which a problem's columns are orthonormal. Leverages and standard errors are sums over them.

use faer::{Mat, MatRef};

use crate::error::Range;
use crate::model::{Model, Penalties, Precision};
use crate::rows::{Rows, Weighting};
use crate::{Error, Penalty, Problem};

/// The squared condition number up to which the inverse of a Gram matrix has six digits.
const GRAM_CONDITION: f64 = 1e7;

/// The linear map from a row x to the z with Σ weight·precision·zzᵀ + ridge = I.
#[derive(Clone, Debug)]
pub struct Whitening {
    /// The design's columns that take part, and their centres.
    columns: Vec<(usize, f64)>,
    /// z = (1, x − centres)·map.
    map: Mat<f64>,
}

impl Whitening {
    /// Whitens the intercept and those columns that `is_used`, under the ridge `l2`.
    pub fn new(problem: &Problem<'_>, l2: f64, is_used: impl Fn(usize) -> bool) -> Result<Self, Error> {
        Range::NonNegative.check("l2", l2)?;
        let rows = Rows::new(*problem)?;
        let parameters: Vec<usize> = rows.free_parameters().filter(|&j| j == 0 || is_used(j - 1)).collect();
        let weighting = Weighting::plain(&parameters);
        let penalties = Penalties::new(Penalty::l2(l2), &rows.penalty_scales);
        let mut model = Model::new(&rows, weighting, &penalties, Precision::Gram)?;
        if model.precision < Precision::Exact && model.condition() > GRAM_CONDITION {
            model = Model::new(&rows, weighting, &penalties, Precision::Exact)?;
        }
        let root = model.inverse_root(&rows.penalty_scales) / rows.total_weight.sqrt();
        let columns: Vec<(usize, f64)> =
            parameters.iter().filter_map(|j| j.checked_sub(1)).map(|j| (j, rows.centres[j])).collect();
        let mut map = Mat::zeros(columns.len() + 1, root.ncols());
        map.subrows_mut(usize::from(!problem.intercept), root.nrows()).copy_from(root);
        Ok(Self { columns, map })
    }

    /// The length of z: the number of independent columns, the intercept included.
    pub fn rank(&self) -> usize {
        self.map.ncols()
    }

    /// The z of each row of `x`, which has the design's columns.
    pub fn rows(&self, x: MatRef<'_, f64>) -> Mat<f64> {
        let mut centred = Mat::ones(x.nrows(), self.map.nrows());
        for (place, &(j, centre)) in self.columns.iter().enumerate() {
            let values = centred.col_as_slice_mut(place + 1).iter_mut();
            values.zip(x.col(j).iter()).for_each(|(slot, value)| *slot = value - centre);
        }
        centred * &self.map
    }

    /// The matrix that turns coefficients of z into the intercept and the slopes of the columns used.
    pub fn coefficients(&self) -> Mat<f64> {
        let mut map = self.map.clone();
        for (place, &(_, centre)) in self.columns.iter().enumerate() {
            (0..map.ncols()).for_each(|k| map[(0, k)] -= centre * self.map[(place + 1, k)]);
        }
        map
    }
}
