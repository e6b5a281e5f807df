//! Judging regression models: split the rows, score the predictions, and compare methods over many data sets.
//!
//! ```
//! use stats::{Better, Comparison, Folding, Metric, ScoreTable};
//!
//! // Each fold names the rows to train on and the rows to test on.
//! let folds = Folding::Shuffled { seed: 0 }.folds(100, 5)?;
//! assert!(folds.iter().all(|fold| fold.train.len() == 80 && fold.test.len() == 20));
//!
//! // One wrong target ruins the RMSE, but not its robust counterparts.
//! let (actual, predicted) = ([1.0, 2.0, 3.0, 4.0, 999.0], [1.5, 2.5, 3.5, 4.5, 5.5]);
//! assert!(Metric::Rmse.score(&actual, &predicted)? > 400.0);
//! assert_eq!(Metric::MedianAbsolute.score(&actual, &predicted)?, 0.5);
//!
//! // One row of scores for each data set, one column for each method.
//! let mut table = ScoreTable::new(["ridge", "huber", "ensemble"])?;
//! table.push("housing", &[4.9, 4.4, 4.1])?;
//! table.push("airfoil", &[4.1, 3.8, 3.7])?;
//! table.push("abalone", &[1.9, 1.5, 1.6])?;
//! table.push("energy", &[2.8, 2.2, 2.0])?;
//! let comparison = Comparison::new(&table, Better::Lower, 0.05)?;
//! assert_eq!(comparison.mean_ranks, [3.0, 1.75, 1.25]);
//! assert!(comparison.friedman.rejects(0.05));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod comparison;
pub mod distributions;
mod folds;
mod metrics;
mod rank_tests;
mod score_table;

pub use comparison::{Comparison, Pair};
pub use folds::{Folding, Folds, Split, SplitError};
pub use metrics::{Metric, MetricError};
pub use rank_tests::{Friedman, Nemenyi, Wilcoxon, Zeros, holm, ranks};
pub use score_table::{Better, CompareError, ScoreTable};
