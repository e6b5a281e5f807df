//! The papers' five models, by name and with the papers' parameters.
//!
//! Each converts its parameters to the one objective of `hq-solver`, and has no loop of its own.
//!
//! ```
//! use regressors::{Data, Predictor, Regressor, papers};
//!
//! let x: Vec<f64> = (0..200).map(|i| f64::from(i) / 50.0).collect();
//! let y: Vec<f64> = x.iter().map(|x| x.sin()).collect();
//! let fit = papers::l1_acelm(1e-6, 0.25, 0.5).fit(&Data::from_rows(&x, &y)?)?;
//! assert!(fit.model.layer().nodes() < 10);
//! assert!((fit.model.predict_one(&[1.0])? - 1f64.sin()).abs() < 0.05);
//!
//! // A parameter that is left open is cross-validated, by a score that wrong targets cannot steer.
//! let mut y = y;
//! y[50] = 1e9;
//! let fit = papers::l1_acelm(None, None, 0.5).fit(&Data::from_rows(&x, &y)?)?;
//! assert!((fit.model.predict_one(&[1.0])? - 1f64.sin()).abs() < 0.05);
//! # Ok::<(), regressors::Error>(())
//! ```

mod elms;
mod method;
mod range;
mod readout;
mod relf;
mod search;

pub use elms::{PaperElm, PaperStart, celm, elm, l1_acelm, relm};
pub use method::{Method, Parameters};
pub use range::Range;
pub use relf::{Relf, relf};
pub use search::GridSearch;
