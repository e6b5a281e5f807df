use std::f64::consts::SQRT_2;

use crate::error::positive;
use crate::{Error, Loss, Shape};

/// Welsch's loss, also called the correntropy-induced or C-loss: ρ = (c²/2)(1 − exp(−t²)) with t = u/c.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Welsch {
    c: f64,
}

super::tuned_by_constant!(Welsch, "welsch", 2.9846);

impl Welsch {
    /// The C-loss of width σ (L1-ACELM, Eq. 8). The printed one, 1 − exp(−u²/2σ²), is this divided by σ².
    pub fn from_sigma(sigma: f64) -> Result<Self, Error> {
        Self::new(SQRT_2 * positive("sigma", sigma)?)
    }

    /// Capped where exp(−t²) is already 0, to keep ∞·0 out of ψ′.
    #[inline(always)]
    fn t_squared(&self, u: f64) -> f64 {
        (u * u * (self.c * self.c).recip()).min(1e3)
    }
}

impl Loss for Welsch {
    #[inline(always)]
    fn rho(&self, u: f64) -> f64 {
        -0.5 * self.c * self.c * vecmath::exp_m1(-self.t_squared(u))
    }

    #[inline(always)]
    fn weight(&self, u: f64) -> f64 {
        vecmath::exp(-self.t_squared(u))
    }

    #[inline(always)]
    fn psi_prime(&self, u: f64) -> f64 {
        (1.0 - 2.0 * self.t_squared(u)) * self.weight(u)
    }

    #[inline(always)]
    fn shape(&self) -> Shape {
        Shape::bounded_by(0.5 * self.c * self.c)
    }
}
