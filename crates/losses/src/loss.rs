//! The one interface between a loss and everything that uses it.

use std::fmt::Debug;
use std::sync::Arc;

/// A loss ρ(u) of the standardised residual u = (observed − fitted) / scale.
///
/// A smooth symmetric loss is normalised to ρ(0) = 0 and ρ″(0) = 1, so near zero it is least squares.
pub trait Loss: Debug + Send + Sync {
    /// The loss ρ(u).
    fn rho(&self, u: f64) -> f64;

    /// The multiplicative δ-function: the curvature of a parabola that touches ρ at `u` and lies above it.
    ///
    /// For a smooth loss this is ψ(u)/u, the row's weight in reweighted least squares.
    fn weight(&self, u: f64) -> f64;

    /// The curvature ψ′(u).
    fn psi_prime(&self, u: f64) -> f64;

    /// What holds for every `u`.
    fn shape(&self) -> Shape;

    /// The slope ψ(u) = ρ′(u).
    #[inline(always)]
    fn psi(&self, u: f64) -> f64 {
        u * self.weight(u)
    }

    /// The additive δ-function c·u − ψ(u), where c is [`Shape::curvature`].
    #[inline(always)]
    fn shift(&self, u: f64) -> f64 {
        // Factored so that two overflows cannot meet as ∞ − ∞.
        let c = self.shape().curvature;
        c * (u - self.psi(u) / c)
    }

    /// The curvature that the parabola of [`weight`](Self::weight) takes on beyond zero, seen from `u`.
    ///
    /// It differs from the weight only where a loss is steeper on one side than on the other.
    fn opposite_weight(&self, u: f64) -> f64 {
        self.weight(u)
    }

    /// The asymmetry τ of a loss that takes one, and otherwise ½.
    fn tau(&self) -> f64 {
        0.5
    }

    /// For a loss with corners: the same loss with each corner rounded off from above, within `width` of it.
    fn rounded(&self, _width: f64) -> Option<Arc<dyn Loss>> {
        None
    }

    /// Evaluates one quantity on a slice, vectorised. It ends with the shorter of the slices.
    fn map(&self, quantity: Quantity, u: &[f64], out: &mut [f64]) {
        macro_rules! map {
            ($formula:ident) => {
                vecmath::map(
                    u,
                    out,
                    #[inline(always)]
                    |u| self.$formula(u),
                )
            };
        }
        match quantity {
            Quantity::Rho => map!(rho),
            Quantity::Psi => map!(psi),
            Quantity::PsiPrime => map!(psi_prime),
            Quantity::Weight => map!(weight),
            Quantity::Shift => map!(shift),
        }
    }

    /// Evaluates ρ and ψ on a slice in one vectorised loop, which shares what they have in common.
    fn rho_and_psi(&self, u: &[f64], rho: &mut [f64], psi: &mut [f64]) {
        vecmath::map_to_pair(
            u,
            rho,
            psi,
            #[inline(always)]
            |u| (self.rho(u), self.psi(u)),
        );
    }
}

/// The function that [`Loss::map`] evaluates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    /// [`Loss::rho`].
    Rho,
    /// [`Loss::psi`].
    Psi,
    /// [`Loss::psi_prime`].
    PsiPrime,
    /// [`Loss::weight`].
    Weight,
    /// [`Loss::shift`].
    Shift,
}

/// The properties of a loss that a solver may rely on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    /// ρ(−u) = ρ(u).
    pub symmetric: bool,
    /// Every local minimum of a fit is global.
    pub convex: bool,
    /// ρ is a parabola, so a fit is one linear system and does not depend on the scale.
    pub quadratic: bool,
    /// The largest value of ρ, if it has one.
    pub bound: Option<f64>,
    /// An upper bound on ψ′: the constant c of the additive form.
    pub curvature: f64,
}

impl Shape {
    /// A normalised symmetric loss that is convex.
    pub const CONVEX: Self =
        Self { symmetric: true, convex: true, quadratic: false, bound: None, curvature: 1.0 };

    /// A normalised symmetric loss that is neither convex nor bounded.
    pub const NON_CONVEX: Self = Self { convex: false, ..Self::CONVEX };

    /// A normalised symmetric loss that levels off at `bound`.
    pub const fn bounded_by(bound: f64) -> Self {
        Self { bound: Some(bound), ..Self::NON_CONVEX }
    }

    /// This shape with the side above zero weighted by 2τ, and the side below by 2(1 − τ).
    #[inline(always)]
    pub(crate) fn tilted(self, tau: f64) -> Self {
        Self { symmetric: tau == 0.5, curvature: self.curvature * 2.0 * tau.max(1.0 - tau), ..self }
    }
}
