//! A block times a vector, and its transpose times a vector, with the columns centred on the fly.
//!
//! A line is a contiguous column or row. Four are read at once, which quarters the traffic to the vector.

use faer::{ColMut, MatRef};
use pulp::{Arch, Simd, WithSimd};

/// Columns in one task.
const SHARED_COLUMNS: usize = 512;

/// Adds (X − centres)·slopes to `fitted`. `nonzero` lists the columns with a slope.
pub(super) fn add_product(
    x: MatRef<'_, f64>,
    centres: &[f64],
    slopes: &[f64],
    nonzero: &[usize],
    fitted: &mut [f64],
) {
    if nonzero.is_empty() {
    } else if by_columns(x) {
        let lines = Lines::<false> { matrix: x, centres };
        Arch::new().dispatch(Combine {
            lines,
            count: nonzero.len(),
            pick: |i| nonzero[i],
            factors: slopes,
            out: fitted,
        });
    } else {
        Arch::new().dispatch(Dots {
            lines: Lines::<true> { matrix: x.transpose(), centres },
            pick: |i| i,
            vector: slopes,
            out: fitted,
        });
    }
}

/// Adds (X − centres)ᵀ·scores to `sums`: to all of them, or at least to those of the `wanted` columns.
pub(super) fn add_transposed_product(
    x: MatRef<'_, f64>,
    centres: &[f64],
    scores: &[f64],
    wanted: Option<&[usize]>,
    sums: &mut [f64],
) {
    if !by_columns(x) {
        let lines = Lines::<true> { matrix: x.transpose(), centres };
        return Arch::new().dispatch(Combine {
            lines,
            count: scores.len(),
            pick: |i| i,
            factors: scores,
            out: sums,
        });
    }
    let lines = Lines::<false> { matrix: x, centres };
    if let Some(wanted) = wanted {
        let mut products = vec![0.0; wanted.len()];
        Arch::new().dispatch(Dots { lines, pick: |i| wanted[i], vector: scores, out: &mut products });
        return wanted.iter().zip(products).for_each(|(&j, product)| sums[j] += product);
    }
    // A short, wide design has too few blocks for the threads, so they share its columns.
    let work = if sums.len() > SHARED_COLUMNS { scores.len() * sums.len() } else { 0 };
    vecmath::tasks::map(
        (0..).step_by(SHARED_COLUMNS).zip(sums.chunks_mut(SHARED_COLUMNS)),
        work,
        |(first, out)| {
            Arch::new().dispatch(Dots { lines, pick: |i| first + i, vector: scores, out });
        },
    );
}

fn by_columns(x: MatRef<'_, f64>) -> bool {
    x.row_stride() == 1
}

/// Column `j` of a matrix with contiguous columns, as [`Design::block`](crate::Design::block) promises.
#[inline(always)]
pub(super) fn line<'a>(matrix: MatRef<'a, f64>, j: usize) -> &'a [f64] {
    matrix.col(j).try_as_col_major().expect("a block's rows or columns are contiguous").as_slice()
}

#[inline(always)]
pub(crate) fn line_mut<T>(column: ColMut<'_, T>) -> &mut [T] {
    column.try_as_col_major_mut().expect("an owned matrix has contiguous columns").as_slice_mut()
}

/// The columns of `matrix`. With `ALONG` the centres run along each line; without, each line has one.
#[derive(Clone, Copy)]
struct Lines<'a, const ALONG: bool> {
    matrix: MatRef<'a, f64>,
    centres: &'a [f64],
}

/// Four lines, cut into whole vectors and one partial vector.
struct Four<'a, S: Simd, const ALONG: bool> {
    heads: [&'a [S::f64s]; 4],
    tails: [S::f64s; 4],
    own_centres: [S::f64s; 4],
    shared_centres: &'a [S::f64s],
}

