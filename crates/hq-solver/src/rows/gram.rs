//! The curvature matrix B = Σ wᵢcᵢ·zᵢzᵢᵀ / Σ wᵢ of chosen columns z, as a Gram matrix or as the R of a QR.

use std::ops::Range;

use faer::linalg::matmul::triangular::{BlockStructure, matmul};
use faer::traits::RealField;
use faer::{Accum, Mat, MatMut, Par};
use losses::{Quantity, Squared};

use super::{Criterion, Rows, kernels, pieces};
use crate::model::Triangle;

/// Rows that enter a factorisation together.
const BATCH: usize = 512;
/// Consecutive rows in a sample, so that it is read in whole cache lines.
const RUN: usize = 64;
/// Added to a batch's rows, so that its columns do not all fall into the same sets of the cache.
const PADDING: usize = 16;

/// The floats in which weighted rows are held.
pub(crate) trait Float: RealField + Copy + Into<f64> {
    fn nearest(value: f64) -> Self;
}

impl Float for f64 {
    #[inline(always)]
    fn nearest(value: f64) -> Self {
        value
    }
}

impl Float for f32 {
    #[inline(always)]
    fn nearest(value: f64) -> Self {
        value as Self
    }
}

/// The curvature cᵢ that each row gets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RowCurvature {
    /// The bound c of the additive form.
    Bound,
    /// max(ψ′, damping·weight): the multiplicative form at 1 or above, and Newton's method near 0.
    Damped(f64),
}

/// Which entries count, and how much.
#[derive(Clone, Copy)]
pub(crate) struct Weighting<'a> {
    /// The parameters, in the order of the matrix. The one after the last stands for the target.
    pub(crate) parameters: &'a [usize],
    pub(crate) fitted: &'a [f64],
    pub(crate) criterion: Criterion<'a>,
    pub(crate) curvature: RowCurvature,
}

impl<'a> Weighting<'a> {
    /// Each row counts by its own weight and precision alone.
    pub(crate) fn plain(parameters: &'a [usize]) -> Self {
        let criterion = Criterion { loss: &Squared, scale: 1.0 };
        Self { parameters, fitted: &[], criterion, curvature: RowCurvature::Bound }
    }
}

