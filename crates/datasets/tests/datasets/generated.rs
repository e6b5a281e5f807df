use datasets::{Corruption, Function, Noise, Reading, toy_line};

use crate::mean_and_deviation;

#[test]
fn targets_have_the_spread_that_table_2_implies() {
    for (function, noise, expected, tolerance) in [
        (Function::Sinc, Noise::A, 0.313, 0.01),
        (Function::SelfDefining, Noise::A, 0.58, 0.015),
        (Function::Sinc, Noise::E, 0.358, 0.001),
        (Function::Sinc, Noise::F, 0.362, 0.001),
    ] {
        let (_, deviation) =
            mean_and_deviation(&function.sample(2000, noise, Reading::FitsTables, 0).targets);
        assert!((deviation - expected).abs() < tolerance, "{function:?} {noise:?}: {deviation}");
    }
}

#[test]
fn stated_noise_is_centred_and_has_its_laws_spread() {
    let variances: [f64; 6] = [0.0225, 0.25, 0.0075, 1.0 / 12.0, 5.0 / 3.0, 1.25];
    for (noise, variance) in Noise::ALL.into_iter().zip(variances) {
        let data = Function::Sinc.sample(100_000, noise, Reading::Stated, 1);
        let errors = data.features.iter().zip(&data.targets).map(|(&x, y)| y - Function::Sinc.value(x));
        let (mean, deviation) = mean_and_deviation(&errors.collect::<Vec<_>>());
        assert!(
            mean.abs() < 0.02 * deviation && (deviation / variance.sqrt() - 1.0).abs() < 0.02,
            "{noise:?}"
        );
    }
}

#[test]
fn the_toy_line_has_81_points_around_slope_two() {
    let data = toy_line(0);
    assert_eq!((data.rows(), data.features[0], data.features[80]), (81, -20.0, 20.0));
    assert!(data.features.iter().zip(&data.targets).all(|(x, y)| (y - 2.0 * x).abs() < 4.0));
    assert!(data == toy_line(0) && data != toy_line(1));
}

#[test]
fn corruptions_change_the_rows_they_name_as_they_say() {
    // The mean is −10, as negative as Balloon's, and the standard deviation is 2.
    let clean: Vec<f64> = (0..20_000).map(|row| if row % 2 == 0 { -12.0 } else { -8.0 }).collect();
    for (corruption, mean_change, spread_of_change) in [
        (Corruption::ReplaceUpToMean, 5.0, (100.0 / 12.0 + 4.0_f64).sqrt()),
        (Corruption::AddUpToMean, -5.0, 10.0 / 12_f64.sqrt()),
        (Corruption::AddMean, -10.0, 0.0),
        (Corruption::AddDeviations(5.0), 10.0, 0.0),
        (Corruption::AddSignedDeviations(5.0), 0.0, 10.0),
        (Corruption::AddUniformDeviations(2.0, 8.0), 10.0, 12_f64.sqrt()),
        (Corruption::AddNormal(3.0), 0.0, 3.0),
    ] {
        let mut targets = clean.clone();
        let touched = corruption.apply(&mut targets, 0.3, 7).unwrap();
        assert_eq!(touched.len(), 6000);
        assert_eq!(touched, (0..clean.len()).filter(|&row| targets[row] != clean[row]).collect::<Vec<_>>());
        let changes: Vec<f64> = touched.iter().map(|&row| targets[row] - clean[row]).collect();
        let (mean, spread) = mean_and_deviation(&changes);
        let error = (mean - mean_change).abs().max((spread - spread_of_change).abs());
        assert!(error < 0.001 + 0.04 * spread_of_change, "{corruption:?}: {mean} {spread}");
    }
}

#[test]
fn only_shares_between_zero_and_one_are_taken() {
    let touched = |rows: usize, share: f64| Corruption::AddMean.apply(&mut vec![1.0; rows], share, 0);
    let counts =
        [(81, 0.1), (0, 0.5), (1, 1.0), (9, 0.0)].map(|(rows, share)| touched(rows, share).unwrap().len());
    assert_eq!(counts, [8, 0, 1, 0]);
    assert!([-0.1, 10.0, f64::NAN].iter().all(|&share| touched(5, share).is_err()));
}
