use std::sync::Arc;

use super::{Entry, side};
use crate::error::{asymmetry, positive};
use crate::{Error, Loss, Shape, Welsch};

/// The asymmetric C-loss, or AC-loss (L1-ACELM, Eq. 15): [`Welsch`]'s loss of u·√(2τ) above zero, and of
/// u·√(2 − 2τ) below.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AsymmetricC {
    welsch: Welsch,
    tau: f64,
}

impl AsymmetricC {
    /// The loss that at τ = ½ is Welsch's with tuning constant `c`.
    pub fn new(c: f64, tau: f64) -> Result<Self, Error> {
        Ok(Self { welsch: Welsch::new(c)?, tau: asymmetry(tau)? })
    }

    /// The paper's loss of width σ. The printed one, 1 − exp(−τu²/2σ²) above zero, is this divided by 2σ².
    pub fn from_sigma(sigma: f64, tau: f64) -> Result<Self, Error> {
        Self::new(2.0 * positive("sigma", sigma)?, tau)
    }

    #[inline(always)]
    fn stretch(&self, u: f64) -> f64 {
        let (above, below) = (side(self.tau, 1.0).sqrt(), side(self.tau, -1.0).sqrt());
        u * if u >= 0.0 { above } else { below }
    }
}

impl Loss for AsymmetricC {
    #[inline(always)]
    fn rho(&self, u: f64) -> f64 {
        self.welsch.rho(self.stretch(u))
    }

    #[inline(always)]
    fn weight(&self, u: f64) -> f64 {
        side(self.tau, u) * self.welsch.weight(self.stretch(u))
    }

    #[inline(always)]
    fn psi_prime(&self, u: f64) -> f64 {
        side(self.tau, u) * self.welsch.psi_prime(self.stretch(u))
    }

    fn tau(&self) -> f64 {
        self.tau
    }

    #[inline(always)]
    fn shape(&self) -> Shape {
        self.welsch.shape().tilted(self.tau)
    }

    fn opposite_weight(&self, u: f64) -> f64 {
        let side = side(self.tau, u);
        self.weight(u) * (2.0 - side) / side
    }
}

pub(super) const ENTRY: Entry = Entry {
    name: "ac",
    default_constant: super::welsch::ENTRY.default_constant,
    build: |c, tau| Ok(Arc::new(AsymmetricC::new(c, tau)?)),
};
