//! Losses of a classifier's margin m = y·f(x), with y = ±1 (RELF, Table 1 and Theorem 4.1).

use std::fmt::Debug;

use crate::Error;
use crate::error::positive;

/// A loss φ of the margin.
pub trait MarginLoss: Debug + Send + Sync {
    /// The loss φ(m).
    fn phi(&self, margin: f64) -> f64;

    /// The expected loss of the score `f` where the label is +1 with probability `eta` (Eq. 8).
    ///
    /// The loss is Bayes consistent if the best score always has the sign of `eta` − ½.
    fn conditional_risk(&self, eta: f64, f: f64) -> f64 {
        eta * self.phi(f) + (1.0 - eta) * self.phi(-f)
    }
}

/// The margin losses that the paper draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Margin {
    /// (1 − m)².
    Square,
    /// max(0, 1 − m).
    Hinge,
    /// exp(−m). The paper's rate β only rescales the score.
    Exponential,
    /// ln(1 + exp(−m)).
    Logistic,
    /// 1/(1 + exp(2m))², the only bounded one.
    Savage,
}

impl Margin {
    /// All five.
    pub const ALL: [Self; 5] = [Self::Square, Self::Hinge, Self::Exponential, Self::Logistic, Self::Savage];
}

impl MarginLoss for Margin {
    fn phi(&self, m: f64) -> f64 {
        match self {
            Self::Square => (1.0 - m).powi(2),
            Self::Hinge => (1.0 - m).max(0.0),
            Self::Exponential => (-m).exp(),
            Self::Logistic => (-m).max(0.0) + (-m.abs()).exp().ln_1p(),
            Self::Savage => (1.0 + (2.0 * m).exp()).powi(-2),
        }
    }
}

/// The margin loss Σ λₖφₖ.
#[derive(Debug, Default)]
pub struct MarginEnsemble {
    members: Vec<(f64, Box<dyn MarginLoss>)>,
}

impl MarginEnsemble {
    /// Adds a loss with a positive coefficient.
    pub fn and(mut self, coefficient: f64, loss: impl MarginLoss + 'static) -> Result<Self, Error> {
        self.members.push((positive("the coefficient", coefficient)?, Box::new(loss)));
        Ok(self)
    }
}

impl MarginLoss for MarginEnsemble {
    fn phi(&self, margin: f64) -> f64 {
        self.members.iter().map(|(coefficient, loss)| coefficient * loss.phi(margin)).sum()
    }
}
