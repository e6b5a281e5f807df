use crate::{Loss, Shape};

/// The Cauchy or Lorentzian loss: ρ = (c²/2) ln(1 + t²) with t = u/c.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cauchy {
    c: f64,
}

super::tuned_by_constant!(Cauchy, "cauchy", 2.3849);

impl Cauchy {
    #[inline(always)]
    fn t_squared(&self, u: f64) -> f64 {
        u * u * (self.c * self.c).recip()
    }
}

impl Loss for Cauchy {
    #[inline(always)]
    fn rho(&self, u: f64) -> f64 {
        0.5 * self.c * self.c * vecmath::ln_1p(self.t_squared(u))
    }

    #[inline(always)]
    fn weight(&self, u: f64) -> f64 {
        1.0 / (1.0 + self.t_squared(u))
    }

    #[inline(always)]
    fn psi_prime(&self, u: f64) -> f64 {
        let weight = self.weight(u);
        weight * (2.0 * weight - 1.0)
    }

    #[inline(always)]
    fn shape(&self) -> Shape {
        Shape::NON_CONVEX
    }
}
