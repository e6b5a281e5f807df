use std::sync::Arc;

use super::{Entry, side};
use crate::error::asymmetry;
use crate::{Error, Loss, Shape};

/// Asymmetric least squares (L1-ACELM, Eq. 14): τ·u² above zero and (1 − τ)·u² below.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Expectile {
    tau: f64,
}

impl Expectile {
    /// The loss for the expectile at `tau`, strictly between 0 and 1.
    pub fn new(tau: f64) -> Result<Self, Error> {
        Ok(Self { tau: asymmetry(tau)? })
    }
}

impl Loss for Expectile {
    #[inline(always)]
    fn rho(&self, u: f64) -> f64 {
        0.5 * side(self.tau, u) * u * u
    }

    #[inline(always)]
    fn weight(&self, u: f64) -> f64 {
        side(self.tau, u)
    }

    #[inline(always)]
    fn psi_prime(&self, u: f64) -> f64 {
        side(self.tau, u)
    }

    fn tau(&self) -> f64 {
        self.tau
    }

    #[inline(always)]
    fn shape(&self) -> Shape {
        Shape::CONVEX.tilted(self.tau)
    }

    fn opposite_weight(&self, u: f64) -> f64 {
        2.0 - side(self.tau, u)
    }
}

pub(super) const ENTRY: Entry =
    Entry { name: "expectile", default_constant: None, build: |_, tau| Ok(Arc::new(Expectile::new(tau)?)) };
