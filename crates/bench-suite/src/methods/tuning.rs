//! Choosing a method's setting on its training rows, then predicting with it.

use regressors::{Data, Tuning};
use stats::{Folding, Metric, Split};

use super::{Method, MethodError, Task};

/// Which training rows a setting is scored on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Validation {
    /// One random fifth.
    Holdout,
    /// All of them, by cross-validation in this many folds.
    Folds(usize),
}

/// The answer of a method under the setting that it chose.
#[derive(Clone, Debug, PartialEq)]
pub struct Tuned {
    /// One for each query.
    pub predictions: Vec<f64>,
    /// The setting, in words.
    pub setting: String,
    /// How many fits of the search failed. Their settings were not chosen.
    pub failures: usize,
}

/// Any [`Method`], whatever the type of its settings.
pub trait Tunable: Sync {
    /// [`Method::NAME`].
    fn name(&self) -> &'static str;

    /// [`Method::DESCRIPTION`].
    fn description(&self) -> &'static str;

    /// Chooses the setting with the best `metric` on held-out training rows, and trains on all rows with it.
    fn tuned(&self, task: &Task, validation: Validation, metric: Metric) -> Result<Tuned, MethodError>;
}

impl<M: Method> Tunable for M {
    fn name(&self) -> &'static str {
        M::NAME
    }

    fn description(&self) -> &'static str {
        M::DESCRIPTION
    }

    fn tuned(&self, task: &Task, validation: Validation, metric: Metric) -> Result<Tuned, MethodError> {
        let grid = self.grid(task);
        let fit = |split: &Split| -> Vec<_> {
            self.predict_each(&task.inner(split), &grid).into_iter().map(Result::ok).collect()
        };
        let (chosen, failures) = match validation {
            _ if grid.len() == 1 => (0, 0),
            Validation::Holdout => {
                let split = Split::shuffled(task.y.len(), 0.2, task.seed)?;
                best_on_holdout(&fit(&split), &task.targets(&split.test), metric)?
            }
            Validation::Folds(folds) => {
                let folding = Folding::Shuffled { seed: task.seed };
                let tuning = Tuning { folds, folding, metric: Some(metric), one_standard_error: false };
                let search = tuning.search(&Data::new(task.x.as_ref(), &task.y)?, |split| Ok(fit(split)))?;
                (search.chosen, search.failures)
            }
        };
        let setting = grid[chosen];
        Ok(Tuned { predictions: self.predict(task, setting)?, setting: setting.to_string(), failures })
    }
}

/// The place of the best candidate, and how many have no score.
fn best_on_holdout(
    candidates: &[Option<Vec<f64>>],
    actual: &[f64],
    metric: Metric,
) -> Result<(usize, usize), regressors::Error> {
    let cost = |place: usize| Some((place, metric.cost(actual, candidates[place].as_ref()?, None).ok()?));
    let costs: Vec<(usize, f64)> = (0..candidates.len()).filter_map(cost).collect();
    let best = costs.iter().min_by(|a, b| a.1.total_cmp(&b.1)).ok_or(regressors::Error::NoCandidate)?;
    Ok((best.0, candidates.len() - costs.len()))
}
