//! The synthetic functions and benchmark sets of L1-ACELM and RELF, and ways to corrupt their targets.
//!
//! ```
//! use datasets::{Corruption, Function, Loader, Noise, Reading, catalogue};
//!
//! let mut data = Function::Sinc.sample(2000, Noise::A, Reading::Stated, 0);
//! assert_eq!((data.rows(), data.columns()), (2000, 1));
//!
//! // A corruption tells which rows it touched.
//! let touched = Corruption::AddDeviations(5.0).apply(&mut data.targets, 0.1, 0)?;
//! assert_eq!(touched.len(), 200);
//!
//! // A loader looks only where it is told to: in a folder, in a cache, and at the set's home.
//! let error = Loader::new().folder("no/such/folder").load(&catalogue::SERVO).unwrap_err();
//! assert!(error.is_unavailable() && error.to_string().contains("servo.data"));
//! # Ok::<(), datasets::ShareError>(())
//! ```
//!
//! Only the cargo feature `download` can reach a network, and only for a loader that asks for it.

mod benchmarks;
mod corruption;
mod dataset;
mod random;
mod synthetic;

pub use benchmarks::{Benchmark, Fault, Home, LoadError, Loader, Source, Target, catalogue};
#[cfg(feature = "download")]
pub use benchmarks::{DownloadError, DownloadSettings};
pub use corruption::{Corruption, ShareError};
pub use dataset::Dataset;
pub use synthetic::{Function, Noise, Reading, toy_line};
