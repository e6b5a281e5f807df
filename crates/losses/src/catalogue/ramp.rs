use std::sync::Arc;

use super::Entry;
use crate::corner::Corner;
use crate::error::{positive, require};
use crate::{Error, Loss, Shape};

/// The ε-insensitive ramp: ρ = clamp(|u| − ε, 0, α − ε). RELF's Table 2 prints it with a jump at ε.
///
/// No ramp is 95% efficient on normal noise. The default, ε = 0.6 and α = 4, has the most that one can: 81%.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ramp {
    epsilon: f64,
    alpha: f64,
    corner: Corner,
}

const DEFAULT_ALPHA: f64 = 4.0;
const EPSILON_PER_ALPHA: f64 = 0.15;

impl Ramp {
    /// The ramp that levels off at α = `c`, in the proportions of the default.
    pub fn new(c: f64) -> Result<Self, Error> {
        Self::from_edges(EPSILON_PER_ALPHA * positive("the tuning constant", c)?, c)
    }

    /// The ramp that rises from `epsilon` to `alpha`.
    pub fn from_edges(epsilon: f64, alpha: f64) -> Result<Self, Error> {
        positive("alpha", alpha)?;
        require((0.0..alpha).contains(&epsilon), "epsilon", epsilon, "at least 0 and below alpha")?;
        Ok(Self { epsilon, alpha, corner: Corner::default() })
    }

    /// The mean of `f` about the two corners at ±ε, on the rising part. The mean of |u ∓ ε| is max(|u|, ε).
    #[inline(always)]
    fn about_corners(&self, u: f64, beyond: f64, f: impl Fn(Corner, f64) -> f64) -> f64 {
        let mean = 0.5 * (f(self.corner, u - self.epsilon) + f(self.corner, u + self.epsilon));
        if u.abs() < self.alpha { mean } else { beyond }
    }
}

impl Default for Ramp {
    fn default() -> Self {
        Self { epsilon: EPSILON_PER_ALPHA * DEFAULT_ALPHA, alpha: DEFAULT_ALPHA, corner: Corner::default() }
    }
}

impl Loss for Ramp {
    #[inline(always)]
    fn rho(&self, u: f64) -> f64 {
        (self.about_corners(u, self.alpha, Corner::value) - self.epsilon).max(0.0)
    }

    #[inline(always)]
    fn psi(&self, u: f64) -> f64 {
        self.about_corners(u, 0.0, Corner::slope)
    }

    #[inline(always)]
    fn weight(&self, u: f64) -> f64 {
        self.about_corners(u, 0.0, Corner::weight)
    }

    #[inline(always)]
    fn psi_prime(&self, u: f64) -> f64 {
        self.about_corners(u, 0.0, Corner::curvature)
    }

    #[inline(always)]
    fn shape(&self) -> Shape {
        Shape { curvature: self.corner.weight(0.0), ..Shape::bounded_by(self.alpha - self.epsilon) }
    }

    fn rounded(&self, width: f64) -> Option<Arc<dyn Loss>> {
        // The corners at ±α bend downwards, so no minimum rests on them. The rounding stops short of them.
        let width = width.min(self.alpha - self.epsilon);
        Some(Arc::new(Self { corner: Corner { width }, ..*self }))
    }
}

pub(super) const ENTRY: Entry =
    Entry { name: "ramp", default_constant: Some(DEFAULT_ALPHA), build: |c, _| Ok(Arc::new(Ramp::new(c)?)) };
