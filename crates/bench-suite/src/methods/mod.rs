//! RELF and the methods that its paper compares it with, behind one interface.

mod forest;
mod lars;
mod lasso;
mod local_ensemble;
mod locally_weighted;
mod network;
mod relf;
mod svr;
mod task;
mod tuning;

use std::fmt::Display;

pub use self::forest::Forest;
pub use self::lars::Lars;
pub use self::lasso::Lasso;
pub use self::local_ensemble::LocalEnsemble;
pub use self::locally_weighted::LocallyWeighted;
pub use self::network::Network;
pub use self::relf::Relf;
pub use self::svr::{Svr, SvrSetting};
pub use self::task::Task;
pub use self::tuning::{Tunable, Tuned, Validation};

/// Why a method gave no predictions.
#[derive(Debug, thiserror::Error)]
pub enum MethodError {
    /// A fit or a search of this workspace failed.
    #[error(transparent)]
    Fit(#[from] regressors::Error),
    /// A least-squares or lasso problem could not be solved.
    #[error(transparent)]
    Solver(#[from] hq_solver::Error),
    /// There are too few rows to hold some out.
    #[error(transparent)]
    Split(#[from] stats::SplitError),
    /// A tree could not be grown.
    #[error("regression tree: {0}")]
    Tree(#[from] smartcore::error::Failed),
    /// SVR's solver ran out of steps.
    #[error("SVR did not converge in {0} steps")]
    NotConverged(usize),
}

/// One prediction for each query of a [`Task`].
pub type Predictions = Result<Vec<f64>, MethodError>;

/// A regression method with settings to choose from.
pub trait Method: Sync {
    /// One point of its grid.
    type Setting: Copy + Display + Sync;

    /// What the paper calls it.
    const NAME: &str;
    /// Its variant and its grid, in words for the report.
    const DESCRIPTION: &str;

    /// The settings to try, from the simplest model on.
    fn grid(&self, task: &Task) -> Vec<Self::Setting>;

    /// Trains under one setting and answers the queries.
    fn predict(&self, task: &Task, setting: Self::Setting) -> Predictions;

    /// The same under each setting, for a method that can share work between them.
    fn predict_each(&self, task: &Task, settings: &[Self::Setting]) -> Vec<Predictions> {
        settings.iter().map(|&setting| self.predict(task, setting)).collect()
    }
}
