//! Which directions a singular B determines, and which it leaves free.

use faer::linalg::solvers::SolveLstsq;
use faer::{Mat, MatRef};

use super::Triangle;
use crate::Error;

/// The right singular vectors of a factor whose columns were divided by `units`, so that rank ignores units.
pub(super) struct Spectrum {
    units: Vec<f64>,
    vectors: Mat<f64>,
    rank: usize,
}

impl Spectrum {
    /// Also returns the singular values above `cutoff` times the largest.
    pub(super) fn new(factor: &Triangle, units: Vec<f64>, cutoff: f64) -> Result<(Self, Vec<f64>), Error> {
        let scaled = Mat::from_fn(units.len(), units.len(), |i, j| factor.as_matrix()[(i, j)] / units[j]);
        let svd = scaled.svd().map_err(|_| Error::Overflow)?;
        let values = svd.S().column_vector();
        let kept: Vec<f64> =
            values.iter().copied().take_while(|&value| value > cutoff * values[0].max(1.0)).collect();
        Ok((Self { units, vectors: svd.V().to_owned(), rank: kept.len() }, kept))
    }

    pub(super) fn gradient_in_basis(&self, gradient: &[f64]) -> Vec<f64> {
        self.project(|j| gradient[j] / self.units[j])
    }

    pub(super) fn step_in_basis(&self, step: &[f64]) -> Vec<f64> {
        self.project(|j| step[j] * self.units[j])
    }

    fn project(&self, entry: impl Fn(usize) -> f64) -> Vec<f64> {
        let scaled: Vec<f64> = (0..self.units.len()).map(entry).collect();
        (0..self.rank).map(|k| vecmath::dot(self.vectors.col_as_slice(k), &scaled)).collect()
    }

    /// One step a column.
    pub(super) fn steps_from_basis(&self, steps: MatRef<'_, f64>) -> Mat<f64> {
        let scaled = self.vectors.subcols(0, self.rank) * steps;
        Mat::from_fn(scaled.nrows(), scaled.ncols(), |j, k| scaled[(j, k)] / self.units[j])
    }

    /// F with FᵀF = B, from B's factor in the basis.
    pub(super) fn root(&self, factor: &Triangle) -> Mat<f64> {
        factor.as_matrix()
            * Mat::from_fn(self.rank, self.units.len(), |k, j| self.vectors[(j, k)] * self.units[j])
    }

    /// Moves each column θ along the free directions to the least ‖scales·θ‖, and lists the places they involve.
    pub(super) fn shorten(&self, thetas: &mut Mat<f64>, scales: &[f64]) -> Option<Vec<usize>> {
        let size = thetas.nrows();
        let free = self.vectors.subcols(self.rank, size - self.rank);
        let involved: Vec<usize> = (0..size).filter(|&j| free.row(j).norm_l2() > 1e-6).collect();
        if involved.is_empty() {
            return None;
        }
        // The entries of the other places are round-off, which a tiny unit would blow up.
        let mut directions = Mat::from_fn(involved.len(), free.ncols(), |i, k| {
            free[(involved[i], k)] / self.units[involved[i]]
        });
        for mut direction in directions.col_iter_mut() {
            direction /= direction.norm_l2();
        }
        let scaled =
            Mat::from_fn(involved.len(), free.ncols(), |i, k| directions[(i, k)] * scales[involved[i]]);
        let excess = Mat::from_fn(involved.len(), thetas.ncols(), |i, k| {
            thetas[(involved[i], k)] * scales[involved[i]]
        });
        let shift = &directions * scaled.qr().solve_lstsq(&excess);
        for (&j, shift) in involved.iter().zip(shift.row_iter()) {
            let mut row = thetas.row_mut(j);
            row -= shift;
        }
        Some(involved)
    }
}
