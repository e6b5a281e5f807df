//! The rows that an estimator is given.

use faer::{Mat, MatRef};
use hq_solver::{Design, Problem};

use crate::Error;
use crate::error::check_count;

/// Inputs, targets and row weights, all borrowed. The inputs may be stored by rows, by columns or with any strides.
#[derive(Clone, Copy, Debug)]
pub struct Data<'a> {
    pub(crate) x: MatRef<'a, f64>,
    pub(crate) rows: Targets<'a>,
}

/// Everything about the rows but their inputs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Targets<'a> {
    pub(crate) y: &'a [f64],
    pub(crate) weights: Option<&'a [f64]>,
    pub(crate) precisions: Option<&'a [f64]>,
}

/// A copy of some rows of [`Data`].
#[derive(Clone, Debug)]
pub struct OwnedData {
    pub(crate) x: Mat<f64>,
    y: Vec<f64>,
    pub(crate) weights: Option<Vec<f64>>,
    precisions: Option<Vec<f64>>,
}

impl<'a> Data<'a> {
    /// One row of `x` for each target. NaN or an infinity among the inputs is found by the fit.
    pub fn new(x: MatRef<'a, f64>, y: &'a [f64]) -> Result<Self, Error> {
        Self { x, rows: Targets { y, weights: None, precisions: None } }.checked()
    }

    /// The inputs as one slice, row after row.
    pub fn from_rows(x: &'a [f64], y: &'a [f64]) -> Result<Self, Error> {
        let columns = x.len().checked_div(y.len()).ok_or(hq_solver::Error::NoRows)?;
        check_count("input values", x.len(), x.len().next_multiple_of(y.len()))?;
        Self::new(MatRef::from_row_major_slice(x, y.len(), columns), y)
    }

    /// Frequency weights: a weight of 2 is the row twice, and a weight of 0 leaves it out.
    pub fn with_weights(self, weights: &'a [f64]) -> Result<Self, Error> {
        Self { rows: Targets { weights: Some(weights), ..self.rows }, ..self }.checked()
    }

    /// Precisions: one over each row's variance, up to a common factor.
    pub fn with_precisions(self, precisions: &'a [f64]) -> Result<Self, Error> {
        Self { rows: Targets { precisions: Some(precisions), ..self.rows }, ..self }.checked()
    }

    /// The same rows with other targets.
    pub fn with_targets(self, y: &'a [f64]) -> Result<Self, Error> {
        Self { rows: Targets { y, ..self.rows }, ..self }.checked()
    }

    fn checked(self) -> Result<Self, Error> {
        self.rows.problem(&self.x)?;
        if (0..self.rows.y.len()).all(|row| self.rows.weight(row) == 0.0) {
            return Err(hq_solver::Error::NoRows.into());
        }
        Ok(self)
    }

    /// The inputs.
    pub fn x(&self) -> MatRef<'a, f64> {
        self.x
    }

    /// The targets.
    pub fn y(&self) -> &'a [f64] {
        self.rows.y
    }

    /// The frequency weights.
    pub fn weights(&self) -> Option<&'a [f64]> {
        self.rows.weights
    }

    /// Copies the given rows, as for one side of a split. Each index must be that of a row.
    pub fn subset(&self, rows: &[usize]) -> Result<OwnedData, Error> {
        let needed = rows.iter().max().map_or(0, |last| last.saturating_add(1));
        check_count("rows", self.x.nrows(), needed.max(self.x.nrows()))?;
        Ok(self.rows.gather(&self.x, rows))
    }

    /// Looks for NaN and infinities now, ahead of work that would hide them.
    pub(crate) fn check_inputs(&self) -> Result<(), Error> {
        Ok(self.rows.problem(&self.x)?.check_design()?)
    }
}

impl<'a> Targets<'a> {
    pub(crate) fn problem(&self, design: &'a dyn Design) -> Result<Problem<'a>, Error> {
        let mut problem = Problem::new(design, self.y)?;
        if let Some(weights) = self.weights {
            problem = problem.weights(weights)?;
        }
        if let Some(precisions) = self.precisions {
            problem = problem.precisions(precisions)?;
        }
        Ok(problem)
    }

    /// How many times a row counts.
    pub(crate) fn weight(&self, row: usize) -> f64 {
        if self.precisions.is_none_or(|precisions| precisions[row] > 0.0) {
            self.weights.map_or(1.0, |weights| weights[row])
        } else {
            0.0
        }
    }

    pub(crate) fn root_precision(&self, row: usize) -> f64 {
        self.precisions.map_or(1.0, |precisions| precisions[row].sqrt())
    }

    /// Residuals times their root precisions, which gives all of them the same spread.
    pub(crate) fn weighed(&self, mut residuals: Vec<f64>) -> Vec<f64> {
        if let Some(precisions) = self.precisions {
            vecmath::zip_in_place(&mut residuals, precisions, |residual, precision| {
                residual * precision.sqrt()
            });
        }
        residuals
    }

    pub(crate) fn total_weight(&self) -> f64 {
        match (self.weights, self.precisions) {
            (None, None) => self.y.len() as f64,
            _ => (0..self.y.len()).map(|row| self.weight(row)).sum(),
        }
    }

    /// The rows of positive weight.
    pub(crate) fn counted(&self) -> Vec<usize> {
        (0..self.y.len()).filter(|&row| self.weight(row) > 0.0).collect()
    }

    /// The number of observations: the sum of the weights, unless they are mere shares and sum to fewer than the rows.
    pub(crate) fn observations(&self) -> f64 {
        self.total_weight().max(self.count() as f64)
    }

    /// The number of rows of positive weight.
    pub(crate) fn count(&self) -> usize {
        match (self.weights, self.precisions) {
            (None, None) => self.y.len(),
            _ => (0..self.y.len()).filter(|&row| self.weight(row) > 0.0).count(),
        }
    }

    pub(crate) fn gather(&self, design: &dyn Design, rows: &[usize]) -> OwnedData {
        let pick = |values: &[f64]| rows.iter().map(|&row| values[row]).collect();
        let (mut x, mut scratch) = (Mat::zeros(rows.len(), design.ncols()), Vec::new());
        for (place, &row) in rows.iter().enumerate() {
            x.row_mut(place).copy_from(design.block(row..row + 1, &mut scratch).row(0));
        }
        OwnedData {
            x,
            y: pick(self.y),
            weights: self.weights.map(pick),
            precisions: self.precisions.map(pick),
        }
    }
}

impl OwnedData {
    /// Borrows the rows.
    pub fn as_data(&self) -> Data<'_> {
        let rows =
            Targets { y: &self.y, weights: self.weights.as_deref(), precisions: self.precisions.as_deref() };
        Data { x: self.x.as_ref(), rows }
    }
}
