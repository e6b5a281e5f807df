use crate::error::positive;
use crate::{Error, Loss, Shape};

/// The L1-L2 or pseudo-Huber loss: ρ = c²(√(1 + t²) − 1) with t = u/c.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct L1L2 {
    c: f64,
}

super::tuned_by_constant!(L1L2, "l1l2", 1.2871);

impl L1L2 {
    /// RELF's √(a + u²), which is this divided by √a, plus a constant.
    pub fn from_a(a: f64) -> Result<Self, Error> {
        Self::new(positive("a", a)?.sqrt())
    }

    /// √(1 + t²), without overflow in the square.
    #[inline(always)]
    fn root(&self, u: f64) -> f64 {
        let t = (u / self.c).abs();
        let root = (1.0 + t * t).sqrt();
        if t < 1e100 { root } else { t }
    }
}

impl Loss for L1L2 {
    #[inline(always)]
    fn rho(&self, u: f64) -> f64 {
        // The same value, without the cancellation near zero.
        u * (u / (1.0 + self.root(u)))
    }

    #[inline(always)]
    fn weight(&self, u: f64) -> f64 {
        1.0 / self.root(u)
    }

    #[inline(always)]
    fn psi_prime(&self, u: f64) -> f64 {
        let weight = self.weight(u);
        weight * weight * weight
    }

    #[inline(always)]
    fn shape(&self) -> Shape {
        Shape::CONVEX
    }
}
