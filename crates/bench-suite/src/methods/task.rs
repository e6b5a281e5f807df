//! What a method is given, and the arithmetic on it that several methods share.

use faer::Mat;
use hq_solver::{Coefficients, Penalty, Problem, Solver};
use losses::Squared;
use stats::Split;

use super::MethodError;

/// Keeps a local fit determined when few rows carry its weight.
const LOCAL_RIDGE: Penalty = Penalty::l2(1e-6);

/// Training rows, and the inputs to predict at. It holds no test target, so none can influence a choice.
#[derive(Clone, Debug)]
pub struct Task {
    /// The training inputs. The methods' grids suit inputs in [−1, 1].
    pub x: Mat<f64>,
    /// One target for each row of `x`.
    pub y: Vec<f64>,
    /// The inputs to predict at.
    pub queries: Mat<f64>,
    /// Seeds every random choice.
    pub seed: u64,
}

impl Task {
    /// The task of predicting some training rows from the others.
    pub(super) fn inner(&self, split: &Split) -> Self {
        let inputs = |rows: &[usize]| Mat::from_fn(rows.len(), self.x.ncols(), |i, j| self.x[(rows[i], j)]);
        let (x, queries) = (inputs(&split.train), inputs(&split.test));
        Self { x, y: self.targets(&split.train), queries, seed: self.seed }
    }

    pub(super) fn targets(&self, rows: &[usize]) -> Vec<f64> {
        rows.iter().map(|&row| self.y[row]).collect()
    }

    /// The weighted least-squares plane through the training rows.
    pub(super) fn local_plane(&self, weights: &[f64]) -> Result<Coefficients, MethodError> {
        let design = self.x.as_ref();
        let problem = Problem::new(&design, &self.y)?.weights(weights)?;
        let solver = Solver { scale: hq_solver::Scale::Fixed(1.0), ..Solver::new(&Squared) };
        Ok(solver.solve(&problem, LOCAL_RIDGE)?.coefficients)
    }
}

/// The height of a plane over each row of `x`.
pub(super) fn heights(plane: &Coefficients, x: &Mat<f64>) -> Vec<f64> {
    let mut heights = vec![plane.intercept; x.nrows()];
    for (j, &slope) in plane.slopes.iter().enumerate() {
        vecmath::axpy(&mut heights, slope, x.col_as_slice(j));
    }
    heights
}

/// The squared distance from each row of `x` to one row of `points`.
pub(super) fn squared_distances(x: &Mat<f64>, points: &Mat<f64>, row: usize) -> Vec<f64> {
    let mut squares = vec![0.0; x.nrows()];
    for j in 0..x.ncols() {
        let origin = points[(row, j)];
        vecmath::zip_in_place(&mut squares, x.col_as_slice(j), move |sum, x| {
            sum + (x - origin) * (x - origin)
        });
    }
    squares
}

/// exp(−`rate`·d²) of each squared distance.
pub(super) fn gaussian(mut squares: Vec<f64>, rate: f64) -> Vec<f64> {
    vecmath::map_in_place(
        &mut squares,
        #[inline(always)]
        move |square| vecmath::exp(-rate * square),
    );
    squares
}
