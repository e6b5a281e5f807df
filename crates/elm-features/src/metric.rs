//! Which directions of the inputs matter, and how much.

use faer::{Col, Mat, MatRef};
use rand::{Rng, RngExt};
use rand_distr::StandardNormal;

use crate::Error;
use crate::error::check_count;

/// The power to which the gradients' mean outer product is raised. Below 1, weak directions are not lost.
const POWER: f64 = 0.75;
/// The share of the variance that stays even over the inputs, so that a direction once missed can be found later.
const EVEN_SHARE: f64 = 0.02;

/// The covariance from which an [`Adaptive`](crate::Adaptive) layer's weights are drawn. Its trace is 1.
#[derive(Clone, Debug)]
pub struct Metric {
    /// Orthonormal columns.
    axes: Mat<f64>,
    /// The standard deviation along each axis.
    lengths: Col<f64>,
    /// The standard deviation that every input has besides.
    even: f64,
}

impl Metric {
    /// All directions matter alike.
    pub fn even(inputs: usize) -> Self {
        Self { axes: Mat::zeros(inputs, 0), lengths: Col::zeros(0), even: (inputs as f64).sqrt().recip() }
    }

    /// A direction matters as much as a function changes along it. `gradients` has one row for each point.
    ///
    /// Gradients that are all zero, or not all finite, give the even metric.
    pub fn of_gradients(gradients: MatRef<'_, f64>) -> Self {
        let (inputs, size) = (gradients.ncols(), gradients.norm_max());
        let usable = size.is_normal() && gradients.is_all_finite();
        let Some(svd) = usable.then(|| (gradients / size).thin_svd().ok()).flatten() else {
            return Self::even(inputs);
        };
        let lengths = svd.S().column_vector().map(|value| value.powf(POWER));
        Self {
            axes: svd.V().to_owned(),
            lengths: &lengths * ((1.0 - EVEN_SHARE).sqrt() / lengths.norm_l2()),
            even: (EVEN_SHARE / inputs as f64).sqrt(),
        }
    }

    /// The number of inputs.
    pub fn inputs(&self) -> usize {
        self.axes.nrows()
    }

    /// Each input's share of the variance.
    pub fn importances(&self) -> Vec<f64> {
        let stretched = &self.axes * self.lengths.as_diagonal();
        stretched.row_iter().map(|row| row.squared_norm_l2() + self.even * self.even).collect()
    }

    /// The rows of `x` in coordinates whose Euclidean distances count each direction by how much it matters.
    pub fn coordinates(&self, x: MatRef<'_, f64>) -> Result<Mat<f64>, Error> {
        check_count("inputs", x.ncols(), self.inputs())?;
        if self.axes.ncols() == 0 {
            return Ok(x * self.even);
        }
        Ok(x * (&self.axes * self.lengths.map(|length| length.hypot(self.even)).as_diagonal()))
    }

    /// Random directions with this covariance, one a column.
    pub(crate) fn draw(&self, count: usize, rng: &mut impl Rng) -> Mat<f64> {
        let mut normal = || Mat::from_fn(self.inputs(), count, |_, _| rng.sample::<f64, _>(StandardNormal));
        // The symmetric root does not depend on the signs that the decomposition gave the axes.
        &self.axes * (self.lengths.as_diagonal() * (self.axes.transpose() * normal())) + normal() * self.even
    }
}
