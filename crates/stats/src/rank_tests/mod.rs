//! Tests that use only the order of the scores, so that data sets in different units can be pooled.

mod friedman;
mod holm;
mod nemenyi;
mod ranks;
mod wilcoxon;

pub use friedman::Friedman;
pub use holm::holm;
pub use nemenyi::Nemenyi;
pub use ranks::ranks;
pub use wilcoxon::{Wilcoxon, Zeros};

use crate::CompareError;

fn check_size(methods: usize, data_sets: usize) -> Result<(), CompareError> {
    match (methods, data_sets) {
        (..2, _) => Err(CompareError::TooFewMethods(methods)),
        (_, ..2) => Err(CompareError::TooFewDataSets(data_sets)),
        _ => Ok(()),
    }
}
