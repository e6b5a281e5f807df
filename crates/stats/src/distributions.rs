//! Upper tails and quantiles. None panics: an argument outside its domain gives NaN.

use std::f64::consts::{PI, SQRT_2};

use statrs::function::{beta::checked_beta_reg, erf, gamma::checked_gamma_ur};

/// P(Z > z) for a standard normal Z.
pub fn normal_tail(z: f64) -> f64 {
    0.5 * erf::erfc(z / SQRT_2)
}

/// The z with P(Z ≤ z) = `level`.
pub fn normal_quantile(level: f64) -> f64 {
    if (0.0..=1.0).contains(&level) { -SQRT_2 * erf::erfc_inv(2.0 * level) } else { f64::NAN }
}

/// P(T > t) for Student's T. The degrees of `freedom` may be fractional or infinite.
pub fn student_tail(t: f64, freedom: f64) -> f64 {
    if freedom == f64::INFINITY {
        return normal_tail(t);
    }
    if freedom > 1e5 {
        // Here the beta function has lost more digits than this normal deviate, whose error is O(1/ν²).
        return normal_tail(((freedom - 0.5) * (t * t / freedom).ln_1p()).sqrt().copysign(t));
    }
    let beyond = 0.5 * f_tail(t * t, 1.0, freedom);
    if t < 0.0 { 1.0 - beyond } else { beyond }
}

/// The t with P(T ≤ t) = `level`.
pub fn student_quantile(level: f64, freedom: f64) -> f64 {
    let size = invert_tail(level.min(1.0 - level), |t| student_tail(t, freedom));
    if level < 0.5 { -size } else { size }
}

/// P(X > x) for a χ² variable with at most 1e9 degrees of freedom.
pub fn chi_squared_tail(x: f64, freedom: f64) -> f64 {
    match x {
        // The gamma function's series takes about √freedom terms.
        _ if !(freedom > 0.0 && freedom <= 1e9) => f64::NAN,
        ..f64::MIN_POSITIVE => 1.0,
        f64::INFINITY => 0.0,
        _ => checked_gamma_ur(freedom / 2.0, x / 2.0).unwrap_or(f64::NAN),
    }
}

/// P(F > f) for an F variable with `numerator` and `denominator` degrees of freedom.
pub fn f_tail(f: f64, numerator: f64, denominator: f64) -> f64 {
    let odds = f.clamp(0.0, f64::INFINITY) * numerator / denominator;
    let (a, b) = (numerator / 2.0, denominator / 2.0);
    // Near f = 0 the usual argument, 1 / (1 + odds), rounds to 1.
    let tail = if f < 1.0 {
        checked_beta_reg(a, b, odds / (1.0 + odds)).map(|below| 1.0 - below)
    } else {
        checked_beta_reg(b, a, 1.0 / (1.0 + odds))
    };
    tail.unwrap_or(f64::NAN)
}

/// The f with P(F > f) = `alpha`.
pub fn critical_f(alpha: f64, numerator: f64, denominator: f64) -> f64 {
    invert_tail(alpha, |f| f_tail(f, numerator, denominator))
}

/// P(max − min > `range`) among `count` standard normals: the studentised range with infinite freedom.
///
/// With the maximum at z, some other value lies below z − range:
/// k ∫ φ(z) Φ(z)ᵏ⁻¹ [1 − (1 − Φ(z − range)/Φ(z))ᵏ⁻¹] dz. In that form a tiny tail keeps its digits.
pub(crate) fn range_tail(range: f64, count: usize) -> f64 {
    // The integrand is smooth and vanishes at both ends, where the trapezoid rule converges geometrically.
    const STEP: f64 = 1.0 / 16.0;
    const STEPS_EACH_WAY: i32 = 144;
    if range <= 0.0 {
        return 1.0;
    }
    let others = count as f64 - 1.0;
    let integrand = |z: f64| {
        let below = normal_tail(-z);
        let share_far_below = (normal_tail(range - z) / below).clamp(0.0, 1.0);
        (-0.5 * z * z).exp() * below.powf(others) * -(others * (-share_far_below).ln_1p()).exp_m1()
    };
    let centre = range.min(f64::MAX) / 2.0;
    let steps = -STEPS_EACH_WAY..=STEPS_EACH_WAY;
    let sum: f64 = steps.map(|step| integrand(centre + f64::from(step) * STEP)).sum();
    (count as f64 * sum * STEP / (2.0 * PI).sqrt()).clamp(0.0, 1.0)
}

/// The least x ≥ 0 at which a falling `tail` has dropped to `probability`.
///
/// Positive floats are ordered as their bit patterns, so 63 halvings reach any of them.
pub(crate) fn invert_tail(probability: f64, tail: impl Fn(f64) -> f64) -> f64 {
    if !(0.0..=1.0).contains(&probability) || tail(1.0).is_nan() {
        return f64::NAN;
    }
    if probability == 0.0 {
        return f64::INFINITY;
    }
    let (mut low, mut high) = (0, f64::INFINITY.to_bits());
    while low < high {
        let middle = low.midpoint(high);
        if tail(f64::from_bits(middle)) > probability {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    f64::from_bits(low)
}
