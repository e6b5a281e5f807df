//! Everything that reads the design: passes, and the factorisation of weighted rows.
//!
//! The parameters θ are the intercept of the centred columns, then the slopes. Rows are summed in blocks whose
//! bounds depend on the design's shape alone, so the thread count changes no bit.

mod gram;
mod kernels;
mod pass;

use std::borrow::Cow;
use std::ops::Range;

pub(crate) use gram::{RowCurvature, Weighting};
pub(crate) use kernels::line_mut;
pub(crate) use pass::{Criterion, Totals};

use crate::error::Range as Allowed;
use crate::{Coefficients, Error, Problem};

/// Rows whose medians centre the columns.
const CENTRE_SAMPLE: usize = 9;

/// A checked problem, with what the passes need worked out once.
pub(crate) struct Rows<'a> {
    pub(crate) problem: Problem<'a>,
    /// Subtracted from the columns on the fly. Zero without an intercept.
    pub(crate) centres: Vec<f64>,
    /// The same for the target, where it is taken as a column.
    pub(crate) target_centre: f64,
    /// What multiplies each parameter inside the penalty: 0 for the intercept.
    pub(crate) penalty_scales: Vec<f64>,
    /// The frequency weights, zeroed where the precision is.
    pub(crate) weights: Option<Cow<'a, [f64]>>,
    root_precisions: Option<Vec<f64>>,
    pub(crate) total_weight: f64,
}

impl<'a> Rows<'a> {
    pub(crate) fn new(problem: Problem<'a>) -> Result<Self, Error> {
        let weight = |row: usize| problem.weights.map_or(1.0, |weights| weights[row]);
        let weights = match problem.precisions {
            Some(all) if all.contains(&0.0) => {
                Some((0..all.len()).map(|row| if all[row] > 0.0 { weight(row) } else { 0.0 }).collect())
            }
            _ => problem.weights.map(Cow::Borrowed),
        };
        let total_weight = weights.as_deref().map_or(problem.targets.len() as f64, vecmath::sum);
        if total_weight == 0.0 {
            return Err(Error::NoRows);
        }
        Allowed::Magnitude.check("the sum of the weights", total_weight)?;
        let mut penalty_scales = vec![1.0; problem.design.ncols() + 1];
        penalty_scales[0] = 0.0;
        if let Some(scales) = problem.column_scales {
            penalty_scales[1..].copy_from_slice(scales);
        }
        let root_precisions =
            problem.precisions.map(|all| all.iter().map(|precision| precision.sqrt()).collect());
        let mut rows = Self {
            problem,
            centres: Vec::new(),
            target_centre: 0.0,
            penalty_scales,
            weights,
            root_precisions,
            total_weight,
        };
        let sample = rows.spread_rows(CENTRE_SAMPLE);
        rows.centres = rows.find_centres(&sample)?;
        let mut targets: Vec<f64> = sample.iter().map(|&row| problem.targets[row]).collect();
        rows.target_centre = vecmath::median(&mut targets).filter(|_| problem.intercept).unwrap_or_default();
        Ok(rows)
    }

    pub(crate) fn len(&self) -> usize {
        self.problem.targets.len()
    }

    pub(crate) fn ncols(&self) -> usize {
        self.problem.design.ncols()
    }

    /// The parameters that a fit may move.
    pub(crate) fn free_parameters(&self) -> Range<usize> {
        usize::from(!self.problem.intercept)..self.ncols() + 1
    }

    /// At most `count` rows of positive weight, spread evenly.
    pub(crate) fn spread_rows(&self, count: usize) -> Vec<usize> {
        let spread = |len: usize| (0..count.min(len)).map(move |i| (2 * i + 1) * len / (2 * count.min(len)));
        let Some(weights) = &self.weights else { return spread(self.len()).collect() };
        let counted: Vec<usize> = (0..self.len()).filter(|&row| weights[row] > 0.0).collect();
        spread(counted.len()).map(|i| counted[i]).collect()
    }

    fn find_centres(&self, sample: &[usize]) -> Result<Vec<f64>, Error> {
        let (mut columns, mut scratch) = (vec![[0.0; CENTRE_SAMPLE]; self.ncols()], Vec::new());
        for (i, &row) in sample.iter().enumerate() {
            let values = self.problem.design.block(row..row + 1, &mut scratch);
            columns.iter_mut().zip(values.row(0).iter()).for_each(|(column, &value)| column[i] = value);
        }
        let centre = |(j, column): (usize, &mut [f64; CENTRE_SAMPLE])| {
            // Squares of smaller numbers vanish, and the column would pass for a constant.
            let size = column.iter().fold(0.0, |size, value| value.abs().max(size));
            if size > 0.0 && size < 1.0 {
                Allowed::Magnitude.check_entry("the size of column", j, size)?;
            }
            Ok(match self.problem.column_centres {
                _ if !self.problem.intercept => 0.0,
                Some(centres) => centres[j],
                None => vecmath::median(&mut column[..sample.len()]).unwrap_or_default(),
            })
        };
        columns.iter_mut().enumerate().map(centre).collect()
    }

    pub(crate) fn parameters(&self, coefficients: &Coefficients) -> Result<Vec<f64>, Error> {
        let Coefficients { intercept, slopes } = coefficients;
        Allowed::Finite.check_all(["slopes", "the slope of column"], slopes, self.ncols())?;
        Allowed::Finite.check("the intercept", *intercept)?;
        let level =
            if self.problem.intercept { intercept + vecmath::dot(&self.centres, slopes) } else { 0.0 };
        Ok(std::iter::once(level).chain(slopes.iter().copied()).collect())
    }

    pub(crate) fn coefficients(&self, theta: &[f64]) -> Coefficients {
        Coefficients {
            intercept: theta[0] - vecmath::dot(&self.centres, &theta[1..]),
            slopes: theta[1..].to_vec(),
        }
    }

    /// Writes √precision·(target − fitted)·factor for the given rows, whose fitted values are `fitted`.
    pub(crate) fn scaled_residuals(&self, rows: Range<usize>, fitted: &[f64], factor: f64, out: &mut [f64]) {
        out.copy_from_slice(&self.problem.targets[rows.clone()]);
        vecmath::zip_in_place(out, fitted, move |target, fitted| (target - fitted) * factor);
        self.times_root_precisions(rows, out);
    }

    pub(crate) fn times_root_precisions(&self, rows: Range<usize>, values: &mut [f64]) {
        if let Some(roots) = &self.root_precisions {
            vecmath::zip_in_place(values, &roots[rows], |value, root| value * root);
        }
    }

    fn times_weights(&self, rows: Range<usize>, values: &mut [f64]) {
        if let Some(weights) = &self.weights {
            vecmath::zip_in_place(
                values,
                &weights[rows],
                |value, weight| if weight > 0.0 { value * weight } else { 0.0 },
            );
        }
    }
}

/// `range` cut into pieces of `len`, the last perhaps shorter.
fn pieces(range: Range<usize>, len: usize) -> impl Iterator<Item = Range<usize>> {
    range.clone().step_by(len).map(move |start| start..range.end.min(start + len))
}
