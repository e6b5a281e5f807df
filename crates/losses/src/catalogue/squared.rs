use std::sync::Arc;

use super::Entry;
use crate::{Loss, Shape};

/// Least squares: ρ = u²/2.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Squared;

impl Loss for Squared {
    #[inline(always)]
    fn rho(&self, u: f64) -> f64 {
        0.5 * u * u
    }

    #[inline(always)]
    fn weight(&self, _: f64) -> f64 {
        1.0
    }

    #[inline(always)]
    fn psi_prime(&self, _: f64) -> f64 {
        1.0
    }

    #[inline(always)]
    fn shape(&self) -> Shape {
        Shape { quadratic: true, ..Shape::CONVEX }
    }
}

pub(super) const ENTRY: Entry =
    Entry { name: "squared", default_constant: None, build: |_, _| Ok(Arc::new(Squared)) };
