use crate::error::positive;
use crate::{Error, Loss, Shape};

/// Huber's loss: u²/2 within c of zero, and a straight line of slope c beyond.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Huber {
    c: f64,
}

super::tuned_by_constant!(Huber, "huber", 1.345);

impl Huber {
    /// The loss of RELF's Table 2, which turns straight at 2ε. The printed one is this divided by 2ε.
    pub fn from_epsilon(epsilon: f64) -> Result<Self, Error> {
        Self::new(2.0 * positive("epsilon", epsilon)?)
    }
}

impl Loss for Huber {
    #[inline(always)]
    fn rho(&self, u: f64) -> f64 {
        let clipped = self.psi(u);
        clipped * (u - 0.5 * clipped)
    }

    #[inline(always)]
    fn psi(&self, u: f64) -> f64 {
        u.max(-self.c).min(self.c)
    }

    #[inline(always)]
    fn weight(&self, u: f64) -> f64 {
        self.c / u.abs().max(self.c)
    }

    #[inline(always)]
    fn psi_prime(&self, u: f64) -> f64 {
        if u.abs() <= self.c { 1.0 } else { 0.0 }
    }

    #[inline(always)]
    fn shape(&self) -> Shape {
        Shape::CONVEX
    }
}
