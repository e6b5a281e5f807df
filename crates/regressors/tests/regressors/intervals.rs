//! Coverage and width on fresh good rows, against the noise's own quantiles.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::{Exp1, StandardNormal, StudentT};
use regressors::{Data, Error, Folding, Intervals, Linear, Predictor, Regressor};
use serde_json::json;

type Law = fn(&mut ChaCha8Rng) -> f64;

fn normal(rng: &mut ChaCha8Rng) -> f64 {
    rng.sample(StandardNormal)
}

fn sign(rng: &mut ChaCha8Rng) -> f64 {
    if rng.random() { 1.0 } else { -1.0 }
}

const NOISES: [(&str, Law); 6] = [
    ("normal", normal),
    ("uniform", |rng| rng.random_range(-1.7..1.7)),
    ("Laplace", |rng| 0.7 * sign(rng) * rng.sample::<f64, _>(Exp1)),
    ("t3", |rng| 0.7 * rng.sample(StudentT::new(3.0).unwrap())),
    ("exponential", |rng| rng.sample::<f64, _>(Exp1) - 0.7),
    ("log-normal", |rng| 0.6 * (normal(rng).exp() - 1.0)),
];

const SHIFTS: [(&str, Law); 8] = [
    ("+5", |_| 5.0),
    ("±5", |rng| 5.0 * sign(rng)),
    ("+U(3, 8)", |rng| rng.random_range(3.0..8.0)),
    ("+U(0, 20)", |rng| rng.random_range(0.0..20.0)),
    ("N(0, 10²)", |rng| 10.0 * normal(rng)),
    ("+U(20, 50)", |rng| rng.random_range(20.0..50.0)),
    ("fill value", |_| -1e30),
    ("near and far", |rng| if rng.random() { 7.0 } else { 1e4 * sign(rng) }),
];

/// The mean coverage, and the mean width over the ideal one, when every fifth residual is shifted.
fn judge(noise: Law, shift: Law, rows: usize, level: f64) -> (f64, f64) {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut fresh: Vec<f64> = (0..100_000).map(|_| noise(&mut rng)).collect();
    fresh.sort_unstable_by(f64::total_cmp);
    let share_below = |value: f64| fresh.partition_point(|&other| other < value) as f64 / 1e5;
    let ideal = fresh[(5e4 * (1.0 + level)) as usize] - fresh[(5e4 * (1.0 - level)) as usize];
    let draws = (20_000 / rows).min(200);
    let (mut coverage, mut width) = (0.0, 0.0);
    for _ in 0..draws {
        let residual =
            |row: usize| noise(&mut rng) + if row.is_multiple_of(5) { shift(&mut rng) } else { 0.0 };
        let intervals = Intervals::from_residuals(&(0..rows).map(residual).collect::<Vec<_>>()).unwrap();
        let (lower, upper) = intervals.bounds(0.0, level).unwrap();
        coverage += (share_below(upper) - share_below(lower)) / draws as f64;
        width += (upper - lower) / ideal / draws as f64;
    }
    (coverage, width)
}

fn assert_on_target(noise: (&str, Law), shift: (&str, Law)) {
    for rows in [200, 5000] {
        let (coverage, width) = judge(noise.1, shift.1, rows, 0.9);
        let case = format!("{} noise, shift {}, {rows} rows: {coverage:.3} at {width:.2}", noise.0, shift.0);
        // So long a tail has chance gaps in a small sample, which look like valleys.
        let least = if noise.0 == "log-normal" && rows == 200 { 0.85 } else { 0.87 };
        assert!((least..=0.93).contains(&coverage) && width <= 1.25, "{case}");
    }
}

#[test]
fn clean_noise_keeps_its_tails() {
    for noise in NOISES {
        assert_on_target(noise, ("none", |_| 0.0));
        let (coverage, _) = judge(noise.1, |_| 0.0, 2000, 0.99);
        assert!((0.985..0.995).contains(&coverage), "{}: {coverage}", noise.0);
    }
}

#[test]
fn wrong_values_do_not_widen_them() {
    SHIFTS.into_iter().for_each(|shift| assert_on_target(NOISES[0], shift));
    NOISES.into_iter().for_each(|noise| assert_on_target(noise, SHIFTS[5]));
}

#[test]
fn few_rows_and_extreme_levels_err_on_the_wide_side() {
    for (rows, level) in [(2, 0.9), (5, 0.9), (10, 0.95), (30, 0.99), (200, 0.999)] {
        let (coverage, _) = judge(normal, |_| 0.0, rows, level);
        assert!(1.0 - coverage < 1.4 * (1.0 - level), "{rows} rows at {level}: {coverage}");
    }
    assert_eq!(Intervals::from_residuals(&[1.0]), Err(Error::TooFewForIntervals));
}

