use crate::error::positive;
use crate::{Error, Loss, Shape};

/// The log-cosh or logistic loss: ρ = c² ln cosh t with t = u/c.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LogCosh {
    c: f64,
}

super::tuned_by_constant!(LogCosh, "logcosh", 1.2047);

impl LogCosh {
    /// RELF's ln cosh(b·u), which is this times b².
    pub fn from_b(b: f64) -> Result<Self, Error> {
        Self::new(1.0 / positive("b", b)?)
    }
}

impl Loss for LogCosh {
    #[inline(always)]
    fn rho(&self, u: f64) -> f64 {
        // cosh t − 1 = e²/2(e + 1) with e = exp(t) − 1. From t = 20 on, ln cosh is a straight line.
        let t = (u / self.c).abs();
        let e = vecmath::exp_m1(t.min(20.0));
        self.c * self.c * (vecmath::ln_1p(0.5 * e * e / (e + 1.0)) + (t - 20.0).max(0.0))
    }

    #[inline(always)]
    fn psi(&self, u: f64) -> f64 {
        self.c * vecmath::tanh(u / self.c)
    }

    #[inline(always)]
    fn weight(&self, u: f64) -> f64 {
        let t = (u / self.c).abs().max(1e-10);
        vecmath::tanh(t) / t
    }

    #[inline(always)]
    fn psi_prime(&self, u: f64) -> f64 {
        let tanh = vecmath::tanh(u / self.c);
        1.0 - tanh * tanh
    }

    #[inline(always)]
    fn shape(&self) -> Shape {
        Shape::CONVEX
    }
}
