//! An upper triangular factor T of a matrix B = TᵀT, and the updates that keep it triangular.
//!
//! faer's QR treats a column as dependent below 16·rows·ε of its norm. L1 fits on ELM features need the
//! directions beneath that, so rows are absorbed by Householder reflections here.

use std::ops::Range;

use faer::dyn_stack::{MemBuffer, MemStack};
use faer::linalg::cholesky::llt::factor::{cholesky_in_place, cholesky_in_place_scratch};
use faer::{MatMut, MatRef, Par};

use crate::rows::line_mut;

/// Stored by rows, with zeros below the diagonal.
#[derive(Clone, Debug)]
pub(crate) struct Triangle {
    size: usize,
    entries: Vec<f64>,
}

impl Triangle {
    pub(crate) fn zero(size: usize) -> Self {
        Self { size, entries: vec![0.0; size * size] }
    }

    pub(crate) fn diagonal(values: &[f64]) -> Self {
        let mut triangle = Self::zero(values.len());
        triangle
            .entries
            .iter_mut()
            .step_by(values.len() + 1)
            .zip(values)
            .for_each(|(entry, &value)| *entry = value);
        triangle
    }

    /// Factors the matrix whose lower triangle is given by columns, if it is positive definite.
    pub(crate) fn cholesky(mut entries: Vec<f64>, size: usize) -> Option<Self> {
        let mut memory = MemBuffer::new(cholesky_in_place_scratch::<f64>(size, Par::Seq, Default::default()));
        let lower = MatMut::from_column_major_slice_mut(&mut entries, size, size);
        cholesky_in_place(
            lower,
            Default::default(),
            Par::Seq,
            MemStack::new(&mut memory),
            Default::default(),
        )
        .ok()?;
        (0..size).for_each(|i| entries[i * size..][..i].fill(0.0));
        Some(Self { size, entries })
    }

    pub(crate) fn size(&self) -> usize {
        self.size
    }