#[test]
fn bounds_grow_with_the_level_and_stay_finite() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let intervals = Intervals::from_residuals(&[(); 40].map(|()| normal(&mut rng))).unwrap();
    let levels = [1e-300, 0.1, 0.5, 0.9, 0.95, 0.96, 0.999, 1.0 - 1e-9, 1.0f64.next_down()];
    let bounds = levels.map(|level| intervals.bounds(0.0, level).unwrap());
    assert!(bounds.is_sorted_by(|a, b| b.0 < a.0 && a.1 < b.1 && (b.1 - b.0).is_finite()), "{bounds:?}");
    assert!([0.0, 1.0, 90.0, f64::NAN].iter().all(|&level| intervals.bounds(0.0, level).is_err()));
    assert_eq!(Intervals::from_residuals(&[0.0; 9]).unwrap().bounds(3.0, 0.999), Ok((3.0, 3.0)));
}

fn intervals_of(data: &Data<'_>) -> Intervals {
    let linear = Linear::default();
    Intervals::new(&linear, data, &linear.fit(data).unwrap().training, Folding::Shuffled { seed: 0 }).unwrap()
}

fn half_width((lower, upper): (f64, f64)) -> f64 {
    0.5 * (upper - lower)
}

#[test]
fn they_include_the_error_of_the_fit_itself() {
    let (mut rng, mut covered) = (ChaCha8Rng::seed_from_u64(3), 0);
    for _ in 0..20 {
        let x: Vec<f64> = (0..10 * 260).map(|_| normal(&mut rng)).collect();
        let y: Vec<f64> = x.chunks(10).map(|row| row[0] + normal(&mut rng)).collect();
        let data = Data::from_rows(&x[..600], &y[..60]).unwrap();
        let (model, intervals) = (Linear::default().fit(&data).unwrap().model, intervals_of(&data));
        for (row, y) in x.chunks(10).zip(&y).skip(60) {
            let (lower, upper) = intervals.bounds(model.predict_one(row).unwrap(), 0.9).unwrap();
            covered += usize::from((lower..upper).contains(y));
        }
    }
    assert!((3480..3760).contains(&covered), "{covered} of 4000");
}

#[test]
fn weights_count_rows_and_precisions_scale_them() {
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    let x: Vec<f64> = (0..4000).map(|_| normal(&mut rng)).collect();
    let deviation = |row: usize| if row.is_multiple_of(4) { 30.0 } else { 1.0 };
    let y: Vec<f64> = (0..4000).map(|row| x[row] + deviation(row) * normal(&mut rng)).collect();
    let data = Data::from_rows(&x, &y).unwrap();
    let near =
        |bounds, expected: f64| assert!((half_width(bounds) / expected - 1.0).abs() < 0.1, "{bounds:?}");

    let precisions: Vec<f64> = (0..4000).map(|row| deviation(row).powi(-2)).collect();
    let intervals = intervals_of(&data.with_precisions(&precisions).unwrap());
    near(intervals.bounds_at_precision(0.0, 0.9, 1.0).unwrap(), 1.645);
    near(intervals.bounds_at_precision(0.0, 0.9, 1.0 / 900.0).unwrap(), 30.0 * 1.645);
    // A row of unknown precision is a noisy one in a quarter of the cases, and 40% of those fall outside.
    near(intervals.bounds(0.0, 0.9).unwrap(), 30.0 * 0.8416);

    let weights: Vec<f64> = (0..4000).map(|row| if deviation(row) > 1.0 { 1000.0 } else { 1.0 }).collect();
    near(intervals_of(&data.with_weights(&weights).unwrap()).bounds(0.0, 0.9).unwrap(), 30.0 * 1.645);
}

#[test]
fn saved_intervals_load_exactly_and_damaged_ones_do_not() {
    let intervals = Intervals::from_residuals(&[0.1, -0.7, 0.3, 1.9]).unwrap();
    let saved = serde_json::to_string(&intervals).unwrap();
    assert_eq!(serde_json::from_str::<Intervals>(&saved).unwrap(), intervals);
    for (rows, quantiles) in
        [(9.0, vec![]), (9.0, vec![1.0, 0.0]), (0.0, vec![0.0, 1.0]), (1e300, vec![0.0, 1.0])]
    {
        let damaged = json!({"residuals": {"rows": rows, "quantiles": quantiles}});
        assert!(serde_json::from_value::<Intervals>(damaged).is_err());
    }
}
