use std::sync::Arc;

use super::Entry;
use crate::corner::Corner;
use crate::{Loss, Shape};

/// Least absolute deviations: ρ = |u|. It fits the median.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Absolute {
    corner: Corner,
}

impl Loss for Absolute {
    #[inline(always)]
    fn rho(&self, u: f64) -> f64 {
        self.corner.value(u)
    }

    #[inline(always)]
    fn psi(&self, u: f64) -> f64 {
        self.corner.slope(u)
    }

    #[inline(always)]
    fn weight(&self, u: f64) -> f64 {
        self.corner.weight(u)
    }

    #[inline(always)]
    fn psi_prime(&self, u: f64) -> f64 {
        self.corner.curvature(u)
    }

    #[inline(always)]
    fn shape(&self) -> Shape {
        Shape { curvature: self.weight(0.0), ..Shape::CONVEX }
    }

    fn rounded(&self, width: f64) -> Option<Arc<dyn Loss>> {
        Some(Arc::new(Self { corner: Corner { width } }))
    }
}

pub(super) const ENTRY: Entry =
    Entry { name: "absolute", default_constant: None, build: |_, _| Ok(Arc::new(Absolute::default())) };
