//! Regression that is not misled by wrong values: linear models and extreme learning machines, on matrices.
//!
//! ```
//! use regressors::{Data, Linear, Predictor, Regressor};
//!
//! let x = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0];
//! let y = [3.1, 4.9, 7.0, 90.0, 11.1, 12.9, 15.0, 17.1];
//! let fit = Linear::default().fit(&Data::from_rows(&x, &y)?)?;
//! assert!((fit.model.predict_one(&[4.0])? - 9.0).abs() < 0.2);
//! # Ok::<(), regressors::Error>(())
//! ```
//!
//! An estimator is a plain struct of settings with a [`Default`]. Fitting it to [`Data`] gives a [`Fit`]: a model,
//! which is plain serialisable data in the inputs' own units, and the record of its [`Training`].
//!
//! | Estimator | What it fits |
//! |---|---|
//! | [`Linear`] | A linear model under any loss and penalty |
//! | [`Elm`] | The same on the features of a hidden layer |
//! | [`papers`] | ELM, RELM, CELM, L1-ACELM and RELF, with their papers' parameters |

mod columns;
mod data;
mod diagnostics;
mod elm;
mod error;
mod fit;
mod inference;
mod intervals;
mod linear;
mod misfit;
mod model;
mod neighbours;
mod online;
pub mod papers;
mod sample;
mod ties;
mod tuning;

pub use data::{Data, OwnedData};
pub use diagnostics::Diagnostics;
pub use elm::{Elm, ElmModel, LayerKind};
pub use elm_features::Activation;
pub use error::Error;
pub use faer::MatRef;
pub use fit::{Fit, Note, Regressor, Training, TuningCurve};
pub use hq_solver::{Penalty, Step, StopReason, Stopping};
pub use inference::{Estimate, Inference};
pub use intervals::Intervals;
pub use linear::{Linear, LinearModel, ScaleRule, StartRule, Strength};
pub use losses;
pub use model::{Model, Predictor};
pub use online::{Online, Snapshot};
pub use stats::{Folding, Metric, Split};
pub use tuning::{FoldPredictions, Search, Tuning};
