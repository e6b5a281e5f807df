//! Reading less of a large design than an exact gradient needs. No verdict rests on such a gradient.
//!
//! Under an L1 penalty, passes focus on the model's columns. Under a moving scale, the gradient is taken in the
//! same pass as the fitted values, and carried to the new scale along its last known slope.

use super::objective::{Objective, Point};
use crate::Error;

/// Entries of a design from which reading it is what a pass costs.
const LARGE: usize = 500_000;
/// The largest relative change in the scale over which a gradient is carried.
const REACH: f64 = 0.05;

#[derive(Default)]
pub(super) struct Shortcuts {
    /// They are allowed from one step that succeeds until the next doubt.
    allowed: bool,
    /// The gradient's derivative by the scale.
    slope: Option<Vec<f64>>,
    /// The relative change in the scale over which the current point's gradient was carried.
    carried: f64,
}

impl Shortcuts {
    /// Call on arriving at a new point.
    pub(super) fn arrive(&mut self) {
        self.carried = 0.0;
    }

    /// Call after each step that succeeds.
    pub(super) fn allow(&mut self, objective: &Objective<'_>) {
        self.allowed =
            objective.rows.len() * objective.rows.ncols() >= LARGE && objective.corner_width() == 0.0;
    }

    pub(super) fn are_allowed(&self) -> bool {
        self.allowed
    }

    /// Focuses the passes on `parameters`, if they are few.
    pub(super) fn focus(&self, objective: &mut Objective<'_>, parameters: &[usize]) {
        if self.allowed && objective.focus.is_none() && 2 * parameters.len() <= objective.rows.ncols() {
            objective.focus = Some(parameters.iter().filter_map(|j| j.checked_sub(1)).collect());
        }
    }

    /// Sets the scale, and brings the point's totals, if it has any yet, along with it.
    pub(super) fn rescale(
        &mut self,
        objective: &mut Objective<'_>,
        point: &mut Point,
        scale: f64,
    ) -> Result<(), Error> {
        let (change, mut gradient) = (scale - objective.scale, std::mem::take(&mut point.totals.gradient));
        objective.set_scale(scale);
        let is_known = self.allowed && !gradient.is_empty();
        if let Some(slope) = self.slope.as_ref().filter(|_| is_known && change.abs() <= REACH * scale) {
            vecmath::axpy(&mut gradient, change, slope);
            point.totals = objective.rows.along(&point.fitted, &point.fitted, 0.0, objective.criterion());
            (point.totals.gradient, self.carried) = (gradient, self.carried + change.abs() / scale);
            return Ok(());
        }
        objective.reevaluate(point)?;
        // A smaller change would leave mostly round-off in the difference.
        if is_known && change.abs() > 1e-9 * scale {
            vecmath::zip_in_place(&mut gradient, &point.totals.gradient, |before, now| {
                (now - before) / change
            });
            self.slope = Some(gradient);
        }
        self.carried = 0.0;
        Ok(())
    }

    /// Makes the point's gradient exact, unless it is already within `tolerance` of that. Says whether it did.
    pub(super) fn undo(
        &mut self,
        objective: &mut Objective<'_>,
        point: &mut Point,
        tolerance: f64,
    ) -> Result<bool, Error> {
        // The slope is right to a tenth or better.
        if objective.focus.take().is_none() && self.carried <= 10.0 * tolerance {
            return Ok(false);
        }
        *self = Self::default();
        objective.reevaluate(point)?;
        Ok(true)
    }
}
