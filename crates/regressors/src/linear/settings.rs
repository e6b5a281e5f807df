//! The settings of a linear fit.

use hq_solver::{Step, Stopping};
use losses::Ensemble;
use serde::{Deserialize, Serialize};

use crate::Tuning;

/// A linear model under any loss and penalty. Change fields with `Linear { l1, ..Linear::default() }`.
#[derive(Clone, Debug)]
pub struct Linear {
    /// The loss. `None` learns an ensemble from the data.
    pub loss: Option<Ensemble>,
    /// Where the residual scale comes from.
    pub scale: ScaleRule,
    /// Where a non-convex fit starts.
    pub start: StartRule,
    /// The lasso penalty.
    pub l1: Strength,
    /// The ridge penalty.
    pub l2: Strength,
    /// How a penalty is cross-validated.
    pub tuning: Tuning,
    /// Whether penalties apply to the coefficients of standardised columns, so that units do not matter.
    pub standardize: bool,
    /// Whether there is an intercept.
    pub intercept: bool,
    /// Seeds every random choice.
    pub seed: u64,
    /// How the solver moves.
    pub step: Step,
    /// When the solver stops.
    pub stopping: Stopping,
}

impl Default for Linear {
    fn default() -> Self {
        Self {
            loss: None,
            scale: ScaleRule::Automatic,
            start: StartRule::S,
            l1: Strength::Automatic,
            l2: Strength::Automatic,
            tuning: Tuning::default(),
            standardize: true,
            intercept: true,
            seed: 0,
            step: Step::default(),
            stopping: Stopping::default(),
        }
    }
}

impl Linear {
    /// The default fit, but under the given loss.
    pub fn with_loss(loss: Ensemble) -> Self {
        Self { loss: Some(loss), ..Self::default() }
    }

    pub(crate) fn is_penalised(&self) -> bool {
        !(self.l1.is_zero() && self.l2.is_zero())
    }
}

/// Where the residual scale comes from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ScaleRule {
    /// [`Mad`](Self::Mad) for a convex loss, and [`S`](Self::S) for any other. Least squares reports
    /// its usual residual standard error.
    Automatic,
    /// median(|r|)/0.6745, renewed as the fit moves, as in R's `rlm`.
    Mad,
    /// The scale of the S-estimate, then fixed, as in R's `lmrob`.
    S,
    /// A given value, in the target's units.
    Fixed(f64),
}

/// Where a non-convex fit starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StartRule {
    /// Least squares, which any wrong value can mislead.
    LeastSquares,
    /// Huber's fit, which resists wrong targets but not wrong inputs.
    Huber,
    /// The S-estimate, which resists up to half of the rows. With too few rows for it, a penalised fit of the rows
    /// with ordinary inputs.
    S,
}

/// The size of one penalty.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Strength {
    /// Zero, except that with no more rows than columns and no lasso, the ridge is cross-validated.
    Automatic,
    /// A given value.
    Fixed(f64),
    /// The best of 100 values. For the lasso they run from the one that zeroes all slopes down to 1/1000 of it.
    CrossValidated,
}

impl Strength {
    /// The value that is given, or 0.
    pub(crate) fn given(self) -> f64 {
        if let Self::Fixed(value) = self { value } else { 0.0 }
    }

    pub(crate) fn is_zero(self) -> bool {
        self != Self::CrossValidated && self.given() == 0.0
    }
}
