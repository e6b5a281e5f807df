//! Weighted ridge regression under every penalty at once, with leave-one-out residuals in closed form.
//!
//! With the centred features' Gram matrix V·diag(e)·Vᵀ and a row's coordinates q = Vᵀ(h − mean), the row's
//! fitted value is Σ qₖbₖ/(eₖ + l2), and its leverage is its weight times Σ qₖ²/(eₖ + l2).

use faer::{Col, ColRef, Mat, Side};
use hq_solver::Design;

use super::rows::Rows;
use super::trust::HeldOut;
use crate::data::Targets;
use crate::{Error, LinearModel};

/// Rows in one task.
const BLOCK_ROWS: usize = 256;

pub(super) struct Ridge {
    /// V, with each row divided by its feature's penalty scale.
    basis: Mat<f64>,
    eigenvalues: Col<f64>,
    /// b: the products of the coordinates with the target.
    products: Col<f64>,
    means: Col<f64>,
    mean_target: f64,
    /// The sum of the rows' counts, and the mean of their weights over it.
    count: f64,
    mean_weight: f64,
}

impl Ridge {
    /// Each row's precision is multiplied by its `trust`. The penalty is on `scales[j]` times coefficient j.
    pub(super) fn new(
        design: &dyn Design,
        rows: &Rows,
        trust: &[f64],
        scales: &[f64],
    ) -> Result<Self, Error> {
        let features = design.ncols();
        if features > 2 * rows.len() {
            return Self::in_row_space(design, rows, trust, scales);
        }
        let precisions: Vec<f64> =
            rows.precisions.iter().zip(trust).map(|(own, trust)| own * trust).collect();
        let targets = Targets { precisions: Some(&precisions), ..rows.targets() };
        let count = vecmath::sum(&rows.counts);
        let moments = targets.problem(design)?.second_moments()? * (targets.total_weight() / count);

        // The constant comes first, and the target last.
        let mean_weight = moments[(0, 0)];
        let mean = |j: usize| moments[(j + 1, 0)] / mean_weight;
        let centred =
            |i: usize, j: usize| moments[(i.max(j) + 1, i.min(j) + 1)] - mean_weight * mean(i) * mean(j);
        let gram = Mat::from_fn(features, features, |i, j| centred(i, j) / (scales[i] * scales[j]));
        let eigen = gram.self_adjoint_eigen(Side::Lower).map_err(|_| hq_solver::Error::Overflow)?;
        let basis = Mat::from_fn(features, features, |j, k| eigen.U()[(j, k)] / scales[j]);
        Ok(Self {
            products: basis.transpose() * Col::from_fn(features, |j| centred(features, j)),
            eigenvalues: eigen.S().column_vector().map(|value| value.max(0.0)),
            means: Col::from_fn(features, mean),
            mean_target: mean(features),
            basis,
            count,
            mean_weight,
        })
    }

    /// With far more features than rows, only the space that the rows span matters.
    fn in_row_space(design: &dyn Design, rows: &Rows, trust: &[f64], scales: &[f64]) -> Result<Self, Error> {
        let mut scratch = Vec::new();
        let (features, scales) = (design.block(0..rows.len(), &mut scratch), ColRef::from_slice(scales));
        let shrink = scales.map(|scale| scale.recip());
        let span = (shrink.as_diagonal() * features.transpose()).qr().compute_thin_Q();
        let to_span = shrink.as_diagonal() * &span;
        let small = Self::new(&(features * &to_span), rows, trust, &vec![1.0; rows.len()])?;
        Ok(Self {
            basis: to_span * &small.basis,
            means: scales.as_diagonal() * (span * &small.means),
            ..small
        })
    }

    pub(super) fn model(&self, l2: f64) -> LinearModel {
        let slopes = &self.basis
            * Col::from_fn(self.products.nrows(), |k| self.products[k] / (self.eigenvalues[k] + l2));
        let intercept = self.mean_target - self.means.transpose() * &slopes;
        LinearModel { intercept, coefficients: slopes.iter().copied().collect() }
    }

    /// The sum of the leverages: how many parameters the fit spends.
    pub(super) fn freedom(&self, l2: f64) -> f64 {
        1.0 + self.eigenvalues.iter().map(|value| value / (value + l2)).sum::<f64>()
    }

    /// The leave-one-out residuals, under each penalty, of some or all of the rows that were fitted.
    pub(super) fn held_out(
        &self,
        design: &dyn Design,
        rows: &Rows,
        trust: &[f64],
        penalties: &[f64],
    ) -> Vec<HeldOut> {
        let rank = self.basis.ncols();
        let inverses =
            Mat::from_fn(rank, penalties.len(), |k, l| (self.eigenvalues[k] + penalties[l]).recip());
        let slopes = self.products.as_diagonal() * &inverses;
        let offsets = self.basis.transpose() * &self.means;
        let work = rows.len() * rank * design.ncols() / 4;
        let blocks = vecmath::tasks::map((0..rows.len()).step_by(BLOCK_ROWS), work, |first| {
            let mut scratch = Vec::new();
            let mut coordinates =
                design.block(first..rows.len().min(first + BLOCK_ROWS), &mut scratch) * &self.basis;
            for (k, &offset) in offsets.iter().enumerate() {
                vecmath::map_in_place(coordinates.col_as_slice_mut(k), move |value| value - offset);
            }
            let fitted = &coordinates * &slopes;
            (0..rank)
                .for_each(|k| vecmath::map_in_place(coordinates.col_as_slice_mut(k), |value| value * value));
            (fitted, coordinates * &inverses)
        });
        let under_penalty = |l: usize| {
            let pairs = blocks
                .iter()
                .flat_map(|(fitted, reach)| fitted.col_as_slice(l).iter().zip(reach.col_as_slice(l)));
            let of_row = |(row, (fitted, reach)): (usize, (&f64, &f64))| {
                let at_full_trust = rows.held_out[row] * rows.precisions[row] / self.count
                    * (reach + self.mean_weight.recip());
                let left = (1.0 - trust[row] * at_full_trust).max(1e-9);
                ((rows.y[row] - self.mean_target - fitted) / left, 1.0 + at_full_trust / left)
            };
            let (residuals, variances) = pairs.enumerate().map(of_row).unzip();
            HeldOut { residuals, variances }
        };
        (0..penalties.len()).map(under_penalty).collect()
    }
}
