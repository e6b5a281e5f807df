//! Minimises a robust loss plus a penalty over a design matrix:
//!
//! ```text
//! Σᵢ wᵢ s² ρ(rᵢ/s) / Σᵢ wᵢ  +  l1 ‖β‖₁  +  (l2/2) ‖β‖₂²        rᵢ = yᵢ − b − xᵢ·β
//! ```
//!
//! A [`Problem`] holds the data, and a [`Solver`] the loss, the scale s and the way to step.
//!
//! ```
//! use hq_solver::{MatRef, Penalty, Problem, Solver, losses};
//!
//! // y = 1 + 2x, but for one wrong value.
//! let x = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0];
//! let y = [1.0, 3.0, 5.0, 70.0, 9.0, 11.0, 13.0];
//! let design = MatRef::from_row_major_slice(&x, 7, 1);
//! let problem = Problem::new(&design, &y)?;
//!
//! let huber = losses::Huber::default();
//! let solution = Solver::new(&huber).solve(&problem, Penalty::NONE)?;
//! assert!((solution.coefficients.slopes[0] - 2.0).abs() < 1e-9);
//!
//! // Each fit of a path starts from the one before.
//! let path = Solver::new(&losses::Squared).path(&problem, &[Penalty::l1(9.0), Penalty::l1(1.0)])?;
//! assert_eq!(path[0].as_ref().unwrap().coefficients.slopes, [0.0]);
//! # Ok::<(), hq_solver::Error>(())
//! ```
//!
//! Every step minimises a quadratic model of the loss, plus the exact penalty. The four kinds of [`Step`] differ
//! in that model's curvature, and share one loop, which never lets the objective rise under a fixed scale (beyond
//! 1e-12 of it, which is round-off). A fit that does not converge is an [`Error`] that carries the last iterate.

mod descent;
mod design;
mod error;
mod model;
mod problem;
mod reduce;
mod rows;
mod settings;
mod solution;
mod solver;
mod whitening;

pub use design::Design;
pub use error::Error;
pub use faer::MatRef;
pub use losses;
pub use problem::Problem;
pub use reduce::Products;
pub use settings::{Penalty, Scale, Start, Step, Stopping};
pub use solution::{Coefficients, Solution, StopReason};
pub use solver::Solver;
pub use whitening::Whitening;
