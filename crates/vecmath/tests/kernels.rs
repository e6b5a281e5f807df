//! The kernels against the standard library and against sorting.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn seeded() -> ProptestConfig {
    ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Either sign, with a magnitude spread evenly over the decades from 10^`low` to 10^`high`.
fn decades(low: f64, high: f64) -> impl Strategy<Value = f64> {
    (low..high, any::<bool>()).prop_map(|(power, flip)| 10f64.powf(power) * if flip { -1.0 } else { 1.0 })
}

fn ulps(ours: f64, reference: f64) -> u64 {
    ours.to_bits().abs_diff(reference.to_bits())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn exp_is_within_one_ulp(x in prop_oneof![-707.0..709.78, decades(-20.0, 1.0)]) {
        prop_assert!(ulps(vecmath::exp(x), x.exp()) <= 1);
        prop_assert!(ulps(vecmath::exp_m1(x), x.exp_m1()) <= 2);
    }

    #[test]
    fn tanh_and_ln_1p_keep_their_digits(x in prop_oneof![decades(-300.0, 300.0), decades(-2.0, 2.0)]) {
        prop_assert!(ulps(vecmath::tanh(x), x.tanh()) <= 4);
        let x = if x > -1.0 { x } else { -x };
        prop_assert!(ulps(vecmath::ln_1p(x), x.ln_1p()) <= 3);
    }

    #[test]
    fn sin_keeps_its_phase(x in decades(-5.0, 15.0)) {
        prop_assert!((vecmath::sin(x) - x.sin()).abs() <= 1e-15);
    }

    #[test]
    fn slices_agree_with_plain_loops(values in prop::collection::vec(-50.0..50.0, 0..70)) {
        let mut mapped = vec![0.0; values.len()];
        vecmath::map(&values, &mut mapped, vecmath::tanh);
        prop_assert_eq!(&mapped, &values.iter().map(|&x| vecmath::tanh(x)).collect::<Vec<_>>());
        let plain: f64 = values.iter().zip(&mapped).map(|(a, b)| a * b).sum();
        prop_assert!((vecmath::dot(&values, &mapped) - plain).abs() <= 1e-10);
    }

    #[test]
    fn whole_weights_act_as_repeats(rows in prop::collection::vec((-9..9, 0..4usize), 1..30), unit in 0.01..10.0) {
        let mut repeated: Vec<f64> = rows.iter().flat_map(|&(x, times)| vec![f64::from(x); times]).collect();
        repeated.sort_by(f64::total_cmp);
        let n = repeated.len();
        let middle = (n > 0).then(|| (repeated[(n - 1) / 2] + repeated[n / 2]) / 2.0);
        let (values, weights): (Vec<f64>, Vec<f64>) =
            rows.iter().map(|&(x, times)| (f64::from(x), times as f64 * unit)).unzip();
        prop_assert_eq!(vecmath::weighted_median(&values, &weights), middle);
        prop_assert_eq!(vecmath::weighted_quantile(&values, &weights, 1.0), repeated.last().copied());
        prop_assert_eq!(vecmath::weighted_quantile(&values, &weights, 0.0), repeated.first().copied());
        repeated.reverse();
        prop_assert_eq!(vecmath::median(&mut repeated), middle);
    }
}

#[test]
fn extremes_saturate() {
    assert_eq!(vecmath::exp(f64::NEG_INFINITY), 0.0);
    assert_eq!(vecmath::exp(710.0), f64::INFINITY);
    assert_eq!(vecmath::exp_m1(-1e300), -1.0);
    assert_eq!(vecmath::tanh(f64::NEG_INFINITY), -1.0);
    assert_eq!(vecmath::ln_1p(f64::INFINITY), f64::INFINITY);
    assert_eq!(vecmath::sin(1e300), 0.0);
    assert!(vecmath::exp(f64::NAN).is_nan() && vecmath::ln_1p(f64::NAN).is_nan());
}

#[test]
fn quantiles_interpolate() {
    assert_eq!(vecmath::quantile(&mut [40.0, 10.0, 30.0, 20.0], 0.25), Some(17.5));
    assert_eq!(vecmath::quantile(&mut [1.0], 1.5), None);
}

#[test]
fn quantiles_of_many_values_are_those_of_the_sorted_values() {
    let orders: [fn(f64) -> f64; 5] =
        [|i| (i * i).sin(), |i| -i, |i| i % 3.0, |_| 7.0, |i| if i % 200.0 < 8.0 { 1e9 + i } else { i }];
    for (len, value) in [4096, 64_001].into_iter().flat_map(|len| orders.map(|order| (len, order))) {
        let values: Vec<f64> = (0..len).map(|i| value(f64::from(i))).collect();
        let mut sorted = values.clone();
        sorted.sort_by(f64::total_cmp);
        for level in [0.0, 0.001, 0.25, 0.5, 0.999, 1.0] {
            let place = level * f64::from(len - 1);
            let (lower, upper) = (sorted[place.floor() as usize], sorted[place.ceil() as usize]);
            let found = vecmath::quantile(&mut values.clone(), level).unwrap();
            assert!(
                (found - lower - place.fract() * (upper - lower)).abs() <= 1e-14 * upper.abs(),
                "{level}"
            );
        }
    }
}

#[test]
fn a_buffer_is_zeroed_or_refused() {
    assert_eq!(vecmath::Buffer::zeros(0).unwrap().len(), 0);
    assert_eq!(*vecmath::Buffer::zeros(3).unwrap(), [0.0; 3]);
    assert!(vecmath::Buffer::zeros(usize::MAX / 16).is_none());
}
