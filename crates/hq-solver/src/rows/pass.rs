//! One pass over the rows: fitted values, the loss and its gradient, fused while each block is in the cache.

use std::ops::Range;

use losses::Loss;

use super::{Rows, kernels, pieces};

/// A loss at a scale.
#[derive(Clone, Copy)]
pub(crate) struct Criterion<'a> {
    pub(crate) loss: &'a dyn Loss,
    pub(crate) scale: f64,
}

/// Weighted means over the rows.
#[derive(Clone, Debug, Default)]
pub(crate) struct Totals {
    /// Of s²ρ.
    pub(crate) loss: f64,
    /// Of (sψ)²: the square of a typical residual, with outliers capped as the loss caps them.
    pub(crate) score_square: f64,
    /// The derivatives of `loss`: by each parameter, or along one line.
    pub(crate) gradient: Vec<f64>,
}

/// Room for one block's values.
struct Scratch {
    u: Vec<f64>,
    rho: Vec<f64>,
    scores: Vec<f64>,
}

impl Rows<'_> {
    /// Writes the fitted values of `theta`.
    pub(crate) fn predict(&self, theta: &[f64], fitted: &mut [f64]) {
        self.pass(Some(theta), fitted, None, None);
    }

    /// The loss and its gradient at `fitted`, after writing there the fitted values of `theta`, if given.
    ///
    /// If there is a `focus`, the derivatives by other columns may be left at zero.
    pub(crate) fn evaluate(
        &self,
        theta: Option<&[f64]>,
        fitted: &mut [f64],
        criterion: Criterion<'_>,
        focus: Option<&[usize]>,
    ) -> Totals {
        self.pass(theta, fitted, Some(criterion), focus).into_means(criterion.scale, self.total_weight)
    }

    /// The loss at from + t·(to − from) and its derivative by t, without reading the design.
    pub(crate) fn along(&self, from: &[f64], to: &[f64], t: f64, criterion: Criterion<'_>) -> Totals {
        let shares = vecmath::tasks::map(pieces(0..self.len(), self.share_len()), 16 * self.len(), |share| {
            let (mut totals, mut scratch) = (Totals::zero(1), Scratch::new(self.block_len()));
            let (mut change, mut fitted) = (vec![0.0; self.block_len()], vec![0.0; self.block_len()]);
            for rows in pieces(share, self.block_len()) {
                let (change, fitted) = (&mut change[..rows.len()], &mut fitted[..rows.len()]);
                change.copy_from_slice(&to[rows.clone()]);
                fitted.copy_from_slice(&from[rows.clone()]);
                vecmath::axpy(change, -1.0, fitted);
                vecmath::axpy(fitted, t, change);
                self.score(rows, fitted, criterion, &mut scratch, &mut totals);
                totals.gradient[0] += vecmath::dot(&scratch.scores, change);
            }
            totals
        });
        Totals::sum(shares).into_means(criterion.scale, self.total_weight)
    }

    fn pass(
        &self,
        theta: Option<&[f64]>,
        fitted: &mut [f64],
        criterion: Option<Criterion<'_>>,
        focus: Option<&[usize]>,
    ) -> Totals {
        let slopes = theta.map_or(&[][..], |theta| &theta[1..]);
        let nonzero: Vec<usize> = (0..slopes.len()).filter(|&j| slopes[j] != 0.0).collect();
        let shares = pieces(0..self.len(), self.share_len()).zip(fitted.chunks_mut(self.share_len()));
        Totals::sum(vecmath::tasks::map(shares, self.len() * (self.ncols() + 8), |(share, fitted)| {
            let (mut totals, mut scratch) = (Totals::zero(self.ncols() + 1), Scratch::new(self.block_len()));
            let mut storage = Vec::new();
            for (rows, fitted) in pieces(share, self.block_len()).zip(fitted.chunks_mut(self.block_len())) {
                let x = self.problem.design.block(rows.clone(), &mut storage);
                if let Some(theta) = theta {
                    fitted.fill(theta[0]);
                    kernels::add_product(x, &self.centres, slopes, &nonzero, fitted);
                }
                if let Some(criterion) = criterion {
                    self.score(rows.clone(), fitted, criterion, &mut scratch, &mut totals);
                    let scores = &scratch.scores[..rows.len()];
                    totals.gradient[0] += vecmath::sum(scores);
                    kernels::add_transposed_product(
                        x,
                        &self.centres,
                        scores,
                        focus,
                        &mut totals.gradient[1..],
                    );
                }
            }
            totals
        }))
    }

    /// Adds a block's ρ and ψ² to `totals`, and leaves each row's weight·√precision·ψ in the scratch.
    fn score(
        &self,
        rows: Range<usize>,
        fitted: &[f64],
        at: Criterion<'_>,
        scratch: &mut Scratch,
        totals: &mut Totals,
    ) {
        let len = rows.len();
        let (u, rho, psi) = (&mut scratch.u[..len], &mut scratch.rho[..len], &mut scratch.scores[..len]);
        self.scaled_residuals(rows.clone(), fitted, at.scale.recip(), u);
        at.loss.rho_and_psi(u, rho, psi);
        self.times_weights(rows.clone(), rho);
        totals.loss += vecmath::sum(rho);
        u.copy_from_slice(psi);
        self.times_weights(rows.clone(), psi);
        totals.score_square += vecmath::dot(psi, u);
        self.times_root_precisions(rows, psi);
    }

    /// Rows in a block: few enough to stay in the second-level cache, and enough to stream each column.
    fn block_len(&self) -> usize {
        // No useful block of a very wide design stays there.
        let fitting = if self.ncols() > 768 { 1024 } else { 65_536 / (self.ncols() + 1) };
        fitting.next_power_of_two().clamp(256, 2048).min(self.len())
    }

    /// Rows in one task.
    fn share_len(&self) -> usize {
        let shares = (self.len() * (self.ncols() + 8) / 200_000).next_power_of_two().min(8);
        self.len().div_ceil(shares).max(self.block_len()).next_multiple_of(8)
    }
}

impl Scratch {
    fn new(len: usize) -> Self {
        Self { u: vec![0.0; len], rho: vec![0.0; len], scores: vec![0.0; len] }
    }
}

impl Totals {
    fn zero(derivatives: usize) -> Self {
        Self { loss: 0.0, score_square: 0.0, gradient: vec![0.0; derivatives] }
    }

    fn sum(shares: Vec<Self>) -> Self {
        let add = |mut sum: Self, share: Self| {
            vecmath::axpy(&mut sum.gradient, 1.0, &share.gradient);
            Self { loss: sum.loss + share.loss, score_square: sum.score_square + share.score_square, ..sum }
        };
        shares.into_iter().reduce(add).unwrap_or_default()
    }

    /// From sums in units of the scale to means in units of the targets.
    fn into_means(mut self, scale: f64, total_weight: f64) -> Self {
        let mean = |sum: f64| sum / total_weight * scale;
        self.gradient.iter_mut().for_each(|sum| *sum = -mean(*sum));
        Self { loss: mean(self.loss) * scale, score_square: mean(self.score_square) * scale, ..self }
    }

    pub(crate) fn is_finite(&self) -> bool {
        (self.loss + self.score_square + vecmath::sum(&self.gradient)).is_finite()
    }
}
