//! Long paths of least squares, solved on one row for each column.
//!
//! If RᵀR holds the products of the intercept, the columns and the target, the rows of R have the same sum of
//! squares as the data for any coefficients. Only its first row involves the intercept, which fits that row exactly.

use faer::Mat;

use super::Products;
use crate::model::Triangle;
use crate::rows::Rows;
use crate::{Error, Penalty, Problem, Scale, Solution, Solver, Step, Stopping};

/// The squared condition number up to which R gives coefficients to eight digits.
const CONDITION: f64 = 1e8;

pub(crate) struct Condensed<'a> {
    column_scales: Option<&'a [f64]>,
    /// The columns and then the target, without the intercept's row.
    table: Mat<f64>,
    /// Their centres, and how far their means lie from those. Zeros if there is no intercept.
    centres: Vec<f64>,
    means: Vec<f64>,
}

impl<'a> Condensed<'a> {
    /// Whether a path of this many `fits` gains from it.
    pub(crate) fn pays(rows: &Rows<'_>, solver: &Solver<'_>, fits: usize) -> bool {
        let size = rows.ncols() + 1;
        solver.loss.shape().quadratic
            && solver.step == Step::Accelerated
            && matches!((solver.scale, solver.stopping), (Scale::Fixed(_), Stopping::Converged { .. }))
            && rows.len() >= 2 * size
            && fits >= 2 + size / 30
    }

    /// `None` if the columns are too nearly dependent.
    pub(crate) fn new(rows: &Rows<'a>) -> Option<Self> {
        let given = rows.problem.products.filter(|products| products.fit(rows));
        let Products { centres, sums, size } = given.cloned().unwrap_or_else(|| Products::new(rows));
        let factor = Triangle::cholesky(sums, size)
            .filter(|factor| factor.amplification(&factor.column_norms()) < CONDITION)?;
        let (r, len) = (factor.as_matrix(), centres.len());
        let first = size - len;
        let mean = |j: usize| if first == 1 { r[(0, j + 1)] / r[(0, 0)] } else { 0.0 };
        let table = r.submatrix(first, first, len, len) * (len as f64 / rows.total_weight).sqrt();
        Some(Self {
            column_scales: rows.problem.column_scales,
            table,
            centres,
            means: (0..len).map(mean).collect(),
        })
    }

    pub(crate) fn path(
        &self,
        solver: &Solver<'_>,
        penalties: &[Penalty],
    ) -> Result<Vec<Result<Solution, Error>>, Error> {
        let columns = self.table.ncols() - 1;
        let design = self.table.subcols(0, columns);
        let problem = Problem::new(&design, self.table.col_as_slice(columns))?.intercept(false);
        let problem = Problem { column_scales: self.column_scales, ..problem };
        Ok(super::expanded(solver.path(&problem, penalties)?, |Solution { coefficients, .. }| {
            let level =
                self.centres[columns] + self.means[columns] - vecmath::dot(&self.means, &coefficients.slopes);
            coefficients.intercept = level - vecmath::dot(&self.centres, &coefficients.slopes);
        }))
    }
}
