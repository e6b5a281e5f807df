//! Loops over slices, run at the widest vector width that the processor has.
//!
//! Where two slices differ in length, the loop ends with the shorter.

use pulp::{Arch, Simd, WithSimd};

/// Partial sums kept side by side. A fixed count gives the same bits at every vector width.
const LANES: usize = 16;

/// Runs `body` with the processor's widest vectors and fused multiply-add enabled.
///
/// Only code inlined into `body` benefits, so mark the closure and what it calls `#[inline(always)]`.
#[inline(always)]
pub fn vectorised<R>(body: impl FnOnce() -> R) -> R {
    struct Body<F>(F);
    impl<R, F: FnOnce() -> R> WithSimd for Body<F> {
        type Output = R;
        #[inline(always)]
        fn with_simd<S: Simd>(self, _: S) -> R {
            (self.0)()
        }
    }
    Arch::new().dispatch(Body(body))
}

/// Sets `output[i] = f(output[i], input[i])`.
#[inline]
pub fn zip_in_place(output: &mut [f64], input: &[f64], f: impl Fn(f64, f64) -> f64) {
    // As arguments of a function, the slices are known not to overlap each other or what `f` reads.
    #[inline(always)]
    fn run(output: &mut [f64], input: &[f64], f: impl Fn(f64, f64) -> f64) {
        for (out, &x) in output.iter_mut().zip(input) {
            *out = f(*out, x);
        }
    }
    vectorised(
        #[inline(always)]
        || run(output, input, f),
    );
}

/// Sets `output[i] = f(input[i])`.
#[inline]
pub fn map(input: &[f64], output: &mut [f64], f: impl Fn(f64) -> f64) {
    zip_in_place(
        output,
        input,
        #[inline(always)]
        move |_, x| f(x),
    );
}

/// Sets `(first[i], second[i]) = f(input[i])`, so that work common to both results is done once.
#[inline]
pub fn map_to_pair(input: &[f64], first: &mut [f64], second: &mut [f64], f: impl Fn(f64) -> (f64, f64)) {
    #[inline(always)]
    fn run(input: &[f64], first: &mut [f64], second: &mut [f64], f: impl Fn(f64) -> (f64, f64)) {
        for ((&x, first), second) in input.iter().zip(first).zip(second) {
            (*first, *second) = f(x);
        }
    }
    vectorised(
        #[inline(always)]
        || run(input, first, second, f),
    );
}

/// Replaces each value `x` with `f(x)`.
#[inline]
pub fn map_in_place(values: &mut [f64], f: impl Fn(f64) -> f64) {
    #[inline(always)]
    fn run(values: &mut [f64], f: impl Fn(f64) -> f64) {
        for x in values {
            *x = f(*x);
        }
    }
    vectorised(
        #[inline(always)]
        || run(values, f),
    );
}

/// Adds `factor · x` to `y`.
pub fn axpy(y: &mut [f64], factor: f64, x: &[f64]) {
    zip_in_place(y, x, move |y, x| factor.mul_add(x, y));
}

/// Σ f(aᵢ, bᵢ).
#[inline]
pub fn sum_of_pairs(a: &[f64], b: &[f64], f: impl Fn(f64, f64) -> f64) -> f64 {
    let len = a.len().min(b.len());
    let ((a, a_tail), (b, b_tail)) = (a[..len].as_chunks::<LANES>(), b[..len].as_chunks::<LANES>());
    vectorised(
        #[inline(always)]
        move || {
            let mut lanes = [0.0; LANES];
            for (a, b) in a.iter().zip(b) {
                for lane in 0..LANES {
                    lanes[lane] += f(a[lane], b[lane]);
                }
            }
            let mut total = 0.0;
            for (&a, &b) in a_tail.iter().zip(b_tail) {
                total += f(a, b);
            }
            total + add_lanes(&lanes)
        },
    )
}

/// Not inlined, because the compiler would otherwise narrow the vectors of the whole loop to suit this tree.
#[inline(never)]
fn add_lanes(lanes: &[f64; LANES]) -> f64 {
    let quarter = |i: usize| (lanes[i] + lanes[i + 8]) + (lanes[i + 4] + lanes[i + 12]);
    (quarter(0) + quarter(2)) + (quarter(1) + quarter(3))
}

/// Σ f(xᵢ).
#[inline]
pub fn sum_of(values: &[f64], f: impl Fn(f64) -> f64) -> f64 {
    sum_of_pairs(
        values,
        values,
        #[inline(always)]
        move |x, _| f(x),
    )
}

/// Σ xᵢ.
pub fn sum(values: &[f64]) -> f64 {
    sum_of(values, |x| x)
}

/// Σ aᵢbᵢ.
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    sum_of_pairs(a, b, |a, b| a * b)
}
