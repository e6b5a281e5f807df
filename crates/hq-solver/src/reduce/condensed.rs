//! Long paths of least squares, solved on one row for each column.
//!
//! If RᵀR holds the mean products of the intercept, the columns and the target, the rows of R have the same sum of
//! squares as the data for any coefficients. Only its first row involves the intercept, which fits that row exactly.

use faer::Mat;

use crate::model::Triangle;
use crate::rows::{Rows, Weighting};
use crate::{Error, Penalty, Problem, Scale, Solution, Solver, Step, Stopping};

/// The squared condition number up to which R gives coefficients to eight digits.
const CONDITION: f64 = 1e8;

pub(crate) struct Condensed<'a> {
    rows: &'a Rows<'a>,
    /// The columns and then the target, without the intercept's row.
    table: Mat<f64>,
    /// That row divided by its first entry: their means. Zeros if there is no intercept.
    means: Vec<f64>,
}

impl<'a> Condensed<'a> {
    /// `None` if it would not pay, or if the columns are too nearly dependent.
    pub(crate) fn new(rows: &'a Rows<'a>, solver: &Solver<'_>, penalties: &[Penalty]) -> Option<Self> {
        let size = rows.ncols() + 1;
        let applies = solver.loss.shape().quadratic
            && solver.step == Step::Accelerated
            && matches!((solver.scale, solver.stopping), (Scale::Fixed(_), Stopping::Converged { .. }));
        if !applies || rows.len() < 2 * size || penalties.len() < 2 + size / 30 {
            return None;
        }
        let parameters: Vec<usize> = rows.free_parameters().chain([size]).collect();
        let factor = Triangle::cholesky(rows.gram::<f64>(Weighting::plain(&parameters), 1), parameters.len())
            .filter(|factor| factor.amplification(&factor.column_norms()) < CONDITION)?;
        let (r, first) = (factor.as_matrix(), parameters.len() - size);
        let mean = |j: usize| if first == 1 { r[(0, j + 1)] / r[(0, 0)] } else { 0.0 };
        let table = r.submatrix(first, first, size, size) * (size as f64).sqrt();
        Some(Self { rows, table, means: (0..size).map(mean).collect() })
    }

    pub(crate) fn path(
        &self,
        solver: &Solver<'_>,
        penalties: &[Penalty],
    ) -> Result<Vec<Result<Solution, Error>>, Error> {
        let columns = self.rows.ncols();
        let design = self.table.subcols(0, columns);
        let problem = Problem::new(&design, self.table.col_as_slice(columns))?.intercept(false);
        let problem = Problem { column_scales: self.rows.problem.column_scales, ..problem };
        Ok(super::expanded(solver.path(&problem, penalties)?, |Solution { coefficients, .. }| {
            let level = self.rows.target_centre + self.means[columns]
                - vecmath::dot(&self.means, &coefficients.slopes);
            coefficients.intercept = level - vecmath::dot(&self.rows.centres, &coefficients.slopes);
        }))
    }
}
