//! Smaller problems with the same solutions.

mod condensed;
mod products;
mod row_space;

pub(crate) use condensed::Condensed;
pub use products::Products;
pub(crate) use row_space::RowSpace;

use crate::{Error, Solution};

/// Applies `expand` to each solution of a path, and to the last iterate of each fit that did not converge.
fn expanded(
    mut path: Vec<Result<Solution, Error>>,
    expand: impl Fn(&mut Solution),
) -> Vec<Result<Solution, Error>> {
    for result in &mut path {
        match result {
            Ok(solution) => expand(solution),
            Err(Error::NotConverged(solution)) => expand(solution),
            Err(_) => {}
        }
    }
    path
}
