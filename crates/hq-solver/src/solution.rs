//! What a fit returns.

use std::fmt;

/// A linear function b + x·β, in the design's own units.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Coefficients {
    /// b, which is 0 in a problem without an intercept.
    pub intercept: f64,
    /// β, one for each column.
    pub slopes: Vec<f64>,
}

/// The end of one run of the loop.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    /// The last iterate.
    pub coefficients: Coefficients,
    /// The residual scale there.
    pub scale: f64,
    /// The objective there.
    pub objective: f64,
    /// The loss's part of it: the weighted mean of s²ρ(r/s).
    pub mean_loss: f64,
    /// The objective at the start and after each iteration. Corners of the loss count as rounded at the time.
    pub trace: Vec<f64>,
    /// Why the loop ended.
    pub stop: StopReason,
    /// Columns whose coefficients the rows that count do not determine, and which got the solution of least norm.
    pub collinear: Vec<usize>,
}

impl Solution {
    /// The steps taken.
    pub fn iterations(&self) -> usize {
        self.trace.len().saturating_sub(1)
    }
}

/// Why the loop ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopReason {
    /// The optimality conditions hold to the tolerance.
    Converged,
    /// They hold as closely as floating-point numbers can tell.
    RoundOff,
    /// The steps asked for were taken.
    StepCount,
    /// A step changed the objective by less than was asked for.
    SmallChange,
    /// The iterations ran out. Found only inside an error.
    IterationLimit,
    /// No step lowers the objective, though one should. Found only inside an error.
    Stalled,
}

impl fmt::Display for StopReason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Converged => "converged",
            Self::RoundOff => "converged to round-off",
            Self::StepCount => "took the steps asked for",
            Self::SmallChange => "the objective stopped changing",
            Self::IterationLimit => "reached the iteration limit",
            Self::Stalled => "stalled",
        })
    }
}
