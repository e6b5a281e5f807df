//! The functions and noises of L1-ACELM's Table 1, and the line of RELF's Section 4.4.

use std::f64::consts::PI;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;

use crate::{Dataset, random::Stream};

/// Which way to read a passage of L1-ACELM whose words and tables disagree.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    /// What the text says.
    Stated,
    /// What the printed errors imply.
    FitsTables,
}

/// A function on [−3, 3].
///
/// In both, sinc(t) = sin(πt)/(πt). The paper prints sin(t)/t, but its errors imply targets with standard
/// deviations of 0.31 and about 0.55, where that form gives 0.46 and 2.39.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Function {
    /// sinc(2x).
    Sinc,
    /// exp(x² sinc(0.3πx)).
    SelfDefining,
}

impl Function {
    /// Both functions, in the paper's order.
    pub const ALL: [Self; 2] = [Self::Sinc, Self::SelfDefining];

    /// The paper's name for it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sinc => "Sinc",
            Self::SelfDefining => "Self-defining",
        }
    }

    /// The value at `x`, without noise.
    pub fn value(self, x: f64) -> f64 {
        let sinc = |t: f64| if t == 0.0 { 1.0 } else { (PI * t).sin() / (PI * t) };
        match self {
            Self::Sinc => sinc(2.0 * x),
            Self::SelfDefining => (x * x * sinc(0.3 * PI * x)).exp(),
        }
    }

    /// Noisy values at `rows` evenly spaced, ascending points. The paper has 2000.
    pub fn sample(self, rows: usize, noise: Noise, reading: Reading, seed: u64) -> Dataset {
        let mut generator = Stream::Noise.generator(seed);
        let x = (0..rows).map(|row| 6.0 * row as f64 / (rows - 1).max(1) as f64 - 3.0);
        let name = format!("{} {}", self.name(), noise.name());
        one_input(name, x, |x| self.value(x) + noise.at(x, reading, &mut generator))
    }
}

/// The noise types of Table 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Noise {
    /// N(0, 0.15²).
    A,
    /// N(0, 0.5²).
    B,
    /// U(−0.15, 0.15).
    C,
    /// U(−0.5, 0.5); the paper drops the minus sign.
    D,
    /// As stated, draws from t(5). Table 2's errors lie far below their spread, and fit the density at x.
    E,
    /// The same with t(10).
    F,
}

impl Noise {
    /// All six, in order.
    pub const ALL: [Self; 6] = [Self::A, Self::B, Self::C, Self::D, Self::E, Self::F];

    /// Its letter.
    pub fn name(self) -> &'static str {
        ["A", "B", "C", "D", "E", "F"][self as usize]
    }

    fn at(self, x: f64, reading: Reading, generator: &mut ChaCha8Rng) -> f64 {
        match (self, reading) {
            (Self::A, _) => 0.15 * normal(generator),
            (Self::B, _) => 0.5 * normal(generator),
            (Self::C, _) => generator.random_range(-0.15..0.15),
            (Self::D, _) => generator.random_range(-0.5..0.5),
            (Self::E, Reading::Stated) => student(5, generator),
            (Self::F, Reading::Stated) => student(10, generator),
            (Self::E, Reading::FitsTables) => 8.0 / (3.0 * PI * 5_f64.sqrt()) * (1.0 + x * x / 5.0).powi(-3),
            (Self::F, Reading::FitsTables) => {
                315.0 / (256.0 * 10_f64.sqrt()) * (1.0 + x * x / 10.0).powf(-5.5)
            }
        }
    }
}

/// RELF's toy problem: y = 2x + N(0, 1) at the 81 points −20, −19.5, …, 20. The paper gives no noise level.
///
/// For its version with outliers, apply [`Corruption::AddNormal`](crate::Corruption::AddNormal) with 30 to a
/// tenth of the rows.
pub fn toy_line(seed: u64) -> Dataset {
    let mut generator = Stream::Noise.generator(seed);
    let x = (-40..=40).map(|step| f64::from(step) / 2.0);
    one_input("Toy line".to_owned(), x, |x| 2.0 * x + normal(&mut generator))
}

fn one_input(name: String, x: impl Iterator<Item = f64>, target: impl FnMut(f64) -> f64) -> Dataset {
    let features: Vec<f64> = x.collect();
    let targets = features.iter().copied().map(target).collect();
    Dataset { name, feature_names: vec!["x".to_owned()], target_name: "y".to_owned(), features, targets }
}

fn normal(generator: &mut ChaCha8Rng) -> f64 {
    generator.sample(StandardNormal)
}

/// Z / √(χ²/ν).
fn student(freedom: u32, generator: &mut ChaCha8Rng) -> f64 {
    let chi_squared: f64 = (0..freedom).map(|_| normal(generator).powi(2)).sum();
    normal(generator) / (chi_squared / f64::from(freedom)).sqrt()
}
