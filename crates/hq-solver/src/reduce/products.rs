//! The sums of products that least squares needs, which the folds of a cross-validation can share.

use crate::rows::{Rows, Weighting};
use crate::{Error, Problem};

/// A difference that keeps less than this share of a sum of squares has lost too many digits.
const LEAST_KEPT: f64 = 0.01;

/// Σ weight·precision·zzᵀ over a problem's rows, where z is 1, the centred columns, and the centred target.
///
/// [`Solver::products`](crate::Solver::products) takes them once. Each fold then subtracts its few test rows, and
/// hands the rest to [`Problem::with_products`].
#[derive(Clone, Debug)]
pub struct Products {
    /// Of each column, and then of the target.
    pub(super) centres: Vec<f64>,
    /// The lower triangle by columns. The 1 is left out if there is no intercept.
    pub(super) sums: Vec<f64>,
    pub(super) size: usize,
}

impl Products {
    pub(crate) fn new(rows: &Rows<'_>) -> Self {
        let parameters: Vec<usize> = rows.free_parameters().chain([rows.ncols() + 1]).collect();
        let (mut sums, weight) = (rows.gram::<f64>(Weighting::plain(&parameters), 1), rows.total_weight);
        vecmath::map_in_place(&mut sums, move |mean| mean * weight);
        Self { centres: [&rows.centres[..], &[rows.target_centre]].concat(), sums, size: parameters.len() }
    }

    /// The products without the rows of `part`. `None` if those are so large that round-off would be left.
    pub fn without(&self, part: &Problem<'_>) -> Result<Option<Self>, Error> {
        let Some((&target_centre, centres)) = self.centres.split_last() else { return Ok(None) };
        let mut rows = Rows::new(part.column_centres(centres)?.intercept(self.size > self.centres.len()))?;
        rows.target_centre = target_centre;
        let mut rest = Self::new(&rows);
        vecmath::zip_in_place(&mut rest.sums, &self.sums, |part, whole| whole - part);
        let mut squares = rest.sums.iter().zip(&self.sums).step_by(self.size + 1);
        Ok(squares.all(|(kept, whole)| *kept >= LEAST_KEPT * whole).then_some(rest))
    }

    pub(super) fn fit(&self, rows: &Rows<'_>) -> bool {
        self.centres.len() == rows.ncols() + 1 && self.size == rows.free_parameters().len() + 1
    }
}
