//! The choices that define a fit and the way to it.

use crate::Coefficients;

/// The penalty l1·‖β‖₁ + (l2/2)·‖β‖₂². With both parts it is the elastic net.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Penalty {
    /// The lasso part, which sets coefficients to exactly zero.
    pub l1: f64,
    /// The ridge part.
    pub l2: f64,
}

impl Penalty {
    /// No penalty. Collinear columns then get the solution of least norm.
    pub const NONE: Self = Self { l1: 0.0, l2: 0.0 };

    /// The lasso.
    pub const fn l1(l1: f64) -> Self {
        Self { l1, l2: 0.0 }
    }

    /// Ridge.
    pub const fn l2(l2: f64) -> Self {
        Self { l1: 0.0, l2 }
    }
}

/// Where the residual scale s comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Scale {
    /// median(|r|)/0.6745, renewed as the fit moves, as in R's `rlm`.
    ///
    /// For a loss with corners it is held once it is right to about three digits. Where it keeps swinging, as it can
    /// when a penalty alone keeps a fit from being exact, it is held at the top of its swing.
    #[default]
    Mad,
    /// A given value, which grows once the MAD exceeds it by half. A bounded loss then sees most of the rows even
    /// under a strong penalty.
    AtLeast(f64),
    /// The s at which the mean of ρ(r/s) has a given level, renewed as the fit moves. The fit then minimises s
    /// itself: it is an S-estimate.
    MeanLoss(f64),
    /// A given value, in the targets' units.
    Fixed(f64),
}

impl Scale {
    /// The value that the scale does not fall below, if the rule has one.
    pub const fn least(self) -> Option<f64> {
        match self {
            Self::AtLeast(scale) | Self::Fixed(scale) => Some(scale),
            Self::Mad | Self::MeanLoss(_) => None,
        }
    }
}

/// How one iteration moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Step {
    /// Reweight the rows, then solve the weighted problem exactly (RELF, Algorithm 1).
    Multiplicative,
    /// Shift the targets by the additive δ, and solve with the same factorisation every time.
    Additive,
    /// Reweight, then take one proximal-gradient step (L1-ACELM, Algorithm 1).
    Proximal,
    /// Start from one half-quadratic Gram matrix, of a row sample if there are many, and correct it by BFGS.
    #[default]
    Accelerated,
}

/// When the loop ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stopping {
    /// At the optimum. Not getting there is an error.
    Converged {
        /// How far the fitted values may still be from the optimum's, as a share of a typical residual.
        tolerance: f64,
        /// The iterations allowed.
        max_iterations: usize,
    },
    /// After a number of steps, wherever they lead, as the papers do.
    Steps {
        /// The steps to take.
        count: usize,
        /// Stop early once a step changes the objective by less than this. Zero never does.
        min_change: f64,
    },
}

impl Stopping {
    /// Convergence to `tolerance`, with the default limit on iterations.
    pub const fn tolerance(tolerance: f64) -> Self {
        Self::Converged { tolerance, max_iterations: 10_000 }
    }

    /// Exactly `count` steps.
    pub const fn steps(count: usize) -> Self {
        Self::Steps { count, min_change: 0.0 }
    }
}

impl Default for Stopping {
    fn default() -> Self {
        Self::tolerance(1e-6)
    }
}

/// Where the loop begins. It decides which minimum a non-convex loss finds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Start<'a> {
    /// Zero slopes for a convex loss, and least squares for any other.
    #[default]
    Automatic,
    /// Zero slopes, and the targets' median as the intercept.
    Zero,
    /// The least-squares fit under the same penalty.
    LeastSquares,
    /// These coefficients.
    Given(&'a Coefficients),
}