impl Rows<'_> {
    /// The lower triangle of B by columns, estimated from one row in `stride`, with products taken in `T`.
    pub(crate) fn gram<T: Float>(&self, weighting: Weighting<'_>, stride: usize) -> Vec<f64> {
        let k = weighting.parameters.len();
        let shares = self.for_shares(
            weighting,
            stride,
            || (vec![0.0; k * k], Mat::<T>::zeros(k, k)),
            |(sum, product), batch: MatMut<'_, T>| {
                let (lower, full) = (BlockStructure::TriangularLower, BlockStructure::Rectangular);
                let (batch, one) = (batch.as_ref(), T::nearest(1.0));
                matmul(
                    &mut *product,
                    lower,
                    Accum::Replace,
                    batch.transpose(),
                    full,
                    batch,
                    full,
                    one,
                    Par::Seq,
                );
                vecmath::vectorised(
                    #[inline(always)]
                    || {
                        for (j, sum) in sum.chunks_mut(k.max(1)).enumerate() {
                            for (sum, &term) in sum[j..].iter_mut().zip(&product.col_as_slice(j)[j..]) {
                                *sum += term.into();
                            }
                        }
                    },
                );
            },
        );
        let add = |mut sum: Vec<f64>, share: Vec<f64>| {
            vecmath::axpy(&mut sum, 1.0, &share);
            sum
        };
        shares.into_iter().map(|(sum, _)| sum).reduce(add).unwrap_or_default()
    }

    /// R with RᵀR = B, from all rows. It keeps the digits that forming B squares away.
    pub(crate) fn qr_factor(&self, weighting: Weighting<'_>) -> Triangle {
        let k = weighting.parameters.len();
        let shares = self.for_shares(weighting, 1, || Triangle::zero(k), Triangle::absorb);
        shares.into_iter().reduce(Triangle::merged).unwrap_or_else(|| Triangle::zero(k))
    }

    /// Z with ZᵀZ = B, in single precision. Rows of zeros bring its length to a multiple of `multiple`.
    pub(crate) fn weighted_columns(&self, weighting: Weighting<'_>, multiple: usize) -> Mat<f32> {
        let mut z = Mat::zeros(self.len().next_multiple_of(multiple), weighting.parameters.len());
        let mut scratch = Vec::new();
        for rows in pieces(0..self.len(), BATCH) {
            let part = z.subrows_mut(rows.start, rows.len());
            self.write_rows(rows, weighting, self.total_weight.recip(), &mut scratch, part);
        }
        z
    }

    /// Feeds each task's accumulator batches of weighted rows.
    fn for_shares<T: Float, Sum: Send>(
        &self,
        weighting: Weighting<'_>,
        stride: usize,
        empty: impl Fn() -> Sum + Sync,
        add: impl Fn(&mut Sum, MatMut<'_, T>) + Sync,
    ) -> Vec<Sum> {
        let k = weighting.parameters.len();
        let sampled = self.len().div_ceil(stride);
        let work = sampled * k * (k + 32) / 8;
        // Each task has a k × k accumulator of its own.
        let shares = (work / 200_000).next_power_of_two().min(if k > 256 { 2 } else { 4 });
        // A small matrix would spend more on first touching a large batch's memory than on filling it.
        let most = if work < 5_000_000 { BATCH / 4 } else { BATCH };
        let evenly = sampled.div_ceil(shares * sampled.div_ceil(shares * most)).next_multiple_of(8);
        let run = if stride > 1 { RUN } else { evenly };
        let runs: Vec<Range<usize>> = pieces(0..self.len(), run).step_by(stride).collect();
        let factor =
            self.len() as f64 / runs.iter().map(Range::len).sum::<usize>() as f64 / self.total_weight;
        vecmath::tasks::map(runs.chunks(runs.len().div_ceil(shares)), work, |runs| {
            let (mut sum, mut scratch) = (empty(), Vec::new());
            let mut batch = Mat::zeros(run * runs.len().min(most / run) + PADDING, k);
            for runs in runs.chunks(most / run) {
                let mut len = 0;
                for run in runs {
                    self.write_rows(
                        run.clone(),
                        weighting,
                        factor,
                        &mut scratch,
                        batch.subrows_mut(len, run.len()),
                    );
                    len += run.len();
                }
                add(&mut sum, batch.subrows_mut(0, len));
            }
            sum
        })
    }

    /// Writes √(factor·w·c)·z for at most a batch of rows.
    fn write_rows<T: Float>(
        &self,
        rows: Range<usize>,
        weighting: Weighting<'_>,
        factor: f64,
        scratch: &mut Vec<f64>,
        out: MatMut<'_, T>,
    ) {
        #[inline(always)]
        fn write<T: Float>(out: &mut [T], roots: &[f64], values: impl Iterator<Item = f64>, centre: f64) {
            for ((out, root), value) in out.iter_mut().zip(roots).zip(values) {
                *out = T::nearest(root * (value - centre));
            }
        }
        let roots = &mut [0.0; BATCH][..rows.len()];
        self.curvatures(rows.clone(), weighting, roots);
        self.times_weights(rows.clone(), roots);
        vecmath::map_in_place(roots, move |curvature| (curvature * factor).sqrt());
        self.times_root_precisions(rows.clone(), roots);
        let (x, targets) = (self.problem.design.block(rows.clone(), scratch), &self.problem.targets[rows]);
        vecmath::vectorised(
            #[inline(always)]
            || {
                for (&parameter, out) in weighting.parameters.iter().zip(out.col_iter_mut()) {
                    let out = kernels::line_mut(out);
                    match parameter.checked_sub(1) {
                        None => write(out, roots, std::iter::repeat(1.0), 0.0),
                        Some(j) if j == x.ncols() => {
                            write(out, roots, targets.iter().copied(), self.target_centre)
                        }
                        Some(j) if x.row_stride() == 1 => {
                            write(out, roots, kernels::line(x, j).iter().copied(), self.centres[j])
                        }
                        Some(j) => write(out, roots, x.col(j).iter().copied(), self.centres[j]),
                    }
                }
            },
        );
    }

    fn curvatures(&self, rows: Range<usize>, weighting: Weighting<'_>, out: &mut [f64]) {
        let Criterion { loss, scale } = weighting.criterion;
        let RowCurvature::Damped(damping) = weighting.curvature else {
            return out.fill(loss.shape().curvature);
        };
        let (u, slopes) = (&mut [0.0; BATCH][..out.len()], &mut [0.0; BATCH]);
        self.scaled_residuals(rows.clone(), &weighting.fitted[rows], scale.recip(), u);
        loss.map(Quantity::Weight, u, out);
        loss.map(Quantity::PsiPrime, u, slopes);
        vecmath::zip_in_place(out, slopes, move |weight, slope| slope.max(damping * weight));
    }
}
