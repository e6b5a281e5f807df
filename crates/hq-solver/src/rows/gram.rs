//! The curvature matrix B = Σ wᵢcᵢ·zᵢzᵢᵀ / Σ wᵢ of chosen columns z, as a Gram matrix or as the R of a QR.

use std::ops::Range;

use faer::linalg::matmul::triangular::{BlockStructure, matmul};
use faer::{Accum, MatMut, MatRef, Par};
use losses::Quantity;

use super::{Criterion, Rows, kernels, pieces};
use crate::model::Triangle;

/// Rows that enter a factorisation together.
const BATCH: usize = 256;
/// Consecutive rows in a sample, so that it is read in whole cache lines.
const RUN: usize = 64;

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
    /// The parameters, in the order of the matrix.
    pub(crate) parameters: &'a [usize],
    pub(crate) fitted: &'a [f64],
    pub(crate) criterion: Criterion<'a>,
    pub(crate) curvature: RowCurvature,
}

impl Rows<'_> {
    /// The lower triangle of B by columns, estimated from one row in `stride`.
    pub(crate) fn gram(&self, weighting: Weighting<'_>, stride: usize) -> Vec<f64> {
        let k = weighting.parameters.len();
        let shares = self.for_shares(
            weighting,
            stride,
            || vec![0.0; k * k],
            |gram, batch, len| {
                let batch = MatRef::from_column_major_slice_with_stride(batch, len, k, BATCH);
                let (lower, full) = (BlockStructure::TriangularLower, BlockStructure::Rectangular);
                let gram = MatMut::from_column_major_slice_mut(gram, k, k);
                matmul(gram, lower, Accum::Add, batch.transpose(), full, batch, full, 1.0, Par::Seq);
            },
        );
        let add = |mut sum: Vec<f64>, share: Vec<f64>| {
            vecmath::axpy(&mut sum, 1.0, &share);
            sum
        };
        shares.into_iter().reduce(add).unwrap_or_default()
    }

    /// R with RᵀR = B, from all rows. It keeps the digits that forming B squares away.
    pub(crate) fn qr_factor(&self, weighting: Weighting<'_>) -> Triangle {
        let k = weighting.parameters.len();
        let shares = self.for_shares(
            weighting,
            1,
            || Triangle::zero(k),
            |factor, batch, len| factor.absorb(batch, len, BATCH),
        );
        shares.into_iter().reduce(Triangle::merged).unwrap_or_else(|| Triangle::zero(k))
    }

    /// Feeds each task's accumulator batches of weighted rows, by columns that lie `BATCH` apart.
    fn for_shares<T: Send>(
        &self,
        weighting: Weighting<'_>,
        stride: usize,
        empty: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, &mut [f64], usize) + Sync,
    ) -> Vec<T> {
        let k = weighting.parameters.len();
        let runs: Vec<Range<usize>> =
            pieces(0..self.len(), if stride > 1 { RUN } else { BATCH }).step_by(stride).collect();
        let sampled: usize = runs.iter().map(Range::len).sum();
        let factor = self.len() as f64 / sampled as f64 / self.total_weight;
        let work = sampled * k * (k + 32) / 8;
        // Each task has a k × k accumulator of its own.
        let shares = (work / 200_000).next_power_of_two().min(if k > 256 { 2 } else { 4 });
        vecmath::tasks::map(runs.chunks(runs.len().div_ceil(shares)), work, |runs| {
            let (mut sum, mut batch, mut scratch) = (empty(), vec![0.0; BATCH * k], Vec::new());
            for runs in runs.chunks(if stride > 1 { BATCH / RUN } else { 1 }) {
                let mut len = 0;
                for run in runs {
                    self.write_rows(run.clone(), weighting, factor, &mut scratch, &mut batch, len);
                    len += run.len();
                }
                add(&mut sum, &mut batch, len);
            }
            sum
        })
    }

    /// Writes √(factor·w·c)·z for the given rows into `batch`, from its row `offset` on.
    fn write_rows(
        &self,
        rows: Range<usize>,
        weighting: Weighting<'_>,
        factor: f64,
        scratch: &mut Vec<f64>,
        batch: &mut [f64],
        offset: usize,
    ) {
        let roots = &mut [0.0; BATCH][..rows.len()];
        self.curvatures(rows.clone(), weighting, roots);
        self.times_weights(rows.clone(), roots);
        vecmath::map_in_place(roots, move |curvature| (curvature * factor).sqrt());
        self.times_root_precisions(rows.clone(), roots);
        let x = self.problem.design.block(rows, scratch);
        for (&parameter, column) in weighting.parameters.iter().zip(batch.chunks_mut(BATCH)) {
            let column = &mut column[offset..offset + roots.len()];
            column.copy_from_slice(roots);
            let Some(j) = parameter.checked_sub(1) else { continue };
            let centre = self.centres[j];
            if x.row_stride() == 1 {
                vecmath::zip_in_place(column, kernels::line(x, j), move |root, value| {
                    root * (value - centre)
                });
            } else {
                column.iter_mut().zip(x.col(j).iter()).for_each(|(root, value)| *root *= value - centre);
            }
        }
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
