//! Losses with corners: round them, solve, narrow the rounding, and finish exactly.
//!
//! Once the same rows stay within the rounding, the solution is linear in its width (Madsen and Nielsen, 1993).
//! So the last two solutions predict the next, and at width zero they give the exact one.

use super::objective::{Objective, Point};
use super::scale::Scaler;
use crate::Error;

/// The ratio of one width to the one before.
const NARROWING: f64 = 0.1;
/// The last width, as a share of the scale.
const SHARP: f64 = 1e-8;
/// Below this width the scale is held: a solution that jumps with the scale would keep it swinging.
const HOLD_SCALE: f64 = 1e-3;

pub(super) struct Rounding {
    /// The width and the solution of the stage before.
    previous: Option<(f64, Vec<f64>)>,
    /// The least width that is well above the residuals' round-off.
    floor: f64,
    /// The size of a typical residual, if that is below a fixed scale.
    typical: f64,
}

impl Rounding {
    /// Rounds the corners, if the loss has any.
    pub(super) fn begin(
        objective: &mut Objective<'_>,
        point: &mut Point,
        scaler: &Scaler<'_>,
    ) -> Result<Option<Self>, Error> {
        if objective.criterion().loss.rounded(1.0).is_none() {
            return Ok(None);
        }
        let floor = 1e3 * scaler.floor();
        let typical = scaler.mad(objective.rows, &point.fitted);
        // A fixed scale may be in any proportion to the residuals, which are what the rounding must match.
        let typical = if typical > floor { typical } else { scaler.spread() };
        objective.round_corners((0.3 * typical).max(floor));
        objective.reevaluate(point)?;
        Ok(Some(Self { previous: None, floor, typical }))
    }

    pub(super) fn is_sharp(&self, objective: &Objective<'_>) -> bool {
        objective.corner_width() <= (SHARP * objective.scale.min(self.typical)).max(self.floor)
    }

    pub(super) fn narrow(
        &mut self,
        objective: &mut Objective<'_>,
        point: &mut Point,
        scaler: &mut Scaler<'_>,
    ) -> Result<(), Error> {
        let width = NARROWING * objective.corner_width();
        self.typical = scaler.mad(objective.rows, &point.fitted).max(width);
        scaler.hold(width < HOLD_SCALE * objective.scale);
        self.move_to(width, objective, point)
    }

    pub(super) fn finish(mut self, objective: &mut Objective<'_>, point: &mut Point) -> Result<(), Error> {
        self.move_to(0.0, objective, point)
    }

    /// Sets the width, and moves to the predicted solution if that is better than staying.
    fn move_to(&mut self, width: f64, objective: &mut Objective<'_>, point: &mut Point) -> Result<(), Error> {
        let current = objective.corner_width();
        objective.round_corners(width);
        objective.reevaluate(point)?;
        let Some((earlier, before)) = self.previous.replace((current, point.theta.clone())) else {
            return Ok(());
        };
        let reach = (current - width) / (earlier - current);
        let predict =
            |(&now, before): (&f64, f64)| if now == 0.0 { 0.0 } else { now + reach * (now - before) };
        let theta = point.theta.iter().zip(before).map(predict).collect();
        let predicted = objective.trial(theta, vec![0.0; point.fitted.len()], true);
        if !super::line_search::has_risen(objective.value(point), objective.value(&predicted)) {
            *point = predicted;
        }
        Ok(())
    }
}
