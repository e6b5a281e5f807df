//! Locally weighted linear regression: one plane for each query, fitted to the rows near it.
//!
//! Neither linfa nor smartcore has it.

use super::task::{gaussian, squared_distances};
use super::{Method, Predictions, Task};

/// LWLR. Its setting is the bandwidth h of the weights exp(−d²/2h²).
#[derive(Clone, Copy, Debug)]
pub struct LocallyWeighted;

impl Method for LocallyWeighted {
    type Setting = f64;

    const NAME: &str = "LWLR";
    const DESCRIPTION: &str = "Gaussian weights with a bandwidth of 4, 2, 1, ½, ¼ or ⅛ (our grid).";

    fn grid(&self, _: &Task) -> Vec<f64> {
        vec![4.0, 2.0, 1.0, 0.5, 0.25, 0.125]
    }

    fn predict(&self, task: &Task, bandwidth: f64) -> Predictions {
        let at = |row: usize| {
            // Only ratios of weights matter. Measured from the nearest row, they cannot all underflow.
            let mut squares = squared_distances(&task.x, &task.queries, row);
            let nearest = squares.iter().copied().fold(f64::INFINITY, f64::min);
            vecmath::map_in_place(&mut squares, move |square| square - nearest);
            let plane = task.local_plane(&gaussian(squares, 0.5 / bandwidth.powi(2)))?;
            let terms = plane.slopes.iter().zip(task.queries.row(row).iter());
            Ok(plane.intercept + terms.map(|(slope, x)| slope * x).sum::<f64>())
        };
        (0..task.queries.nrows()).map(at).collect()
    }
}
