//! Exact fits through random subsets of the rows.
//!
//! A subset is built row by row, and passes over any row that adds nothing to those before it. So it is never
//! singular, however rare a category is (Koller and Stahel, 2017).

use faer::Mat;
use hq_solver::Coefficients;
use losses::MScale;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::linear::task::Task;
use crate::sample::Sample;

/// A row whose part outside the span of earlier rows is below this share of it adds nothing.
const DEPENDENT: f64 = 1e-8;

pub(super) struct Subsets<'a> {
    sample: &'a Sample,
    /// The standardised rows times their root precisions. With an intercept, its column is the last.
    by_columns: Mat<f64>,
    by_rows: Vec<f64>,
    targets: Vec<f64>,
    intercept: bool,
    rank: usize,
}

impl<'a> Subsets<'a> {
    pub(super) fn new(task: &'a Task<'_>) -> Self {
        let (sample, intercept) = (task.sample(), task.settings.intercept);
        let targets = sample.targets();
        let entry = |row: usize, j: usize| {
            let value = sample.columns.get(j).map_or(1.0, |profile| {
                (sample.data.x[(row, j)] - if intercept { profile.median } else { 0.0 }) / profile.unit()
            });
            value * targets.root_precision(row)
        };
        let by_columns = Mat::from_fn(sample.len(), task.parameters(), entry);
        let by_rows = by_columns.row_iter().flat_map(|row| row.iter().copied()).collect();
        let targets = targets.weighed(targets.y.to_vec());
        let mut subsets = Self { sample, by_columns, by_rows, targets, intercept, rank: task.parameters() };
        subsets.rank = subsets.fit_first(0..sample.len(), &mut Vec::new()).1;
        subsets
    }

    /// The number of independent columns.
    pub(super) fn rank(&self) -> usize {
        self.rank
    }

    /// The `keep` fits of least scale among `count` random ones.
    pub(super) fn best(
        &self,
        count: usize,
        keep: usize,
        scale: MScale<'_>,
        rng: &mut ChaCha8Rng,
    ) -> Vec<Coefficients> {
        let rows = self.sample.len();
        let (mut order, mut free): (Vec<usize>, _) = ((0..rows).collect(), Vec::new());
        let mut fits = Mat::zeros(self.by_columns.ncols(), count);
        for fit in 0..count {
            let shuffled = (0..rows).map(|place| {
                order.swap(place, rng.random_range(place..rows));
                order[place]
            });
            fits.col_as_slice_mut(fit).copy_from_slice(&self.fit_first(shuffled, &mut free).0);
        }

        let mut kept: Vec<(f64, usize)> = Vec::new();
        for first in (0..count).step_by(16) {
            let mut misses = &self.by_columns * fits.subcols(first, 16.min(count - first));
            for offset in 0..misses.ncols() {
                let misses = misses.col_as_slice_mut(offset);
                vecmath::axpy(misses, -1.0, &self.targets);
                let worst = kept.last().map(|&(scale, _)| scale);
                if kept.len() < keep || worst.is_some_and(|worst| scale.is_below(misses, worst)) {
                    let value = scale.solve(misses, worst.unwrap_or(misses[0].abs()), 1e-150);
                    kept.insert(kept.partition_point(|&(other, _)| other <= value), (value, first + offset));
                    kept.truncate(keep);
                }
            }
        }
        kept.into_iter().map(|(_, fit)| self.in_own_units(fits.col_as_slice(fit))).collect()
    }

    /// The fit through the first independent ones of `rows`, and how many those are.
    ///
    /// `free` holds the directions in which the fit can still move without leaving the rows taken so far.
    fn fit_first(&self, rows: impl Iterator<Item = usize>, free: &mut Vec<f64>) -> (Vec<f64>, usize) {
        let k = self.by_columns.ncols();
        free.clear();
        free.extend((0..k * k).map(|place| f64::from(place % (k + 1) == 0)));
        let (mut fit, mut effects, mut taken) = (vec![0.0; k], vec![0.0; k], 0);
        for row in rows {
            if taken == self.rank {
                break;
            }
            let (z, left) = (&self.by_rows[row * k..][..k], k - taken);
            let (mut pivot, mut largest) =
                (None, DEPENDENT * z.iter().fold(0.0, |size, z| z.abs().max(size)));
            for (place, direction) in free.chunks_exact(k).take(left).enumerate() {
                effects[place] = vecmath::dot(direction, z);
                if effects[place].abs() > largest {
                    (pivot, largest) = (Some(place), effects[place].abs());
                }
            }
            let Some(pivot) = pivot else { continue };
            let (others, used) = free[..left * k].split_at_mut((left - 1) * k);
            if pivot < left - 1 {
                others[pivot * k..][..k].swap_with_slice(used);
                effects.swap(pivot, left - 1);
            }
            let (miss, inverse) = (self.targets[row] - vecmath::dot(&fit, z), effects[left - 1].recip());
            vecmath::axpy(&mut fit, miss * inverse, used);
            for (direction, effect) in others.chunks_exact_mut(k).zip(&effects) {
                vecmath::axpy(direction, -effect * inverse, used);
            }
            taken += 1;
        }
        (fit, taken)
    }

    fn in_own_units(&self, fit: &[f64]) -> Coefficients {
        let columns = &self.sample.columns;
        let slopes: Vec<f64> =
            fit.iter().zip(columns).map(|(slope, profile)| slope / profile.unit()).collect();
        let offset: f64 = slopes.iter().zip(columns).map(|(slope, profile)| slope * profile.median).sum();
        Coefficients { intercept: if self.intercept { fit[columns.len()] - offset } else { 0.0 }, slopes }
    }
}
