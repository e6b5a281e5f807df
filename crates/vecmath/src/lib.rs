//! Kernels over slices, compiled for every x86 vector width and chosen at run time.
//!
//! A formula is written once, as plain branch-free `f64` code. [`map`] and its siblings inline it into a loop
//! that the compiler vectorises, so one value and a whole slice give the same bits.
//!
//! ```
//! let mut values = [0.0, 1.0, -2.0];
//! vecmath::map_in_place(&mut values, |x| vecmath::exp(-x * x));
//! assert_eq!(values[1], vecmath::exp(-1.0));
//! assert_eq!(vecmath::median(&mut values), Some(vecmath::exp(-1.0)));
//! ```

mod bracket;
mod buffer;
mod elementary;
mod quantile;
mod slices;
pub mod tasks;

pub use buffer::Buffer;
pub use elementary::{exp, exp_m1, ln_1p, sin, tanh};
pub use quantile::{NORMAL_MAD, median, median_of, quantile, weighted_median, weighted_quantile};
pub use slices::{
    axpy, dot, map, map_in_place, map_to_pair, sum, sum_of, sum_of_pairs, vectorised, zip_in_place,
};
