//! The hidden layer of an extreme learning machine: random nodes that turn inputs into features.
//!
//! Node j maps a row x to g(bⱼ + wⱼ·x), where g is the layer's [`Activation`]. The weights are drawn once and
//! never trained, so fitting the outputs is a linear problem.
//!
//! ```
//! use elm_features::{Activation, Layer, MatRef};
//!
//! let layer = Layer::uniform(2, 30, Activation::Sigmoid, 7)?;
//! let inputs = [0.1, 0.9, 0.5, 0.5, 0.8, 0.3];
//! let features = layer.map(MatRef::from_row_major_slice(&inputs, 3, 2))?;
//! assert_eq!(features.shape(), (3, 30));
//!
//! // Keep only the nodes that a sparse fit uses.
//! let pruned = layer.pruned(|node| node == 4 || node == 11);
//! let mut output = [0.0];
//! pruned.weighted_sums(&inputs[..2], &[[2.0, -1.0]], &mut output)?;
//! assert!((output[0] - (2.0 * features[(0, 4)] - features[(0, 11)])).abs() < 1e-15);
//! # Ok::<(), elm_features::Error>(())
//! ```

mod activation;
mod adaptive;
mod error;
mod features;
mod layer;
mod metric;

pub use activation::Activation;
pub use adaptive::Adaptive;
pub use error::Error;
pub use faer::{Mat, MatMut, MatRef};
pub use layer::{Layer, MAX_NODES};
pub use metric::Metric;
