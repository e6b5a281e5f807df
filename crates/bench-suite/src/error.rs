//! Why a run ended early.

use std::path::PathBuf;

/// A failure that the run cannot skip. A data set that is merely unavailable is not one.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A data file is damaged or unreadable.
    #[error(transparent)]
    Load(#[from] datasets::LoadError),
    /// A share of corrupted rows is out of range.
    #[error(transparent)]
    Share(#[from] datasets::ShareError),
    /// A fit or a prediction failed.
    #[error(transparent)]
    Fit(#[from] regressors::Error),
    /// One of RELF's comparison methods gave no predictions.
    #[error("{method} on {data}: {cause}")]
    Method {
        /// The method's name.
        method: &'static str,
        /// The data set's name.
        data: String,
        /// Why.
        cause: crate::methods::MethodError,
    },
    /// A loss's parameter is out of range.
    #[error(transparent)]
    Loss(#[from] losses::Error),
    /// The rows cannot be split.
    #[error(transparent)]
    Split(#[from] stats::SplitError),
    /// Predictions cannot be scored.
    #[error(transparent)]
    Score(#[from] stats::MetricError),
    /// Methods cannot be ranked.
    #[error(transparent)]
    Compare(#[from] stats::CompareError),
    /// A figure cannot be drawn.
    #[error(transparent)]
    Draw(#[from] figures::DrawError),
    /// A CSV table cannot be read or formed.
    #[error(transparent)]
    Csv(#[from] csv::Error),
    /// The papers print no such table, column or row.
    #[error("the published tables have no {0}")]
    NotPublished(String),
    /// A file of the report cannot be written.
    #[error("cannot write {}: {cause}", .path.display())]
    Write {
        /// The file or folder.
        path: PathBuf,
        /// The system's reason.
        cause: std::io::Error,
    },
}
