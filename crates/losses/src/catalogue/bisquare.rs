use crate::{Loss, Shape};

/// Tukey's bisquare: ρ = (c²/6)(1 − (1 − t²)³) with t = u/c, and flat beyond c, where a row has no say at all.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bisquare {
    c: f64,
}

super::tuned_by_constant!(Bisquare, "bisquare", 4.685061);

impl Bisquare {
    #[inline(always)]
    fn t_squared(&self, u: f64) -> f64 {
        (u * u * (self.c * self.c).recip()).min(1.0)
    }
}

impl Loss for Bisquare {
    #[inline(always)]
    fn rho(&self, u: f64) -> f64 {
        let t2 = self.t_squared(u);
        self.c * self.c / 6.0 * t2 * (3.0 + t2 * (t2 - 3.0))
    }

    #[inline(always)]
    fn weight(&self, u: f64) -> f64 {
        let rest = 1.0 - self.t_squared(u);
        rest * rest
    }

    #[inline(always)]
    fn psi_prime(&self, u: f64) -> f64 {
        let t2 = self.t_squared(u);
        (1.0 - t2) * (1.0 - 5.0 * t2)
    }

    #[inline(always)]
    fn shape(&self) -> Shape {
        Shape::bounded_by(self.c * self.c / 6.0)
    }
}
