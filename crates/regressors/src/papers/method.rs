//! From the L1-ACELM paper's parameters to the one objective.

use hq_solver::Penalty;
use losses::{AsymmetricC, Ensemble, Squared, Welsch};

use crate::Error;

/// What is minimised over the output weights β, with residuals e on the scaled target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Σe², by the pseudo-inverse (Eq. 5).
    Elm,
    /// Σe² + γ‖β‖² (Eq. 7).
    Relm,
    /// Σ C-loss + (γ/2)‖β‖².
    Celm,
    /// Σ AC-loss + γ‖β‖₁ (Eq. 16).
    L1Acelm,
}

/// One point of a grid. A method ignores the parameters that it does not have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parameters {
    /// The penalty γ.
    pub gamma: f64,
    /// The loss's width σ.
    pub sigma: f64,
    /// The loss's asymmetry τ.
    pub tau: f64,
}

impl Method {
    /// All four, in the paper's order.
    pub const ALL: [Self; 4] = [Self::Elm, Self::Relm, Self::Celm, Self::L1Acelm];

    /// The paper's name for it.
    pub fn name(self) -> &'static str {
        ["ELM", "RELM", "CELM", "L1-ACELM"][self as usize]
    }

    /// The names and values of the parameters that it has. Each method has one more than the one before.
    pub fn parameters(self, at: Parameters) -> Vec<(&'static str, f64)> {
        [("gamma", at.gamma), ("sigma", at.sigma), ("tau", at.tau)][..self as usize].to_vec()
    }

    /// Whether its loss has a width, and levels off beyond it.
    pub(super) fn is_robust(self) -> bool {
        matches!(self, Self::Celm | Self::L1Acelm)
    }

    /// The loss of the residuals in units of `scale`.
    pub(super) fn loss(self, at: Parameters, scale: f64) -> Result<Ensemble, Error> {
        Ok(match self {
            Self::Elm | Self::Relm => Ensemble::of("squared", 1.0, Squared)?,
            Self::Celm => Ensemble::of("welsch", 1.0, Welsch::from_sigma(at.sigma / scale)?)?,
            Self::L1Acelm => Ensemble::of("ac", 1.0, AsymmetricC::from_sigma(at.sigma / scale, at.tau)?)?,
        })
    }

    /// The paper's objective over the solver's. The paper sums over `rows` rows; the solver averages, and its
    /// losses start as e²/2.
    pub(super) fn factor(self, at: Parameters, rows: f64) -> f64 {
        match self {
            Self::Elm | Self::Relm => 2.0 * rows,
            Self::Celm => rows / at.sigma.powi(2),
            Self::L1Acelm => rows / (2.0 * at.sigma.powi(2)),
        }
    }

    pub(super) fn penalty(self, at: Parameters, rows: f64) -> Penalty {
        let share = at.gamma / self.factor(at, rows);
        match self {
            Self::Elm => Penalty::NONE,
            Self::Relm => Penalty::l2(2.0 * share),
            Self::Celm => Penalty::l2(share),
            Self::L1Acelm => Penalty::l1(share),
        }
    }
}
