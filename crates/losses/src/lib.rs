//! Losses for regression on data with wrong values in it.
//!
//! A [`Loss`] is a function ρ of a standardised residual u, with its slope ψ, its curvature ψ′ and the two
//! δ-functions of half-quadratic optimisation. Each works on one residual or, vectorised, on a slice.
//!
//! ```
//! use losses::{Ensemble, Huber, Loss, Quantity, Welsch};
//!
//! let huber = Huber::new(2.0)?;
//! assert_eq!((huber.psi(8.0), huber.weight(8.0)), (2.0, 0.25));
//!
//! // A constant left out gives 95% efficiency on normal noise.
//! let blend = Ensemble::of("huber", 0.5, huber)?.and("welsch", 0.5, Welsch::default())?;
//! let mut weights = [0.0; 2];
//! blend.map(Quantity::Weight, &[0.0, 100.0], &mut weights);
//! assert_eq!(weights, [1.0, 0.01]);
//! # Ok::<(), losses::Error>(())
//! ```
//!
//! # Your own loss
//!
//! Write three formulas and state their [`Shape`]. Branch-free, inlined formulas vectorise by themselves;
//! the `vecmath` crate has `exp`, `tanh` and `ln_1p` of that kind. With the feature `battery`,
//! `battery::check(&GemanMcClure)` tests the formulas against each other.
//!
//! ```
//! use losses::{Loss, Shape};
//!
//! #[derive(Debug)]
//! struct GemanMcClure;
//!
//! impl Loss for GemanMcClure {
//!     fn rho(&self, u: f64) -> f64 {
//!         0.5 - 0.5 / (1.0 + u * u)
//!     }
//!     fn weight(&self, u: f64) -> f64 {
//!         (1.0 + u * u).powi(-2)
//!     }
//!     fn psi_prime(&self, u: f64) -> f64 {
//!         self.weight(u) * (4.0 / (1.0 + u * u) - 3.0)
//!     }
//!     fn shape(&self) -> Shape {
//!         Shape::bounded_by(0.5)
//!     }
//! }
//!
//! assert_eq!(GemanMcClure.psi(1.0), 0.25);
//! ```

#[cfg(feature = "battery")]
pub mod battery;
mod catalogue;
mod corner;
mod ensemble;
mod error;
mod loss;
mod m_scale;
pub mod margin;
mod parse;
pub mod relf;

pub use catalogue::*;
pub use ensemble::{Ensemble, Member};
pub use error::Error;
pub use loss::{Loss, Quantity, Shape};
pub use m_scale::MScale;
pub use parse::{names, parse};
