//! Distinct rows with their targets and precisions on a standard scale.

use faer::MatRef;

use super::support;
use crate::columns::{Profile, median};
use crate::data::Targets;
use crate::sample::Sample;
use crate::{Data, Error, LinearModel};
use hq_solver::{Coefficients, Design};

/// Targets are held this many spreads from the median, which keeps their squares finite.
const FARTHEST: f64 = 1e9;

/// The units in which a target is fitted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Units {
    pub(super) origin: f64,
    /// A typical distance from the origin.
    pub(super) spread: f64,
    /// A typical precision.
    pub(super) precision: f64,
    /// Without an intercept the origin is 0.
    pub(super) has_intercept: bool,
}

impl Units {
    /// `points` are the rows' inputs, evenly scaled.
    pub(super) fn new(data: &Data<'_>, points: MatRef<'_, f64>, has_intercept: bool) -> Self {
        let profile = Profile::of(data.y(), data.weights());
        let (origin, typical) = (profile.median, profile.unit());
        // Beside a narrow peak the targets differ by next to nothing, and the peak alone tells their size.
        let sizes: Vec<f64> =
            data.y().iter().map(|y| ((y - origin) / typical).clamp(-1e300, 1e300)).collect();
        let all = data.rows.counted();
        let far: Vec<usize> = all.iter().copied().filter(|&row| sizes[row].abs() > 30.0).collect();
        let supported = support::find(points, &sizes, &sizes, 1.0, &far, &all);
        let peak = supported.iter().map(|support| support.level).fold(0.0, f64::max);
        let precision = data.rows.precisions.map_or(1.0, |precisions| median(precisions, data.weights()));
        let origin = if has_intercept { origin } else { 0.0 };
        Self { origin, spread: typical * (peak / 30.0).max(1.0), precision, has_intercept }
    }

    /// What a residual of 1 is worth, times the root of its precision.
    pub(super) fn scale(&self) -> f64 {
        self.spread * self.precision.sqrt()
    }

    /// What a lasso penalty of 1 is worth.
    pub(super) fn l1(&self) -> f64 {
        self.spread * self.precision
    }

    pub(super) fn restore(&self, mut model: LinearModel) -> LinearModel {
        vecmath::map_in_place(&mut model.coefficients, |slope| slope * self.spread);
        LinearModel { intercept: self.origin + self.spread * model.intercept, ..model }
    }
}

/// Every row has a positive weight.
pub(super) struct Rows {
    pub(super) sample: Sample,
    pub(super) units: Units,
    pub(super) y: Vec<f64>,
    pub(super) counts: Vec<f64>,
    /// How much of its count goes when a row is held out.
    pub(super) held_out: Vec<f64>,
    pub(super) precisions: Vec<f64>,
}

impl Rows {
    pub(super) fn new(data: &Data<'_>, held_out: Vec<f64>, units: Units) -> Self {
        let Data { x, rows } = *data;
        let each = |value: &dyn Fn(usize) -> f64| (0..rows.y.len()).map(value).collect();
        Self {
            sample: Sample::new(&x, &rows),
            y: each(&|row| ((rows.y[row] - units.origin) / units.spread).clamp(-FARTHEST, FARTHEST)),
            counts: each(&|row| rows.weight(row)),
            precisions: each(&|row| rows.root_precision(row).powi(2) / units.precision),
            units,
            held_out,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.y.len()
    }

    pub(super) fn targets(&self) -> Targets<'_> {
        Targets { y: &self.y, weights: Some(&self.counts), precisions: Some(&self.precisions) }
    }

    pub(super) fn residuals(&self, design: &dyn Design, model: &LinearModel) -> Result<Vec<f64>, Error> {
        let coefficients = Coefficients { intercept: model.intercept, slopes: model.coefficients.clone() };
        Ok(self.targets().problem(design)?.residuals(&coefficients)?)
    }
}
