//! A random forest of smartcore's regression trees.
//!
//! The bagging is done here, because smartcore's own forest cannot draw the paper's samples of 80% of the rows.

use faer::Mat;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use smartcore::error::Failed;
use smartcore::linalg::basic::matrix::DenseMatrix;
use smartcore::tree::decision_tree_regressor::{DecisionTreeRegressor, DecisionTreeRegressorParameters};

use super::{Method, Predictions, Task};

const TREES: usize = 100;
const SAMPLE_SHARE: f64 = 0.8;

/// The forest. Its setting is the least size of a leaf, in percent of the training rows.
#[derive(Clone, Copy, Debug)]
pub struct Forest;

impl Method for Forest {
    type Setting = f64;

    const NAME: &str = "RF";
    const DESCRIPTION: &str = "100 trees on bootstrap samples of 80% of the rows; leaves of at least 5, 2, 1, 0.5, \
        0.2 or 0.1% of the rows (the paper's); every feature is tried at every split (ours).";

    fn grid(&self, _: &Task) -> Vec<f64> {
        vec![5.0, 2.0, 1.0, 0.5, 0.2, 0.1]
    }

    fn predict(&self, task: &Task, leaf_percent: f64) -> Predictions {
        let rows = task.y.len();
        let share_of_rows = |share: f64| ((share * rows as f64).round() as usize).max(1);
        let parameters = DecisionTreeRegressorParameters::default()
            .with_min_samples_leaf(share_of_rows(leaf_percent / 100.0));
        let queries = dense(&task.queries, &Vec::from_iter(0..task.queries.nrows()))?;
        let mut generator = ChaCha8Rng::seed_from_u64(task.seed);
        let mut mean = vec![0.0; task.queries.nrows()];
        for _ in 0..TREES {
            let sample: Vec<usize> =
                (0..share_of_rows(SAMPLE_SHARE)).map(|_| generator.random_range(0..rows)).collect();
            let (x, y) = (dense(&task.x, &sample)?, task.targets(&sample));
            // The seed breaks ties between equally good splits.
            let seeded =
                DecisionTreeRegressorParameters { seed: Some(generator.random()), ..parameters.clone() };
            let tree = DecisionTreeRegressor::fit(&x, &y, seeded)?;
            vecmath::axpy(&mut mean, 1.0 / TREES as f64, &tree.predict(&queries)?);
        }
        Ok(mean)
    }
}

fn dense(x: &Mat<f64>, rows: &[usize]) -> Result<DenseMatrix<f64>, Failed> {
    let by_columns = (0..x.ncols()).flat_map(|j| rows.iter().map(move |&row| x[(row, j)])).collect();
    DenseMatrix::new(rows.len(), x.ncols(), by_columns, true)
}
