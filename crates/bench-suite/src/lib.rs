//! The experiments of L1-ACELM and RELF, and the report that sets them beside the papers.
//!
//! An [`Experiment`] reads its settings and data from a [`Context`], and writes tables, figures and [`Claim`]s to a
//! [`Section`]. [`reproduce`] runs some of them and opens the report with their verdicts.
//!
//! ```
//! use bench_suite::{Claim, Context, Effort, Error, Experiment, Published, Section, Verdict, reproduce};
//!
//! fn critical_difference(_: &Context, section: &mut Section) -> Result<(), Error> {
//!     let printed = Published::table("acelm_table10")?.number(&[], "critical_difference")?;
//!     let measured = stats::Nemenyi::new(4, 10)?.critical_difference(0.05)?;
//!     section.claim(Claim {
//!         statement: "Nemenyi's critical difference is 1.4832".into(),
//!         tolerance: "0.001".into(),
//!         measured: format!("{measured:.4}"),
//!         verdict: Verdict::of((measured - printed).abs() < 0.001),
//!     });
//!     Ok(())
//! }
//!
//! let experiment = Experiment { name: "cd", title: "The critical difference", run: critical_difference };
//! let context = Context::new(0, Effort::Quick, datasets::Loader::new());
//! let outcome = reproduce(&[experiment], &context, tempfile::tempdir()?.path())?;
//! assert_eq!(outcome.count(Verdict::Reproduced), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod acelm;
mod context;
mod defaults;
mod error;
mod holdout;
pub mod methods;
mod published;
mod ranking;
mod relf;
mod report;
mod spread;

pub use context::{Context, Effort};
pub use error::Error;
pub use published::Published;
pub use report::{Claim, Outcome, Section, Sheet, Value, Verdict, reproduce};

/// One section of the report, and the work behind it.
#[derive(Clone, Copy, Debug)]
pub struct Experiment {
    /// What `--only` calls it. It starts with its paper's name.
    pub name: &'static str,
    /// The section's heading.
    pub title: &'static str,
    /// Runs it.
    pub run: fn(&Context, &mut Section) -> Result<(), Error>,
}

/// Every experiment, in the report's order.
pub fn experiments() -> Vec<Experiment> {
    [acelm::EXPERIMENTS, relf::EXPERIMENTS, &[defaults::EXPERIMENT]].concat()
}

/// The manual's Rust examples are tested here, where every library is at hand.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/choosing.md")]
#[doc = include_str!("../../../docs/datasets.md")]
struct Manual;