impl<'a, const ALONG: bool> Lines<'a, ALONG> {
    #[inline(always)]
    fn four<S: Simd>(self, simd: S, indices: [usize; 4], vectors: usize) -> Four<'a, S, ALONG> {
        let zero = simd.splat_f64s(0.0);
        let mut four =
            Four { heads: [&[]; 4], tails: [zero; 4], own_centres: [zero; 4], shared_centres: &[] };
        let mut shared_tail = zero;
        if ALONG {
            let (head, tail) = S::as_simd_f64s(self.centres);
            (four.shared_centres, shared_tail) = (&head[..vectors], simd.partial_load_f64s(tail));
        }
        for (k, index) in indices.into_iter().enumerate() {
            let (head, tail) = S::as_simd_f64s(line(self.matrix, index));
            four.heads[k] = &head[..vectors];
            four.own_centres[k] = if ALONG { shared_tail } else { simd.splat_f64s(self.centres[index]) };
            four.tails[k] = simd.sub_f64s(simd.partial_load_f64s(tail), four.own_centres[k]);
        }
        four
    }
}

impl<S: Simd, const ALONG: bool> Four<'_, S, ALONG> {
    /// The centred vector `i` of line `k`.
    #[inline(always)]
    fn at(&self, simd: S, k: usize, i: usize) -> S::f64s {
        simd.sub_f64s(self.heads[k][i], if ALONG { self.shared_centres[i] } else { self.own_centres[k] })
    }
}

/// out += Σ factors[j]·line j, over the `count` lines that `pick` names.
struct Combine<'a, const ALONG: bool, Pick> {
    lines: Lines<'a, ALONG>,
    count: usize,
    pick: Pick,
    factors: &'a [f64],
    out: &'a mut [f64],
}

impl<const ALONG: bool, Pick: Fn(usize) -> usize> WithSimd for Combine<'_, ALONG, Pick> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let (head, tail) = S::as_mut_simd_f64s(self.out);
        let mut tail_sum = simd.partial_load_f64s(tail);
        for first in (0..self.count).step_by(4) {
            // A short last group repeats a line, with a factor of zero.
            let (mut indices, mut factors) = ([(self.pick)(first); 4], [simd.splat_f64s(0.0); 4]);
            for k in 0..4.min(self.count - first) {
                indices[k] = (self.pick)(first + k);
                factors[k] = simd.splat_f64s(self.factors[indices[k]]);
            }
            let four = self.lines.four(simd, indices, head.len());
            for (i, sum) in head.iter_mut().enumerate() {
                let mut value = *sum;
                for (k, &factor) in factors.iter().enumerate() {
                    value = simd.mul_add_e_f64s(factor, four.at(simd, k, i), value);
                }
                *sum = value;
            }
            for (factor, values) in factors.into_iter().zip(four.tails) {
                tail_sum = simd.mul_add_e_f64s(factor, values, tail_sum);
            }
        }
        simd.partial_store_f64s(tail, tail_sum);
    }
}

/// out[i] += line `pick(i)` · vector, for every i.
struct Dots<'a, const ALONG: bool, Pick> {
    lines: Lines<'a, ALONG>,
    pick: Pick,
    vector: &'a [f64],
    out: &'a mut [f64],
}

impl<const ALONG: bool, Pick: Fn(usize) -> usize> WithSimd for Dots<'_, ALONG, Pick> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let (head, tail) = S::as_simd_f64s(self.vector);
        let tail = simd.partial_load_f64s(tail);
        let last = self.out.len().saturating_sub(1);
        for (first, out) in (0..).step_by(4).zip(self.out.chunks_mut(4)) {
            let pick = |k: usize| (self.pick)(last.min(first + k));
            let indices = [pick(0), pick(1), pick(2), pick(3)];
            let four = self.lines.four(simd, indices, head.len());
            let mut sums = four.tails;
            for sum in &mut sums {
                *sum = simd.mul_f64s(*sum, tail);
            }
            for (i, &factor) in head.iter().enumerate() {
                for (k, sum) in sums.iter_mut().enumerate() {
                    *sum = simd.mul_add_e_f64s(factor, four.at(simd, k, i), *sum);
                }
            }
            for (out, sum) in out.iter_mut().zip(sums) {
                *out += simd.reduce_sum_f64s(sum);
            }
        }
    }
}
