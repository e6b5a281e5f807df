//! Evening out a skewed input, and holding every input to the range that was seen.

use serde::{Deserialize, Serialize};

/// A piecewise linear function, constant beyond its first and last knot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Warp {
    knots: Vec<f64>,
    values: Vec<f64>,
}

impl Warp {
    /// `points` are at least one knot, in rising order, each with its value.
    pub(super) fn new(points: &[(f64, f64)]) -> Self {
        let (knots, values) = points.iter().copied().unzip();
        Self { knots, values }
    }

    /// Follows `function` at the given knots. Both are rounded, to keep a saved model short.
    pub(super) fn through(knots: impl IntoIterator<Item = f64>, function: impl Fn(f64) -> f64) -> Self {
        let round = |value: f64| (value * 1e8).round() / 1e8 + 0.0;
        let mut knots: Vec<f64> = knots.into_iter().map(round).collect();
        knots.sort_by(f64::total_cmp);
        knots.dedup();
        Self { values: knots.iter().map(|&knot| round(function(knot))).collect(), knots }
    }

    pub(crate) fn is_valid(&self) -> bool {
        !self.knots.is_empty()
            && self.knots.len() == self.values.len()
            && self.knots.is_sorted_by(|a, b| a < b)
            && self.knots.iter().chain(&self.values).all(|value| value.is_finite())
    }

    /// `input` held between the first and the last knot.
    #[inline]
    pub(super) fn hold(&self, input: f64) -> f64 {
        input.clamp(self.knots[0], self.knots[self.knots.len() - 1])
    }

    #[inline]
    pub(super) fn apply(&self, input: f64) -> f64 {
        let held = self.hold(input);
        let below = self.knots.partition_point(|&knot| knot <= held).saturating_sub(1);
        let Some(next) = self.knots.get(below + 1) else { return self.values[below] };
        let share = (held - self.knots[below]) / (next - self.knots[below]);
        self.values[below] + share * (self.values[below + 1] - self.values[below])
    }
}
