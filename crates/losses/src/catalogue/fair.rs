use crate::{Loss, Shape};

/// The Fair loss: ρ = c²(t − ln(1 + t)) with t = |u|/c.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fair {
    c: f64,
}

super::tuned_by_constant!(Fair, "fair", 1.3998);

impl Loss for Fair {
    #[inline(always)]
    fn rho(&self, u: f64) -> f64 {
        let t = (u.abs() / self.c).min(f64::MAX);
        // Near zero the difference cancels, and its series does not.
        let series = t * t * (0.5 - t * (1.0 / 3.0 - t * (0.25 - t * (0.2 - t / 6.0))));
        let difference = t - vecmath::ln_1p(t);
        self.c * self.c * if t < 1e-3 { series } else { difference }
    }

    #[inline(always)]
    fn weight(&self, u: f64) -> f64 {
        self.c / (self.c + u.abs())
    }

    #[inline(always)]
    fn psi_prime(&self, u: f64) -> f64 {
        self.weight(u) * self.weight(u)
    }

    #[inline(always)]
    fn shape(&self) -> Shape {
        Shape::CONVEX
    }
}
