//! Fits with more columns than rows and no L1 penalty, solved in the space that the rows span.
//!
//! A part of β outside that space changes no fitted value and only adds to ‖β‖. This is the second branch of
//! L1-ACELM's Eq. 7, for any loss: the systems to solve are rows × rows.

use faer::{ColRef, Mat};

use crate::rows::Rows;
use crate::{Coefficients, Error, Penalty, Problem, Solution, Solver, Start};

pub(crate) struct RowSpace<'a> {
    rows: &'a Rows<'a>,
    /// Orthonormal columns that span the centred and scaled rows.
    basis: Mat<f64>,
    /// The rows' coordinates in that basis.
    design: Mat<f64>,
}

impl<'a> RowSpace<'a> {
    pub(crate) fn pays(rows: &Rows<'_>, penalties: &[Penalty]) -> bool {
        rows.ncols() > rows.len() && penalties.iter().all(|penalty| penalty.l1 == 0.0)
    }

    pub(crate) fn new(rows: &'a Rows<'a>) -> Result<Self, Error> {
        rows.problem.check_design()?;
        let mut scratch = Vec::new();
        let x = rows.problem.design.block(0..rows.len(), &mut scratch);
        let transposed = Mat::from_fn(rows.ncols(), rows.len(), |j, i| {
            (x[(i, j)] - rows.centres[j]) / rows.penalty_scales[j + 1]
        });
        let basis = transposed.qr().compute_thin_Q();
        Ok(Self { rows, design: transposed.transpose() * &basis, basis })
    }

    pub(crate) fn path(
        &self,
        solver: &Solver<'_>,
        penalties: &[Penalty],
    ) -> Result<Vec<Result<Solution, Error>>, Error> {
        let problem = Problem {
            design: &self.design,
            column_centres: None,
            column_scales: None,
            products: None,
            ..self.rows.problem
        };
        let reduced_start;
        let mut solver = *solver;
        if let Start::Given(start) = solver.start {
            reduced_start = self.reduce(start)?;
            solver.start = Start::Given(&reduced_start);
        }
        Ok(super::expanded(solver.path(&problem, penalties)?, |solution| self.expand(solution)))
    }

    fn reduce(&self, coefficients: &Coefficients) -> Result<Coefficients, Error> {
        let mut theta = self.rows.parameters(coefficients)?;
        vecmath::zip_in_place(&mut theta[1..], &self.rows.penalty_scales[1..], |slope, scale| slope * scale);
        let slopes = self.basis.transpose() * ColRef::from_slice(&theta[1..]);
        Ok(Coefficients { intercept: theta[0], slopes: slopes.iter().copied().collect() })
    }

    fn expand(&self, solution: &mut Solution) {
        let scaled = &self.basis * ColRef::from_slice(&solution.coefficients.slopes);
        let slopes = scaled.iter().zip(&self.rows.penalty_scales[1..]).map(|(slope, scale)| slope / scale);
        let theta: Vec<f64> = std::iter::once(solution.coefficients.intercept).chain(slopes).collect();
        solution.coefficients = self.rows.coefficients(&theta);
        if !solution.collinear.is_empty() {
            solution.collinear = (0..self.rows.ncols()).collect();
        }
    }
}
