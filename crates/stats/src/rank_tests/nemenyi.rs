//! Nemenyi's test: which mean ranks lie further apart than chance allows.

use std::f64::consts::SQRT_2;

use super::check_size;
use crate::CompareError;
use crate::distributions::{invert_tail, range_tail};

/// The test for a given number of methods and data sets. Nothing is looked up, so any number will do.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Nemenyi {
    methods: usize,
    /// √(k(k + 1)/6N), the standard error of a gap between two mean ranks.
    standard_error: f64,
}

impl Nemenyi {
    /// Both counts must be at least 2.
    pub fn new(methods: usize, data_sets: usize) -> Result<Self, CompareError> {
        check_size(methods, data_sets)?;
        let (k, n) = (methods as f64, data_sets as f64);
        Ok(Self { methods, standard_error: (k * (k + 1.0) / (6.0 * n)).sqrt() })
    }

    /// The critical value q: the studentised range's upper `alpha` quantile, divided by √2.
    pub fn q(self, alpha: f64) -> Result<f64, CompareError> {
        if alpha > 0.0 && alpha < 1.0 {
            Ok(invert_tail(alpha, |range| range_tail(range, self.methods)) / SQRT_2)
        } else {
            Err(CompareError::Alpha(alpha))
        }
    }

    /// CD = q·√(k(k + 1)/6N), Eq. 46 of L1-ACELM.
    pub fn critical_difference(self, alpha: f64) -> Result<f64, CompareError> {
        Ok(self.q(alpha)? * self.standard_error)
    }

    /// The p-value of a `gap` between two mean ranks, allowing for all the other pairs.
    pub fn p(self, gap: f64) -> f64 {
        range_tail(SQRT_2 * gap.abs() / self.standard_error, self.methods)
    }
}
