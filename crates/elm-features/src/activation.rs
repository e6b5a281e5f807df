//! What a node does to its weighted input.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Error;

macro_rules! map {
    ($values:ident, $bias:ident, |$z:ident| $formula:expr) => {
        vecmath::map_in_place(
            $values,
            #[inline(always)]
            move |sum| {
                let $z = sum + $bias;
                $formula
            },
        )
    };
}

/// The function g that a node applies to z = b + w·x.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Activation {
    /// 1/(1 + exp(−z)), as in the papers.
    Sigmoid,
    /// tanh z.
    Tanh,
    /// max(0, z).
    Relu,
    /// sin z.
    Sine,
    /// exp(−z²), a bump.
    Radial,
}

impl Activation {
    /// All five.
    pub const ALL: [Self; 5] = [Self::Sigmoid, Self::Tanh, Self::Relu, Self::Sine, Self::Radial];

    /// Its name in lower case, which [`FromStr`] reads.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Sigmoid => "sigmoid",
            Self::Tanh => "tanh",
            Self::Relu => "relu",
            Self::Sine => "sine",
            Self::Radial => "radial",
        }
    }

    /// Replaces each z with g(z), vectorised.
    pub fn apply(self, values: &mut [f64]) {
        self.apply_with_bias(values, 0.0);
    }

    /// Replaces each value v with g(v + `bias`).
    pub(crate) fn apply_with_bias(self, values: &mut [f64], bias: f64) {
        match self {
            Self::Sigmoid => map!(values, bias, |z| 1.0 / (1.0 + vecmath::exp(-z))),
            Self::Tanh => map!(values, bias, |z| vecmath::tanh(z)),
            // Unlike `max`, this passes NaN on.
            Self::Relu => map!(values, bias, |z| if z < 0.0 { 0.0 } else { z }),
            Self::Sine => map!(values, bias, |z| vecmath::sin(z)),
            Self::Radial => map!(values, bias, |z| vecmath::exp(-z * z)),
        }
    }

    /// Replaces each value v with g′(v + `bias`).
    pub(crate) fn apply_slope(self, values: &mut [f64], bias: f64) {
        match self {
            Self::Sigmoid => map!(values, bias, |z| 0.25 - 0.25 * vecmath::tanh(0.5 * z).powi(2)),
            Self::Tanh => map!(values, bias, |z| 1.0 - vecmath::tanh(z).powi(2)),
            Self::Relu => map!(values, bias, |z| if z < 0.0 { 0.0 } else { 1.0 }),
            Self::Sine => map!(values, bias, |z| vecmath::sin(z + std::f64::consts::FRAC_PI_2)),
            Self::Radial => map!(values, bias, |z| -2.0 * z * vecmath::exp(-z * z)),
        }
    }
}

impl fmt::Display for Activation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl FromStr for Activation {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let named = Self::ALL.into_iter().find(|activation| activation.name().eq_ignore_ascii_case(name));
        named.ok_or_else(|| Error::UnknownActivation(name.to_owned()))
    }
}
