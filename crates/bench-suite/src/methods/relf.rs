//! RELF as its paper runs it, which leaves nothing to tune.

use regressors::{Data, Predictor, Regressor, papers};

use super::{Method, Predictions, Task};

/// Algorithm 1 with Welsch, L1-L2 and Huber. Its one setting is the number of iterations.
#[derive(Clone, Copy, Debug)]
pub struct Relf;

impl Method for Relf {
    type Setting = usize;

    const NAME: &str = "RELF";
    const DESCRIPTION: &str = "Welsch, L1-L2 and Huber with constants of 1, on raw residuals; 30 iterations from \
        least squares. Nothing is tuned.";

    fn grid(&self, _: &Task) -> Vec<usize> {
        vec![30]
    }

    fn predict(&self, task: &Task, iterations: usize) -> Predictions {
        let stopping = regressors::Stopping::steps(iterations);
        let relf = papers::Relf { stopping, ..papers::relf().as_printed() };
        Ok(relf.fit(&Data::new(task.x.as_ref(), &task.y)?)?.model.predict(task.queries.as_ref())?)
    }
}
