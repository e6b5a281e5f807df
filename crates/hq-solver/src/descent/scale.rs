//! The residual scale, fixed or following the residuals.

use losses::{Loss, MScale, Shape};

use super::course::Course;
use crate::error::Range;
use crate::rows::Rows;
use crate::{Error, Scale, Solver};

/// R's `rlm` divides by this rounding of Φ⁻¹(0.75).
const MAD_DIVISOR: f64 = 0.6745;

pub(super) struct Scaler<'a> {
    rule: Scale,
    loss: &'a dyn Loss,
    /// Whether the rule renews the scale and the fit depends on it.
    is_free: bool,
    held: bool,
    course: Course,
    /// Wider than nearly all of the targets' spread, so that the scale settles from above as it does from least squares.
    spread: f64,
    /// The targets' median distance from their middle.
    deviation: f64,
    /// The round-off in a target, below which residuals mean an exact fit.
    floor: f64,
    /// (What the rule asked for)/scale − 1 before the last renewal.
    gap: f64,
    /// The share of that gap which a renewal closes. It shrinks while the scale swings back and forth.
    relaxation: f64,
    renewals: usize,
    residuals: Vec<f64>,
}

impl<'a> Scaler<'a> {
    /// Also returns the intercept from which a fit with zero slopes begins.
    pub(super) fn new(rows: &Rows<'_>, solver: &Solver<'a>) -> Result<(Self, f64), Error> {
        let sample = rows.spread_rows(101);
        let mut targets: Vec<f64> = sample.iter().map(|&row| rows.problem.targets[row]).collect();
        let level = vecmath::median(&mut targets).filter(|_| rows.problem.intercept).unwrap_or_default();
        let root_precision = |row: usize| rows.problem.precisions.map_or(1.0, |all| all[row].sqrt());
        let size_about = |centre: f64, level: f64| {
            let mut sizes: Vec<f64> = sample
                .iter()
                .map(|&i| (rows.problem.targets[i] - centre).abs() * root_precision(i))
                .collect();
            let typical = vecmath::quantile(&mut sizes, level).filter(|&size| size > 0.0);
            typical.or_else(|| sizes.into_iter().filter(|&size| size > 0.0).reduce(f64::min))
        };
        let size = size_about(0.0, 0.5)
            .unwrap_or_else(|| rows.problem.targets.iter().fold(0.0, |size, y| y.abs().max(size)));
        let size = if size > 0.0 { size } else { 1.0 };
        Range::Magnitude.check("the size of a typical target", size)?;
        let floor = 16.0 * f64::EPSILON * size;
        let spread = size_about(level, 0.9).unwrap_or(size).clamp(floor, 1e12 * size);
        let is_free = !matches!(solver.scale, Scale::Fixed(_)) && !solver.loss.shape().quadratic;
        let scaler = Self {
            rule: solver.scale,
            loss: solver.loss,
            is_free,
            held: false,
            course: Course::default(),
            spread,
            deviation: size_about(level, 0.5).unwrap_or(size),
            floor,
            gap: 1.0,
            relaxation: 1.0,
            renewals: 0,
            residuals: Vec::new(),
        };
        Ok((scaler, level))
    }

    pub(super) fn first_guess(&self) -> f64 {
        if let Scale::Fixed(scale) = self.rule { scale } else { self.spread }
    }

    pub(super) fn moves(&self) -> bool {
        self.is_free && !self.held && !self.course.has_ended
    }

    pub(super) fn begin_run(&mut self) {
        (self.held, self.course) = (false, Course::default());
    }

    pub(super) fn spread(&self) -> f64 {
        self.spread
    }

    pub(super) fn floor(&self) -> f64 {
        self.floor
    }

    /// Holds the scale, or lets it move again.
    pub(super) fn hold(&mut self, held: bool) {
        self.held = held;
    }

    /// Whether the scale is right for the residuals that it was last renewed with.
    pub(super) fn is_settled(&self, tolerance: f64) -> bool {
        let left = self.gap.abs() * (1.0 - self.relaxation);
        !self.moves() || (self.renewals > 0 && left <= tolerance.max(1e-13))
    }

    /// The scale that follows `scale` at these fitted values, and is not below `least`.
    pub(super) fn renew(&mut self, rows: &Rows<'_>, fitted: &[f64], scale: f64, least: f64) -> f64 {
        if !self.moves() {
            return scale;
        }
        let wanted = self.wanted(rows, fitted, scale).max(least);
        let gap = wanted / scale - 1.0;
        let turns = gap * self.gap < 0.0;
        let can_jump = !self.loss.shape().convex || least > 0.0;
        let swing = turns.then(|| gap.abs().max(self.gap.abs()));
        if let Some(last) = self.course.follow(wanted, swing, can_jump, self.deviation) {
            return last;
        }
        let swings = turns && gap.abs() > 0.7 * self.gap.abs() && self.renewals > 10;
        self.relaxation =
            if swings { (0.5 * self.relaxation).max(1e-3) } else { (1.1 * self.relaxation).min(1.0) };
        (self.gap, self.renewals) = (gap, self.renewals + 1);
        if self.relaxation == 1.0 { wanted } else { scale * (1.0 + self.relaxation * gap) }
    }

    /// The scale to report at the end.
    pub(super) fn reported(&mut self, rows: &Rows<'_>, fitted: &[f64], scale: f64) -> f64 {
        if self.renewals == 0 && !self.moves() { self.wanted(rows, fitted, scale) } else { scale }
    }

    /// What the rule asks for at these fitted values.
    fn wanted(&mut self, rows: &Rows<'_>, fitted: &[f64], guess: f64) -> f64 {
        match self.rule {
            Scale::Mad => self.mad(rows, fitted),
            Scale::AtLeast(least) => {
                // The constant of a bisquare with the same bound. The scale grows to keep three MADs within it.
                let Shape { bound, curvature, .. } = self.loss.shape();
                let reach = bound.map_or(f64::INFINITY, |bound| (6.0 * bound / curvature).sqrt());
                least + (self.mad(rows, fitted) - 1.5 * least).max(0.0) * (3.0 / reach).max(2.0 / 3.0)
            }
            Scale::MeanLoss(level) => {
                self.residuals.resize(fitted.len(), 0.0);
                rows.scaled_residuals(0..fitted.len(), fitted, 1.0, &mut self.residuals);
                let equation = MScale { loss: self.loss, level, weights: rows.weights.as_deref() };
                equation.solve(&self.residuals, guess, self.floor)
            }
            Scale::Fixed(scale) => scale,
        }
    }

    pub(super) fn mad(&self, rows: &Rows<'_>, fitted: &[f64]) -> f64 {
        let sizes = |first: usize, out: &mut [f64]| {
            rows.scaled_residuals(first..first + out.len(), &fitted[first..], MAD_DIVISOR.recip(), out);
            vecmath::map_in_place(out, f64::abs);
        };
        vecmath::median_of(fitted.len(), rows.weights.as_deref(), sizes).unwrap_or_default().max(self.floor)
    }
}
