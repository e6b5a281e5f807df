//! The solver against other tools' answers, against brute force, and against the optimality conditions.
#![cfg(test)]

mod corners;
mod errors;
mod hard_designs;
mod large;
mod references;
mod steps;

use faer::Mat;
use hq_solver::{Coefficients, Penalty, Scale, Solver, Stopping};
use losses::Loss;
use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;

fn seeded(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        max_global_rejects: 1024 + cases,
        ..Default::default()
    }
}

fn tight(loss: &dyn Loss, scale: Scale) -> Solver<'_> {
    Solver { scale, stopping: Stopping::tolerance(1e-10), ..Solver::new(loss) }
}

struct Data {
    x: Mat<f64>,
    y: Vec<f64>,
}

impl Data {
    /// y = 1 + 2x₁ − x₂ + ½x₃ + noise, with every tenth target far too high.
    fn dirty(seed: u64, n: usize, p: usize) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let x = Mat::from_fn(n, p, |_, j| rng.sample::<f64, _>(StandardNormal) + (j % 3) as f64);
        let target = |i: usize| {
            let signal: f64 = x.row(i).iter().zip([2.0, -1.0, 0.5]).map(|(x, slope)| x * slope).sum();
            1.0 + signal
                + rng.sample::<f64, _>(StandardNormal)
                + if i % 10 == 3 { rng.random_range(10.0..30.0) } else { 0.0 }
        };
        Self { y: (0..n).map(target).collect(), x }
    }

    fn residuals(&self, fit: &Coefficients) -> Vec<f64> {
        let fitted =
            |i: usize| fit.intercept + self.x.row(i).iter().zip(&fit.slopes).map(|(x, b)| x * b).sum::<f64>();
        self.y.iter().enumerate().map(|(i, y)| y - fitted(i)).collect()
    }

    fn objective(&self, fit: &Coefficients, loss: &dyn Loss, s: f64, penalty: Penalty) -> f64 {
        let mean =
            self.residuals(fit).iter().map(|r| s * s * loss.rho(r / s)).sum::<f64>() / self.y.len() as f64;
        mean + fit.slopes.iter().map(|b| penalty.l1 * b.abs() + 0.5 * penalty.l2 * b * b).sum::<f64>()
    }

    /// The largest error in the optimality conditions of a smooth loss, the intercept's included.
    fn violation(&self, fit: &Coefficients, loss: &dyn Loss, s: f64, penalty: Penalty) -> f64 {
        let n = self.y.len() as f64;
        let scores: Vec<f64> = self.residuals(fit).iter().map(|r| s * loss.psi(r / s) / n).collect();
        let of_slope = |(j, &b): (usize, &f64)| {
            let pull =
                self.x.col(j).iter().zip(&scores).map(|(x, score)| x * score).sum::<f64>() - penalty.l2 * b;
            if b == 0.0 { pull.abs() - penalty.l1 } else { (pull - penalty.l1 * b.signum()).abs() }
        };
        fit.slopes.iter().enumerate().map(of_slope).fold(scores.iter().sum::<f64>().abs(), f64::max)
    }
}

fn all_of(fit: &Coefficients) -> Vec<f64> {
    std::iter::once(fit.intercept).chain(fit.slopes.iter().copied()).collect()
}

/// Each entry is within `tolerance` of its size, or of `least_size` if it is smaller.
#[track_caller]
fn assert_all_close(ours: &[f64], expected: &[f64], tolerance: f64, least_size: f64) {
    assert_eq!(ours.len(), expected.len());
    let close = |(a, b): (&f64, &f64)| (a - b).abs() <= tolerance * b.abs().max(least_size);
    assert!(ours.iter().zip(expected).all(close), "{ours:?} is not {expected:?}");
}
