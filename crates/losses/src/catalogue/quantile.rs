use std::sync::Arc;

use super::Entry;
use crate::corner::Corner;
use crate::error::asymmetry;
use crate::{Error, Loss, Shape};

/// The pinball loss: τ·u above zero and (τ − 1)·u below, that is |u|/2 + (τ − ½)·u. It fits the τ-quantile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quantile {
    tau: f64,
    corner: Corner,
}

impl Quantile {
    /// The loss for the quantile at `tau`, strictly between 0 and 1.
    pub fn new(tau: f64) -> Result<Self, Error> {
        Ok(Self { tau: asymmetry(tau)?, corner: Corner::default() })
    }
}

impl Loss for Quantile {
    #[inline(always)]
    fn rho(&self, u: f64) -> f64 {
        0.5 * self.corner.value(u) + (self.tau - 0.5) * u
    }

    #[inline(always)]
    fn psi(&self, u: f64) -> f64 {
        0.5 * self.corner.slope(u) + (self.tau - 0.5)
    }

    #[inline(always)]
    fn weight(&self, u: f64) -> f64 {
        0.5 * self.corner.weight(u)
    }

    #[inline(always)]
    fn psi_prime(&self, u: f64) -> f64 {
        0.5 * self.corner.curvature(u)
    }

    fn tau(&self) -> f64 {
        self.tau
    }

    #[inline(always)]
    fn shape(&self) -> Shape {
        Shape { symmetric: self.tau == 0.5, curvature: self.weight(0.0), ..Shape::CONVEX }
    }

    fn rounded(&self, width: f64) -> Option<Arc<dyn Loss>> {
        Some(Arc::new(Self { corner: Corner { width }, ..*self }))
    }
}

pub(super) const ENTRY: Entry =
    Entry { name: "quantile", default_constant: None, build: |_, tau| Ok(Arc::new(Quantile::new(tau)?)) };
