//! Sums over the rows, in coordinates z where the weighted design is orthonormal.

use std::ops::Range;

use faer::Mat;
use hq_solver::{Design, Whitening};

use crate::data::Targets;
use crate::{Error, Training};

const BLOCK: usize = 512;
/// Keeps a design in which every row is rejected from being empty.
const LEAST_TRUST: f64 = 1e-60;
/// The rows are cut into this many tasks, whatever the number of threads.
const SHARES: usize = 8;

pub(super) struct Whitened<'a> {
    design: &'a dyn Design,
    targets: &'a Targets<'a>,
    pub(super) whitening: Whitening,
}

impl<'a> Whitened<'a> {
    /// Each row counts by its own weight times its `trust`.
    pub(super) fn new(
        design: &'a dyn Design,
        targets: &'a Targets<'a>,
        training: &Training,
        trust: Option<&[f64]>,
        is_used: impl Fn(usize) -> bool,
    ) -> Result<Self, Error> {
        let trusted: Option<Vec<f64>> = trust.map(|trust| {
            trust
                .iter()
                .enumerate()
                .map(|(row, trust)| trust.max(LEAST_TRUST) * targets.weight(row))
                .collect()
        });
        let share = trusted.as_deref().map_or(1.0, |trusted| vecmath::sum(trusted) / targets.total_weight());
        let weighted = Targets { weights: trusted.as_deref().or(targets.weights), ..*targets };
        let mut problem = weighted.problem(design)?.intercept(training.estimator.intercept);
        if let Some(scales) = &training.estimator.penalty_scales {
            problem = problem.column_scales(scales)?;
        }
        Ok(Self {
            design,
            targets,
            whitening: Whitening::new(&problem, training.penalty.l2 / share, is_used)?,
        })
    }

    /// Calls `add` on blocks of rows and their z times their root precisions. Each task has a state of its own.
    pub(super) fn fold<T: Send>(
        &self,
        empty: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, Range<usize>, &Mat<f64>) + Sync,
    ) -> Vec<T> {
        let (rows, rank) = (self.design.nrows(), self.whitening.rank());
        let share = rows.div_ceil(SHARES).next_multiple_of(BLOCK);
        vecmath::tasks::map((0..rows).step_by(share), rows * rank * rank, |first| {
            let (mut state, mut scratch) = (empty(), Vec::new());
            for first in (first..rows.min(first + share)).step_by(BLOCK) {
                let block = first..rows.min(first + BLOCK);
                let mut z = self.whitening.rows(self.design.block(block.clone(), &mut scratch));
                if self.targets.precisions.is_some() {
                    let roots: Vec<f64> = block.clone().map(|row| self.targets.root_precision(row)).collect();
                    z = times_rows(&z, &roots);
                }
                add(&mut state, block, &z);
            }
            state
        })
    }

    /// Σ weight·f·zzᵀ for each of the N factors f that `factors` gives a row and its ‖z‖².
    pub(super) fn cross_products<const N: usize>(
        &self,
        factors: impl Fn(usize, f64) -> [f64; N] + Sync,
    ) -> [Mat<f64>; N] {
        let rank = self.whitening.rank();
        let empty = || std::array::from_fn(|_| Mat::zeros(rank, rank));
        let shares: Vec<[Mat<f64>; N]> = self.fold(empty, |sums, rows, z| {
            let weighted =
                |(row, length)| factors(row, length).map(|factor| factor * self.targets.weight(row));
            let factors: Vec<[f64; N]> = rows.zip(squared_lengths(z)).map(weighted).collect();
            for (place, sum) in sums.iter_mut().enumerate() {
                *sum += z.transpose()
                    * times_rows(z, &factors.iter().map(|all| all[place]).collect::<Vec<f64>>());
            }
        });
        std::array::from_fn(|place| {
            shares.iter().fold(Mat::zeros(rank, rank), |sum, share| sum + &share[place])
        })
    }

    /// Σ weight·f·z for each of the N factors f that `factors` gives a row, side by side.
    pub(super) fn sums<const N: usize>(&self, factors: impl Fn(usize) -> [f64; N] + Sync) -> Mat<f64> {
        let empty = || Mat::zeros(self.whitening.rank(), N);
        let shares = self.fold(empty, |sums, rows, z| {
            let factors: Vec<[f64; N]> = rows.clone().map(&factors).collect();
            *sums += z.transpose()
                * Mat::from_fn(rows.len(), N, |i, k| factors[i][k] * self.targets.weight(rows.start + i));
        });
        shares.into_iter().fold(empty(), |sum, share| sum + share)
    }
}

/// ‖z‖² of each row.
pub(super) fn squared_lengths(z: &Mat<f64>) -> Vec<f64> {
    let mut sums = vec![0.0; z.nrows()];
    (0..z.ncols())
        .for_each(|j| vecmath::zip_in_place(&mut sums, z.col_as_slice(j), |sum, z| z.mul_add(z, sum)));
    sums
}

fn times_rows(z: &Mat<f64>, factors: &[f64]) -> Mat<f64> {
    let mut scaled = z.clone();
    (0..z.ncols())
        .for_each(|j| vecmath::zip_in_place(scaled.col_as_slice_mut(j), factors, |z, factor| z * factor));
    scaled
}
