//! From the L1-ACELM paper's parameters to the one objective.

use hq_solver::Penalty;
use losses::{AsymmetricC, Ensemble, Squared, Welsch};

use crate::Error;
use crate::error::require;

/// What is minimised over the output weights β, with residuals e on the scaled target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    /// Σe², by the pseudo-inverse (Eq. 5).
    Elm,
    /// Σe² + γ‖β‖² (Eq. 7).
    Relm {
        /// The ridge penalty γ.
        gamma: f64,
    },
    /// Σ C-loss + (γ/2)‖β‖², from RELM's solution.
    Celm {
        /// The ridge penalty γ.
        gamma: f64,
        /// The loss's width σ.
        sigma: f64,
    },
    /// Σ AC-loss + γ‖β‖₁ (Eq. 16), from RELM's solution.
    L1Acelm {
        /// The lasso penalty γ.
        gamma: f64,
        /// The loss's width σ.
        sigma: f64,
        /// The loss's asymmetry τ.
        tau: f64,
    },
}

/// A method in the solver's terms.
pub(super) struct Objective {
    pub(super) loss: Ensemble,
    /// `None` if the loss has no width.
    pub(super) scale: Option<f64>,
    pub(super) penalty: Penalty,
    /// The paper's objective over the solver's.
    pub(super) factor: f64,
}

impl Method {
    /// The parameters by name.
    pub fn parameters(self) -> Vec<(&'static str, f64)> {
        match self {
            Self::Elm => vec![],
            Self::Relm { gamma } => vec![("gamma", gamma)],
            Self::Celm { gamma, sigma } => vec![("gamma", gamma), ("sigma", sigma)],
            Self::L1Acelm { gamma, sigma, tau } => vec![("gamma", gamma), ("sigma", sigma), ("tau", tau)],
        }
    }

    /// The method whose solution this one starts from.
    pub(super) fn start(self) -> Option<Self> {
        match self {
            Self::Elm | Self::Relm { .. } => None,
            Self::Celm { gamma, .. } | Self::L1Acelm { gamma, .. } => Some(Self::Relm { gamma }),
        }
    }

    /// The paper sums its losses over `rows` rows. The solver averages σ²ρ(e/σ), with ρ″(0) = 1.
    pub(super) fn objective(self, rows: f64) -> Result<Objective, Error> {
        for (name, value) in self.parameters().into_iter().filter(|&(name, _)| name != "tau") {
            require((1e-100..=1e100).contains(&value), name, value, "positive (from 1e-100 to 1e100)")?;
        }
        let squared = || Ensemble::of("squared", 1.0, Squared);
        Ok(match self {
            Self::Elm => {
                Objective { loss: squared()?, scale: None, penalty: Penalty::NONE, factor: 2.0 * rows }
            }
            Self::Relm { gamma } => Objective {
                loss: squared()?,
                scale: None,
                penalty: Penalty::l2(gamma / rows),
                factor: 2.0 * rows,
            },
            Self::Celm { gamma, sigma } => {
                let (loss, factor) =
                    (Ensemble::of("welsch", 1.0, Welsch::from_sigma(1.0)?)?, rows / (sigma * sigma));
                Objective { loss, scale: Some(sigma), penalty: Penalty::l2(gamma / factor), factor }
            }
            Self::L1Acelm { gamma, sigma, tau } => {
                let (loss, factor) = (
                    Ensemble::of("ac", 1.0, AsymmetricC::from_sigma(1.0, tau)?)?,
                    rows / (2.0 * sigma * sigma),
                );
                Objective { loss, scale: Some(sigma), penalty: Penalty::l1(gamma / factor), factor }
            }
        })
    }
}
