//! The search over γ, σ and τ, and the machines with their parameters left open.

use faer::Mat;
use regressors::papers::{self, PaperElm};
use regressors::{Data, Metric, Predictor, Regressor, Split, Step, Stopping, Tuning};

use crate::paper_elms::{curved, largest_gap, predictions};

fn three_folds(machine: PaperElm) -> PaperElm {
    PaperElm { tuning: Tuning { folds: 3, ..machine.tuning }, ..machine }
}

/// The scores from paths, the scores from fitting every point by itself, and the point that the paths chose.
fn with_and_without_paths(machine: &PaperElm, data: &Data<'_>) -> (Vec<f64>, Vec<f64>, usize) {
    let found = machine.search(data).unwrap();
    let plainly = |split: &Split| {
        let (train, test) = (data.subset(&split.train)?, data.subset(&split.test)?);
        let fit = |&at| machine.at(at).fit(&train.as_data()).ok()?.model.predict(test.as_data().x()).ok();
        Ok(found.points.iter().map(fit).collect())
    };
    let plain = machine.tuning.search(data, plainly).unwrap();
    (found.scores.errors, plain.errors, found.scores.chosen)
}

#[test]
fn paths_choose_a_point_that_scores_as_well_as_plain_fits_of_every_point() {
    let gamma =
        Vec::from([-50, -38, -26, -18, -12, -8, -4, 0, 4, 12, 50].map(|exponent| 2_f64.powi(exponent)));
    // One input makes the nodes all but dependent.
    for inputs in [1, 5] {
        let (x, mut y) = curved(150, inputs, 0.2, 1);
        y.iter_mut().step_by(8).for_each(|y| *y += 3.0);
        for open in [papers::relm(None), papers::celm(None, None), papers::l1_acelm(None, None, None)] {
            let small = PaperElm {
                gamma: gamma.clone(),
                sigma: vec![0.25, 2.0],
                tau: vec![0.1, 0.6],
                ..open.clone()
            };
            for machine in [small.as_published(), open].map(three_folds) {
                let (_, plain, chosen) =
                    with_and_without_paths(&machine, &Data::new(x.as_ref(), &y).unwrap());
                let best = plain.iter().copied().fold(f64::INFINITY, f64::min);
                assert!(
                    plain[chosen] <= 1.001 * best,
                    "{inputs} inputs, {machine:?}: {} > {best}",
                    plain[chosen]
                );
            }
        }
    }
}

#[test]
fn a_fixed_number_of_steps_is_scored_from_each_point_s_own_start() {
    let (x, y) = curved(60, 3, 0.2, 2);
    let (step, stopping, gamma) = (Step::Proximal, Stopping::steps(5), vec![1e-3, 1.0]);
    let machine =
        three_folds(PaperElm { step, stopping, gamma, ..papers::l1_acelm(None, 0.25, 0.5) }.as_published());
    let (paths, plain, _) = with_and_without_paths(&machine, &Data::new(x.as_ref(), &y).unwrap());
    assert!(largest_gap(&paths, &plain) < 1e-9);
}

#[test]
fn the_published_grid_has_4545_points() {
    let (x, y) = curved(20, 2, 0.2, 3);
    let machine = three_folds(PaperElm { nodes: 4, ..papers::l1_acelm(None, None, None).as_published() });
    let points = machine.search(&Data::new(x.as_ref(), &y).unwrap()).unwrap().points;
    assert_eq!((points.len(), points[0].gamma.log2(), points[4544].gamma.log2()), (4545, 50.0, -50.0));
}

/// The mean absolute error on fresh, noiseless rows after `spoil` has changed the training rows.
fn error(machine: &PaperElm, spoil: impl Fn(&mut Mat<f64>, &mut [f64])) -> f64 {
    let ((mut x, mut y), (fresh, truth)) = (curved(400, 3, 0.1, 4), curved(300, 3, 0.0, 5));
    spoil(&mut x, &mut y);
    Metric::Mae.score(&truth, &predictions(machine, &Data::new(x.as_ref(), &y).unwrap(), &fresh)).unwrap()
}

#[test]
fn wrong_values_hardly_hurt_the_tuned_robust_machines() {
    type Spoil = fn(&mut Mat<f64>, &mut [f64]);
    let spoilers: [(&str, Spoil); 6] = [
        ("a fifth shifted", |_, y| y.iter_mut().step_by(5).for_each(|y| *y += 3.0)),
        ("a fifth filled in", |_, y| y.iter_mut().step_by(5).for_each(|y| *y = -999_999.0)),
        ("one wild target", |_, y| y[7] = 1e300),
        ("one wild input", |x, _| x[(7, 0)] = -1e12),
        ("one wild row", |x, y| (x[(7, 0)], y[7]) = (1e12, 1e30)),
        ("inputs filled in", |x, _| (0..400).step_by(20).for_each(|row| x[(row, 0)] = -9999.0)),
    ];
    for machine in [papers::celm(None, None), papers::l1_acelm(None, None, None)].map(three_folds) {
        for (name, spoil) in spoilers {
            // The noise alone has a mean size of 0.05, and a straight fit errs by 0.15.
            let found = error(&machine, spoil);
            assert!(found < 0.04, "{}, {name}: {found}", machine.method.name());
        }
    }
}

#[test]
fn a_far_cluster_that_the_inputs_explain_is_fitted() {
    let (mut x, mut y) = curved(400, 3, 0.1, 6);
    for (row, y) in y.iter_mut().enumerate() {
        x[(row, 2)] = f64::from(row % 8 == 0);
        *y += 60.0 * x[(row, 2)];
    }
    let machine = three_folds(papers::l1_acelm(None, None, None));
    assert!(largest_gap(&predictions(&machine, &Data::new(x.as_ref(), &y).unwrap(), &x), &y) < 1.5);
}

#[test]
fn a_constant_target_and_a_handful_of_rows_are_fitted() {
    let (x, y) = curved(4, 2, 0.1, 7);
    for machine in [papers::relm(None), papers::celm(None, None), papers::l1_acelm(None, None, None)] {
        assert_eq!(predictions(&machine, &Data::new(x.as_ref(), &[7.0; 4]).unwrap(), &x), [7.0; 4]);
        assert!(largest_gap(&predictions(&machine, &Data::new(x.as_ref(), &y).unwrap(), &x), &y) < 3.0);
    }
}

#[test]
fn the_fit_reports_a_curve_for_each_open_parameter_and_the_noise_as_its_scale() {
    let (x, y) = curved(300, 3, 0.2, 8);
    let training =
        papers::l1_acelm(None, None, 0.4).fit(&Data::new(x.as_ref(), &y).unwrap()).unwrap().training;
    assert_eq!((training.tuning.len(), training.parameters[2]), (2, ("tau", 0.4)));
    for (curve, &chosen) in training.tuning.iter().zip(&training.parameters) {
        assert_eq!((curve.parameter, curve.values[curve.chosen]), chosen);
        assert!(curve.errors.iter().all(|&error| error >= curve.errors[curve.chosen]));
    }
    // The median size of U(−0.2, 0.2), over 0.6745.
    assert!((training.scale - 0.148).abs() < 0.03, "{}", training.scale);
}
