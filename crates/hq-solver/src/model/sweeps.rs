//! A rough minimum of a quadratic model plus an L1 penalty, by coordinate descent on the weighted columns.
//!
//! It needs no factorisation, and moves hundreds of parameters in or out for what the active-set method pays for a
//! few. Single precision serves, since only the step is computed in it, and the gradient is exact.

use pulp::{Arch, Simd, WithSimd};

use super::Penalties;
use crate::rows::{Rows, Weighting, line_mut};

/// Columns are padded to four of the widest vectors.
const PADDED: usize = 64;
const MOST_SWEEPS: usize = 41;
/// Sweeps end once one gains less than this share of what all have gained.
const ENOUGH: f64 = 1e-4;
/// One sweep in this many also visits the parameters that are zero.
const FULL_SWEEP: usize = 4;
/// Each coordinate overshoots its minimum by this factor, which speeds correlated columns. It must be below 2.
const RELAXATION: f64 = 1.3;

/// One parameter, with the intercept's share taken out of its column.
struct Coordinate<'a> {
    parameter: usize,
    column: &'a [f32],
    /// That share.
    mean: f64,
    value: f64,
    /// The smooth model's derivative at the start, and its curvature.
    slope: f64,
    curvature: f64,
}

/// The model at `theta`. `gradient` includes the ridge, and `typical` is the size of a residual.
pub(crate) struct Sweeps<'a> {
    pub(crate) rows: &'a Rows<'a>,
    pub(crate) weighting: Weighting<'a>,
    pub(crate) penalties: &'a Penalties,
    pub(crate) theta: &'a [f64],
    pub(crate) gradient: &'a [f64],
    pub(crate) typical: f64,
}

impl Sweeps<'_> {
    /// The parameters where the sweeps end. They are not finite if the columns overflow single precision.
    pub(crate) fn minimise(self) -> Vec<f64> {
        Arch::new().dispatch(self)
    }
}

impl WithSimd for Sweeps<'_> {
    type Output = Vec<f64>;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Vec<f64> {
        let Self { rows, weighting, penalties, theta, gradient, typical } = self;
        let mut z = rows.weighted_columns(weighting, PADDED);
        let mut change = faer::Col::<f32>::zeros(z.nrows());
        let change = line_mut(change.as_mut());
        let mut columns = weighting.parameters.iter().copied().zip(z.col_iter_mut().map(line_mut)).peekable();
        let level = columns.next_if(|&(parameter, _)| parameter == 0).map(|(_, column)| &*column);
        let level_square = level.map_or(f64::INFINITY, |level| dot(simd, level, level));
        let mut coordinates = Vec::new();
        for (parameter, column) in columns {
            let mut mean = 0.0;
            if let Some(level) = level {
                mean = dot(simd, column, level) / level_square;
                axpy(simd, column, -mean, level);
            }
            let curvature = dot(simd, column, column) + penalties.l2[parameter];
            let (value, slope) = (theta[parameter], gradient[parameter] - mean * gradient[0]);
            coordinates.extend((curvature != 0.0).then_some(Coordinate {
                parameter,
                column,
                mean,
                value,
                slope,
                curvature,
            }));
        }

        let mut gained = 0.0;
        for sweep in 0..MOST_SWEEPS {
            let (is_full, mut gain) = (sweep % FULL_SWEEP == 0, 0.0);
            for Coordinate { parameter: j, column, value, slope, curvature, .. } in &mut coordinates {
                if *value == 0.0 && !is_full {
                    continue;
                }
                let reach = RELAXATION / *curvature;
                let slope =
                    *slope + penalties.l2[*j] * (*value - theta[*j]) + typical * dot(simd, column, change);
                let next = soft_threshold(*value - reach * slope, reach * penalties.l1[*j]);
                if next != *value {
                    axpy(simd, change, (next - *value) * typical.recip(), column);
                    gain += *curvature * (next - *value).powi(2);
                    *value = next;
                }
            }
            gained += gain;
            if is_full && gain <= ENOUGH * gained {
                break;
            }
        }

        let mut target = theta.to_vec();
        target[0] -= gradient[0] / level_square;
        for Coordinate { parameter, mean, value, .. } in coordinates {
            target[0] -= mean * (value - theta[parameter]);
            target[parameter] = value;
        }
        target
    }
}

/// `value` moved `threshold` towards zero, and no further.
#[inline(always)]
pub(crate) fn soft_threshold(value: f64, threshold: f64) -> f64 {
    value - value.max(-threshold).min(threshold)
}

#[inline(always)]
fn dot<S: Simd>(simd: S, a: &[f32], b: &[f32]) -> f64 {
    let (a, b) = (S::as_simd_f32s(a).0.as_chunks::<4>().0, S::as_simd_f32s(b).0.as_chunks::<4>().0);
    let mut sums = [simd.splat_f32s(0.0); 4];
    for (a, b) in a.iter().zip(b) {
        for k in 0..4 {
            sums[k] = simd.mul_add_e_f32s(a[k], b[k], sums[k]);
        }
    }
    simd.reduce_sum_f32s(simd.add_f32s(simd.add_f32s(sums[0], sums[1]), simd.add_f32s(sums[2], sums[3])))
        .into()
}

#[inline(always)]
fn axpy<S: Simd>(simd: S, y: &mut [f32], factor: f64, x: &[f32]) {
    let factor = simd.splat_f32s(factor as f32);
    for (y, &x) in S::as_mut_simd_f32s(y).0.iter_mut().zip(S::as_simd_f32s(x).0) {
        *y = simd.mul_add_e_f32s(factor, x, *y);
    }
}
