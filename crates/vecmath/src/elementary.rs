//! Elementary functions without branches, tables or calls, so that a loop over them vectorises.

use std::f64::consts::{FRAC_1_PI, FRAC_1_SQRT_2, LN_2, LOG2_E, PI};

/// ln 2 − `LN_2`.
const LN_2_TAIL: f64 = 2.319_046_813_846_299_6e-17;
/// π − `PI`.
const PI_TAIL: f64 = 1.224_646_799_147_353_2e-16;
/// 1.5·2⁵². Adding it rounds to a whole number, which then stands in the low bits.
const ROUNDER: f64 = 6_755_399_441_055_744.0;

/// Σ cₖxᵏ, as two interleaved Horner chains to halve the latency. `N` is even.
#[inline(always)]
fn polynomial<const N: usize>(x: f64, c: [f64; N]) -> f64 {
    let square = x * x;
    let (mut even, mut odd) = (c[N - 2], c[N - 1]);
    for k in (0..N / 2 - 1).rev() {
        even = even.mul_add(square, c[2 * k]);
        odd = odd.mul_add(square, c[2 * k + 1]);
    }
    odd.mul_add(x, even)
}

/// 1/first!, 1/(first + stride)!, …
const fn inverse_factorials<const N: usize>(first: usize, stride: usize) -> [f64; N] {
    let mut terms = [0.0; N];
    let (mut factorial, mut k) = (1.0, 1);
    while k <= first + stride * (N - 1) {
        factorial *= k as f64;
        if k >= first && (k - first).is_multiple_of(stride) {
            terms[(k - first) / stride] = 1.0 / factorial;
        }
        k += 1;
    }
    terms
}

/// Splits eˣ into 2ᵏ·eʳ with |r| ≤ ½ ln 2, and returns (2ᵏ⁻¹, eʳ − 1). Halving keeps k = 1024 finite.
#[inline(always)]
fn split_exponential(x: f64) -> (f64, f64) {
    // At the lower end 2ᵏ⁻¹ has an all-zero exponent field, which reads as 0.
    let x = x.clamp(-708.5, 710.0);
    let rounded = x.mul_add(LOG2_E, ROUNDER);
    let k = rounded - ROUNDER;
    let r = k.mul_add(-LN_2_TAIL, k.mul_add(-LN_2, x));
    let half_power = f64::from_bits(rounded.to_bits().wrapping_add(1022) << 52);
    (half_power, polynomial(r, const { inverse_factorials::<12>(2, 1) }).mul_add(r * r, r))
}

/// eˣ, within 1 ulp. Results below 4e-308 are 0.
#[inline(always)]
pub fn exp(x: f64) -> f64 {
    let (half_power, excess) = split_exponential(x);
    excess.mul_add(2.0, 2.0) * half_power
}

/// eˣ − 1, accurate near 0.
#[inline(always)]
pub fn exp_m1(x: f64) -> f64 {
    let (half_power, excess) = split_exponential(x);
    2.0 * excess.mul_add(half_power, half_power - 0.5)
}

/// The hyperbolic tangent.
#[inline(always)]
pub fn tanh(x: f64) -> f64 {
    let e = exp_m1(-2.0 * x.abs());
    (e / (e + 2.0)).copysign(x)
}

/// ln(1 + x) for x > −1, accurate near 0.
#[inline(always)]
pub fn ln_1p(x: f64) -> f64 {
    const TWO_TO_52: f64 = 4_503_599_627_370_496.0;
    const ODD_RECIPROCALS: [f64; 10] =
        [1. / 3., 0.2, 1. / 7., 1. / 9., 1. / 11., 1. / 13., 1. / 15., 1. / 17., 1. / 19., 1. / 21.];
    // 1 + x = 2ᵏ·m with m in [√½, √2), and ln m = 2 artanh((m − 1)/(m + 1)).
    let sum = 1.0 + x;
    let shifted = sum.to_bits().wrapping_add(1f64.to_bits() - FRAC_1_SQRT_2.to_bits());
    let k = f64::from_bits(TWO_TO_52.to_bits() | shifted >> 52) - (TWO_TO_52 + 1023.0);
    let m = f64::from_bits((shifted & ((1 << 52) - 1)) + FRAC_1_SQRT_2.to_bits());
    let s = (m - 1.0) / (m + 1.0);
    let artanh = polynomial(s * s, ODD_RECIPROCALS).mul_add(s * s * s, s);
    let lost_in_sum = (x - (sum - 1.0)) / sum;
    let logarithm = k.mul_add(LN_2, artanh.mul_add(2.0, lost_in_sum));
    if x < f64::INFINITY { logarithm } else { x }
}

/// The sine, within 1e-15 for |x| < 1e15. Beyond that a float has no phase left, and the result is 0.
#[inline(always)]
pub fn sin(x: f64) -> f64 {
    let x = if x.abs() > 1e15 { 0.0 } else { x };
    let rounded = x.mul_add(FRAC_1_PI, ROUNDER);
    let k = rounded - ROUNDER;
    let r = k.mul_add(-PI_TAIL, k.mul_add(-PI, x));
    let sine = polynomial(-r * r, const { inverse_factorials::<10>(3, 2) }).mul_add(-r * r * r, r);
    // sin(r + kπ) = (−1)ᵏ sin r.
    f64::from_bits(sine.to_bits() ^ rounded.to_bits() << 63)
}
