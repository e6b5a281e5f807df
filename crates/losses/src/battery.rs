//! The properties that every loss must have, as one seeded property test that any crate can run.

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestCaseResult, TestError, TestRunner};
use thiserror::Error;

use crate::{Loss, Quantity};

/// A property that a loss lacks.
#[derive(Clone, Debug, PartialEq, Error)]
#[error("{loss} fails at u = {u:?}, v = {v:?}: {property}")]
pub struct Violation {
    /// The loss, as `Debug` prints it.
    pub loss: String,
    /// What does not hold.
    pub property: String,
    /// The residual where it was looked for.
    pub u: f64,
    /// The second residual, for properties of two.
    pub v: f64,
}

/// Checks the derivatives, both half-quadratic surrogates, the declared [`Shape`](crate::Shape), the absence of
/// NaN from 1e-300 to 1e300 and the vector path. A loss with corners is also checked with them rounded.
pub fn check(loss: &dyn Loss) -> Result<(), Violation> {
    check_as_given(loss)?;
    let Some(rounded) = loss.rounded(0.1) else { return Ok(()) };
    check_as_given(&*rounded)?;
    for_all(loss, ordinary(), |u, _| {
        prop_assert!(at_most(loss.rho(u), rounded.rho(u)), "the rounded loss lies below the loss");
        Ok(())
    })
}

fn check_as_given(loss: &dyn Loss) -> Result<(), Violation> {
    for_all(loss, ordinary(), |u, v| {
        derivatives_match(loss, u)?;
        surrogates_lie_above(loss, u, v)?;
        shape_holds(loss, u, v)
    })?;
    for_all(loss, prop_oneof![Just(0.0), decades(-300.0, 300.0), ordinary()], |u, v| slices_match(loss, u, v))
}

fn for_all(
    loss: &dyn Loss,
    residuals: impl Strategy<Value = f64> + Clone,
    property: impl Fn(f64, f64) -> TestCaseResult,
) -> Result<(), Violation> {
    let config =
        ProptestConfig { rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Default::default() };
    TestRunner::new(config).run(&(residuals.clone(), residuals), |(u, v)| property(u, v)).map_err(|error| {
        let (reason, (u, v)) = match error {
            TestError::Fail(reason, at) => (reason, at),
            TestError::Abort(reason) => (reason, (f64::NAN, f64::NAN)),
        };
        Violation { loss: format!("{loss:?}"), property: reason.to_string(), u, v }
    })
}

/// Either sign, with a magnitude spread evenly over the decades from 10^`low` to 10^`high`.
fn decades(low: f64, high: f64) -> impl Strategy<Value = f64> + Clone {
    (low..high, any::<bool>()).prop_map(|(power, flip)| 10f64.powf(power) * if flip { -1.0 } else { 1.0 })
}

fn ordinary() -> impl Strategy<Value = f64> + Clone {
    prop_oneof![decades(-3.0, 2.0), decades(-0.5, 0.8)]
}

fn at_most(a: f64, b: f64) -> bool {
    a <= b + 1e-10 * (1.0 + a.abs() + b.abs())
}

fn derivatives_match(loss: &dyn Loss, u: f64) -> TestCaseResult {
    // The two one-sided differences agree away from a kink, and bracket the derivative beside one.
    let is_slope = |slope: f64, f: &dyn Fn(f64) -> f64| {
        let h = 1e-6 * u.abs().max(1.0);
        let (left, right) = ((f(u) - f(u - h)) / h, (f(u + h) - f(u)) / h);
        let slack = 1e-7 * (1.0 + slope.abs() + f(u).abs());
        (left.min(right) - slack..=left.max(right) + slack).contains(&slope)
    };
    prop_assert!(is_slope(loss.psi(u), &|u| loss.rho(u)), "psi is not the slope of rho");
    prop_assert!(is_slope(loss.psi_prime(u), &|u| loss.psi(u)), "psi_prime is not the slope of psi");
    Ok(())
}

/// Both surrogates are built to pass through ρ(u), so lying above ρ everywhere makes them touch it there.
fn surrogates_lie_above(loss: &dyn Loss, u: f64, far: f64) -> TestCaseResult {
    let (rho, psi, weight, c) = (loss.rho(u), loss.psi(u), loss.weight(u), loss.shape().curvature);
    prop_assert!(weight >= 0.0, "the weight is negative");
    let centre = loss.shift(u) / c;
    for v in [far, -u, u + 1e-3 * far, u - 1e-3 * far] {
        let across = if u * v < 0.0 { 0.5 * (loss.opposite_weight(u) - weight) * v * v } else { 0.0 };
        let multiplicative = rho + psi * (v - u) + 0.5 * weight * (v - u).powi(2) + across;
        prop_assert!(
            at_most(loss.rho(v), multiplicative),
            "the multiplicative surrogate lies below the loss"
        );
        // (c/2)((v − δ/c)² − (u − δ/c)²), factored.
        let additive = rho + 0.5 * c * (v - u) * ((v - centre) + (u - centre));
        prop_assert!(at_most(loss.rho(v), additive), "the additive surrogate lies below the loss");
    }
    Ok(())
}

fn shape_holds(loss: &dyn Loss, u: f64, v: f64) -> TestCaseResult {
    let (shape, rho) = (loss.shape(), loss.rho(u));
    prop_assert!(at_most(0.0, rho), "rho is negative");
    prop_assert!(at_most(loss.psi_prime(u), shape.curvature), "psi_prime exceeds the declared curvature");
    prop_assert!(at_most(rho, shape.bound.unwrap_or(rho)), "rho exceeds the declared bound");
    prop_assert!(!shape.symmetric || at_most(loss.rho(-u), rho), "the loss is not symmetric");
    prop_assert!(
        !shape.convex || at_most(rho + loss.psi(u) * (v - u), loss.rho(v)),
        "the loss is not convex"
    );
    prop_assert!(!shape.quadratic || loss.psi_prime(u) == loss.psi_prime(v), "the loss is not quadratic");
    Ok(())
}

fn slices_match(loss: &dyn Loss, u: f64, v: f64) -> TestCaseResult {
    // Long enough for the vector loop and its remainder.
    const LEN: usize = 75;
    let residuals: [f64; LEN] = std::array::from_fn(|i| [u, v, -u][i % 3]);
    let agrees = |name: &str, vector: &[f64], scalar: &dyn Fn(f64) -> f64| {
        for (&u, &value) in residuals.iter().zip(vector) {
            prop_assert!(!value.is_nan(), "{name} is NaN");
            prop_assert!(value == scalar(u), "{name} differs between a slice and one residual");
        }
        Ok(())
    };
    let mapped = |quantity: Quantity| {
        let mut out = [f64::NAN; LEN];
        loss.map(quantity, &residuals, &mut out);
        out
    };
    agrees("rho", &mapped(Quantity::Rho), &|u| loss.rho(u))?;
    agrees("psi", &mapped(Quantity::Psi), &|u| loss.psi(u))?;
    agrees("psi_prime", &mapped(Quantity::PsiPrime), &|u| loss.psi_prime(u))?;
    agrees("weight", &mapped(Quantity::Weight), &|u| loss.weight(u))?;
    agrees("shift", &mapped(Quantity::Shift), &|u| loss.shift(u))?;
    let (mut rho, mut psi) = ([f64::NAN; LEN], [f64::NAN; LEN]);
    loss.rho_and_psi(&residuals, &mut rho, &mut psi);
    agrees("rho", &rho, &|u| loss.rho(u))?;
    agrees("psi", &psi, &|u| loss.psi(u))
}
