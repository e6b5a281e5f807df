//! The objective as it stands in one iteration, and points at which it has been evaluated.

use std::sync::Arc;

use losses::Loss;

use crate::model::Penalties;
use crate::rows::{Criterion, RowCurvature, Rows, Totals, Weighting};
use crate::{Error, Penalty};

pub(super) struct Objective<'a> {
    pub(super) rows: &'a Rows<'a>,
    pub(super) scale: f64,
    pub(super) penalty: Penalty,
    pub(super) penalties: Penalties,
    /// If set, the only columns whose derivatives the passes are sure to work out.
    pub(super) focus: Option<Vec<usize>>,
    loss: &'a dyn Loss,
    /// While the loss's corners are rounded: the width, in the targets' units, and the loss so rounded.
    rounded: Option<(f64, Arc<dyn Loss>)>,
}

pub(super) struct Point {
    pub(super) theta: Vec<f64>,
    pub(super) fitted: Vec<f64>,
    pub(super) totals: Totals,
}

impl<'a> Objective<'a> {
    pub(super) fn new(rows: &'a Rows<'a>, loss: &'a dyn Loss, scale: f64) -> Self {
        Self {
            rows,
            scale,
            penalty: Penalty::NONE,
            penalties: Penalties::default(),
            focus: None,
            loss,
            rounded: None,
        }
    }

    pub(super) fn criterion(&self) -> Criterion<'_> {
        Criterion { loss: self.rounded.as_ref().map_or(self.loss, |(_, loss)| &**loss), scale: self.scale }
    }

    pub(super) fn weighting<'w>(
        &'w self,
        point: &'w Point,
        parameters: &'w [usize],
        curvature: RowCurvature,
    ) -> Weighting<'w> {
        Weighting { parameters, fitted: &point.fitted, criterion: self.criterion(), curvature }
    }

    /// The square of a typical residual, in the units of the objective.
    pub(super) fn typical_square(&self, point: &Point) -> f64 {
        point.totals.score_square / self.criterion().loss.shape().curvature
    }

    pub(super) fn set_penalty(&mut self, penalty: Penalty) {
        (self.penalty, self.penalties) = (penalty, Penalties::new(penalty, &self.rows.penalty_scales));
    }

    pub(super) fn set_scale(&mut self, scale: f64) {
        self.scale = scale;
        self.round_corners(self.corner_width());
    }

    /// Zero if the loss is taken as it is.
    pub(super) fn corner_width(&self) -> f64 {
        self.rounded.as_ref().map_or(0.0, |&(width, _)| width)
    }

    pub(super) fn round_corners(&mut self, width: f64) {
        let rounded = if width > 0.0 { self.loss.rounded(width / self.scale) } else { None };
        self.rounded = rounded.map(|loss| (width, loss));
    }

    pub(super) fn penalty_at(&self, theta: &[f64]) -> f64 {
        let lasso = vecmath::sum_of_pairs(theta, &self.penalties.l1, |value, l1| l1 * value.abs());
        lasso + vecmath::sum_of_pairs(theta, &self.penalties.l2, |value, l2| 0.5 * l2 * value * value)
    }

    pub(super) fn value(&self, point: &Point) -> f64 {
        point.totals.loss + self.penalty_at(&point.theta)
    }

    /// The gradient of the loss and the ridge.
    pub(super) fn smooth_gradient(&self, point: &Point) -> Vec<f64> {
        let terms = point.totals.gradient.iter().zip(&point.theta).zip(&self.penalties.l2);
        terms.map(|((slope, value), l2)| slope + l2 * value).collect()
    }

    /// The point `theta`, with its fitted values written into `room`. Its totals are left empty unless `evaluated`.
    pub(super) fn trial(&self, theta: Vec<f64>, mut room: Vec<f64>, evaluated: bool) -> Point {
        let totals = if evaluated {
            self.rows.evaluate(Some(&theta), &mut room, self.criterion(), self.focus.as_deref())
        } else {
            self.rows.predict(&theta, &mut room);
            Totals::default()
        };
        Point { theta, fitted: room, totals }
    }

    pub(super) fn point_with_fitted(&self, theta: Vec<f64>, fitted: Vec<f64>) -> Result<Point, Error> {
        let mut point = Point { theta, fitted, totals: Totals::default() };
        self.reevaluate(&mut point)?;
        Ok(point)
    }

    /// Brings a point's totals up to date with the scale and the corners.
    pub(super) fn reevaluate(&self, point: &mut Point) -> Result<(), Error> {
        point.totals = self.rows.evaluate(None, &mut point.fitted, self.criterion(), self.focus.as_deref());
        if point.totals.is_finite() {
            return Ok(());
        }
        // NaN or an infinity anywhere in the design reaches the gradient, so it is looked for only now.
        self.rows.problem.check_design().and(Err(Error::Overflow))
    }
}
