//! Why a layer cannot be built or applied.

use thiserror::Error;

use crate::{Activation, MAX_NODES};

/// A shape that does not match, a size past the limit, or a weight that is no number.
#[derive(Clone, Debug, PartialEq, Error)]
#[non_exhaustive]
pub enum Error {
    /// A count does not match the layer.
    #[error("there are {found} {what}, but the layer needs {expected}")]
    Shape {
        /// What was counted.
        what: &'static str,
        /// The count that the layer calls for.
        expected: usize,
        /// The count given.
        found: usize,
    },
    /// More than [`MAX_NODES`] nodes.
    #[error("{0} nodes are more than the limit of {MAX_NODES}")]
    TooManyNodes(usize),
    /// A weight or a bias is NaN or infinite.
    #[error("hidden node {} has the weight {value}, which is not a finite number", node + 1)]
    NotFinite {
        /// The node, counted from 0.
        node: usize,
        /// The weight.
        value: f64,
    },
    /// An adaptive layer has no point to centre a node on.
    #[error("the emphases must be finite and at least 0, and one must be positive")]
    NoCentre,
    /// No activation has this name.
    #[error("there is no activation named `{0}`; they are {names}", names = Activation::ALL.map(Activation::name).join(", "))]
    UnknownActivation(String),
}

pub(crate) fn check_count(what: &'static str, found: usize, expected: usize) -> Result<(), Error> {
    if found == expected { Ok(()) } else { Err(Error::Shape { what, expected, found }) }
}
