//! The built-in losses, one a file. A new one needs its `mod` line and its line in the list below.

mod absolute;
mod asymmetric_c;
mod bisquare;
mod cauchy;
mod expectile;
mod fair;
mod huber;
mod l1_l2;
mod log_cosh;
mod quantile;
mod ramp;
mod squared;
mod welsch;

use std::sync::Arc;

use crate::{Error, Loss};

/// How [`parse`](crate::parse) builds a loss from its name.
pub(crate) struct Entry {
    pub(crate) name: &'static str,
    /// The tuning constant when none is given; `None` if the loss has none.
    pub(crate) default_constant: Option<f64>,
    /// Takes the constant and τ.
    pub(crate) build: fn(f64, f64) -> Result<Arc<dyn Loss>, Error>,
}

macro_rules! catalogue {
    ($($file:ident::$loss:ident,)*) => {
        $(pub use $file::$loss;)*
        pub(crate) const ENTRIES: &[Entry] = &[$($file::ENTRY),*];
    };
}

catalogue! {
    squared::Squared,
    huber::Huber,
    bisquare::Bisquare,
    welsch::Welsch,
    cauchy::Cauchy,
    fair::Fair,
    l1_l2::L1L2,
    log_cosh::LogCosh,
    absolute::Absolute,
    ramp::Ramp,
    quantile::Quantile,
    expectile::Expectile,
    asymmetric_c::AsymmetricC,
}

/// Gives a loss whose only field is the tuning constant `c` its constructors and its entry.
macro_rules! tuned_by_constant {
    ($loss:ident, $name:literal, $efficient:literal) => {
        impl $loss {
            #[doc = concat!("The loss with tuning constant `c`. The default, ", $efficient, ", is 95% efficient on normal noise.")]
            pub fn new(c: f64) -> Result<Self, crate::Error> {
                Ok(Self { c: crate::error::positive("the tuning constant", c)? })
            }

            /// The tuning constant, in units of the scale.
            pub const fn constant(&self) -> f64 {
                self.c
            }
        }

        impl Default for $loss {
            fn default() -> Self {
                Self { c: $efficient }
            }
        }

        pub(super) const ENTRY: super::Entry = super::Entry {
            name: $name,
            default_constant: Some($efficient),
            build: |c, _| Ok(std::sync::Arc::new($loss::new(c)?)),
        };
    };
}
use tuned_by_constant;

/// The weight of the side that `u` is on, scaled so that τ = ½ gives 1 on both.
#[inline(always)]
fn side(tau: f64, u: f64) -> f64 {
    2.0 * if u >= 0.0 { tau } else { 1.0 - tau }
}
