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
    /// The identity between two bounds.
    pub(crate) fn clamp(low: f64, high: f64) -> Self {
        let knots = if low < high { vec![low, high] } else { vec![low] };
        Self { values: knots.clone(), knots }
    }

    pub(crate) fn is_valid(&self) -> bool {
        !self.knots.is_empty()
            && self.knots.len() == self.values.len()
            && self.knots.is_sorted_by(|a, b| a < b)
            && self.knots.iter().chain(&self.values).all(|value| value.is_finite())
    }

    /// `input` held between the first and last knot, and the function's value there.
    #[inline]
    pub(crate) fn apply(&self, input: f64) -> (f64, f64) {
        let last = self.knots.len() - 1;
        let held = input.clamp(self.knots[0], self.knots[last]);
        let below = self.knots.partition_point(|&knot| knot <= held).saturating_sub(1);
        if below == last {
            return (held, self.values[last]);
        }
        let share = (held - self.knots[below]) / (self.knots[below + 1] - self.knots[below]);
        (held, self.values[below] + share * (self.values[below + 1] - self.values[below]))
    }
}