    pub(crate) fn as_matrix(&self) -> MatRef<'_, f64> {
        MatRef::from_row_major_slice(&self.entries, self.size, self.size)
    }

    /// Row `i`, from the diagonal on.
    #[inline]
    fn row(&self, i: usize) -> &[f64] {
        &self.entries[i * self.size + i..(i + 1) * self.size]
    }

    /// The roots of B's diagonal.
    pub(crate) fn column_norms(&self) -> Vec<f64> {
        let mut norms = vec![0.0; self.size];
        for i in 0..self.size {
            vecmath::zip_in_place(&mut norms[i..], self.row(i), |sum, entry| entry.mul_add(entry, sum));
        }
        vecmath::map_in_place(&mut norms, f64::sqrt);
        norms
    }

    /// Raises pivot `i` to at least `floor`, so that a dependent column gives a long step and not NaN.
    pub(crate) fn floor_pivot(&mut self, i: usize, floor: f64) {
        let pivot = &mut self.entries[i * self.size + i];
        *pivot = pivot.abs().max(floor).copysign(*pivot);
    }

    /// T·x.
    pub(crate) fn times(&self, x: &[f64]) -> Vec<f64> {
        (0..self.size).map(|i| vecmath::dot(self.row(i), &x[i..])).collect()
    }

    /// Tᵀ·x.
    pub(crate) fn transposed_times(&self, x: &[f64]) -> Vec<f64> {
        let mut product = vec![0.0; self.size];
        (0..self.size).for_each(|i| vecmath::axpy(&mut product[i..], x[i], self.row(i)));
        product
    }

    /// Solves Tᵀv = x in the first `lead` entries, and subtracts their share of Tᵀv from the others.
    pub(crate) fn solve_transposed(&self, lead: usize, x: &mut [f64]) {
        self.eliminate(lead, x, |_, entry| entry);
    }

    /// Solves T·v = x for the leading block of T that matches `x`.
    pub(crate) fn solve(&self, x: &mut [f64]) {
        for i in (0..x.len()).rev() {
            x[i] = (x[i] - vecmath::dot(&self.row(i)[1..], &x[i + 1..])) / self.row(i)[0];
        }
    }

    /// About the largest xᵀB⁻¹x with |x| ≤ `errors`, on the leading block that matches them (LINPACK's estimate).
    pub(crate) fn amplification(&self, errors: &[f64]) -> f64 {
        let mut x = vec![0.0; errors.len()];
        self.eliminate(errors.len(), &mut x, |i, entry| entry + errors[i].copysign(entry));
        vecmath::dot(&x, &x)
    }

    fn eliminate(&self, lead: usize, x: &mut [f64], entry: impl Fn(usize, f64) -> f64) {
        for i in 0..lead {
            let value = entry(i, x[i]) / self.row(i)[0];
            x[i] = value;
            if value != 0.0 {
                vecmath::axpy(&mut x[i + 1..], -value, &self.row(i)[1..]);
            }
        }
    }

    /// Adds AᵀA to B. It overwrites A, whose columns are contiguous.
    pub(crate) fn absorb(&mut self, a: MatMut<'_, f64>) {
        let mut columns: Vec<&mut [f64]> = a.col_iter_mut().map(line_mut).collect();
        for j in 0..self.size {
            let (earlier, later) = columns.split_at_mut(j + 1);
            let (column, row) = (&*earlier[j], &mut self.entries[j * self.size + j..(j + 1) * self.size]);
            let square = vecmath::dot(column, column);
            if square < f64::MIN_POSITIVE {
                continue;
            }
            // The reflection I − vvᵀ/(norm·head), with v = (head, column).
            let norm = row[0].mul_add(row[0], square).sqrt().copysign(row[0]);
            let head = row[0] + norm;
            row[0] = -norm;
            for (top, other) in row[1..].iter_mut().zip(later) {
                let factor = head.mul_add(*top, vecmath::dot(column, other)) / norm / head;
                *top -= factor * head;
                vecmath::axpy(other, -factor, column);
            }
        }
    }

    /// The factor of the sum of both matrices.
    pub(crate) fn merged(mut self, other: Self) -> Self {
        self.absorb(other.as_matrix().to_owned().as_mut());
        self
    }

    /// Moves a column, and so a row and column of B, to another place.
    pub(crate) fn move_column(&mut self, from: usize, to: usize) {
        let (low, high) = (from.min(to), from.max(to));
        for row in self.entries.chunks_mut(self.size).take(high + 1) {
            move_entry(row, from, to);
        }
        if from < to {
            (low..high).for_each(|i| self.clear_below(i, i, i + 1..self.size));
        } else {
            (low..high).rev().for_each(|i| self.clear_below(i, low, i + 1..self.size));
        }
    }

    /// Replaces T with the factor of (T + uvᵀ)ᵀ(T + uvᵀ).
    pub(crate) fn add_rank_one(&mut self, mut u: Vec<f64>, v: &[f64]) {
        for i in (0..self.size - 1).rev() {
            let (cos, sin, length) = rotation(u[i], u[i + 1]);
            u[i] = length;
            self.rotate(i, cos, sin, i..self.size);
        }
        vecmath::axpy(&mut self.entries[..self.size], u[0], v);
        (0..self.size - 1).for_each(|i| self.clear_below(i, i, i + 1..self.size));
    }

    /// Rotates rows `i` and `i + 1` so that the lower is zero in `column`. Their other entries are in `rest`.
    fn clear_below(&mut self, i: usize, column: usize, rest: Range<usize>) {
        let (upper, lower) = (i * self.size + column, (i + 1) * self.size + column);
        let (cos, sin, length) = rotation(self.entries[upper], self.entries[lower]);
        (self.entries[upper], self.entries[lower]) = (length, 0.0);
        self.rotate(i, cos, sin, rest);
    }

    fn rotate(&mut self, i: usize, cos: f64, sin: f64, columns: Range<usize>) {
        let (upper, lower) = self.entries[i * self.size..].split_at_mut(self.size);
        let (upper, lower) = (&mut upper[columns.clone()], &mut lower[columns]);
        vecmath::vectorised(
            #[inline(always)]
            move || {
                for (a, b) in upper.iter_mut().zip(lower) {
                    (*a, *b) = (cos * *a + sin * *b, cos * *b - sin * *a);
                }
            },
        );
    }
}

/// The cosine and sine that turn (a, b) into (length, 0), and that length.
fn rotation(a: f64, b: f64) -> (f64, f64, f64) {
    let square = a * a + b * b;
    let length = if square.is_normal() { square.sqrt() } else { a.hypot(b) };
    if length > 0.0 { (a / length, b / length, length) } else { (1.0, 0.0, 0.0) }
}

/// Moves one entry, shifting those in between.
pub(super) fn move_entry<T: Copy>(entries: &mut [T], from: usize, to: usize) {
    let entry = entries[from];
    if from < to {
        entries.copy_within(from + 1..=to, from);
    } else {
        entries.copy_within(to..from, to + 1);
    }
    entries[to] = entry;
}
