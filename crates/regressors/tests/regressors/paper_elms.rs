//! The L1-ACELM paper's machines at given parameters, against its equations.

use elm_features::Layer;
use faer::linalg::solvers::Solve;
use faer::{Col, ColRef, Mat};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use regressors::papers::{self, PaperElm, Range};
use regressors::{Activation, Data, Error, Predictor, Regressor, Step, StopReason, Stopping};

/// Inputs in [−3, 3], and a curved target with uniform noise of the given half-width.
pub(crate) fn curved(rows: usize, inputs: usize, noise: f64, seed: u64) -> (Mat<f64>, Vec<f64>) {
    let mut generator = ChaCha8Rng::seed_from_u64(seed);
    let x: Mat<f64> = Mat::from_fn(rows, inputs, |_, _| generator.random_range(-3.0..3.0));
    let y =
        |i: usize| (0.7 * x[(i, 0)]).sin() + 0.1 * x.row(i).sum() + noise * generator.random_range(-1.0..1.0);
    let y = (0..rows).map(y).collect();
    (x, y)
}

pub(crate) fn predictions(machine: &PaperElm, data: &Data<'_>, x: &Mat<f64>) -> Vec<f64> {
    machine.fit(data).unwrap().model.predict(x.as_ref()).unwrap()
}

pub(crate) fn largest_gap<'a>(a: &[f64], b: impl IntoIterator<Item = &'a f64>) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).max_by(f64::total_cmp).unwrap()
}

fn unscaled(machine: PaperElm) -> PaperElm {
    PaperElm { inputs: Range::Raw, target: Range::Raw, ..machine.as_published() }
}

/// H of Eq. 2, from the sigmoid's formula.
fn hidden(x: &Mat<f64>) -> Mat<f64> {
    let layer = Layer::uniform(x.ncols(), 30, Activation::Sigmoid, 0).unwrap();
    let sums = x * layer.weights();
    Mat::from_fn(x.nrows(), 30, |i, j| 1.0 / (1.0 + (-sums[(i, j)] - layer.biases()[j]).exp()))
}

#[test]
fn elm_is_the_pseudo_inverse_with_many_rows_or_few() {
    let (fresh, _) = curved(50, 6, 0.0, 9);
    for rows in [200, 12] {
        let (x, y) = curved(rows, 6, 0.2, 1);
        let beta = hidden(&x).thin_svd().unwrap().pseudoinverse() * ColRef::from_slice(&y);
        let found = predictions(&unscaled(papers::elm()), &Data::new(x.as_ref(), &y).unwrap(), &fresh);
        assert!(largest_gap(&found, (hidden(&fresh) * beta).iter()) < 1e-7, "{rows} rows");
    }
}

#[test]
fn relm_is_both_branches_of_equation_7() {
    let (fresh, gamma) = (curved(50, 4, 0.0, 9).0, 0.03);
    for rows in [200, 12] {
        let (x, y) = curved(rows, 4, 0.2, 2);
        let (h, targets) = (hidden(&x), ColRef::from_slice(&y));
        let ridged = |gram: Mat<f64>| {
            (Mat::<f64>::identity(gram.nrows(), gram.nrows()) * gamma + gram).partial_piv_lu()
        };
        let beta = if rows >= 30 {
            ridged(h.transpose() * &h).solve(h.transpose() * targets)
        } else {
            h.transpose() * ridged(&h * h.transpose()).solve(targets)
        };
        let fit = unscaled(papers::relm(gamma)).fit(&Data::new(x.as_ref(), &y).unwrap()).unwrap();
        let found = fit.model.predict(fresh.as_ref()).unwrap();
        assert!(largest_gap(&found, (hidden(&fresh) * &beta).iter()) < 1e-7, "{rows} rows");
        let objective = (&h * &beta - targets).squared_norm_l2() + gamma * beta.squared_norm_l2();
        assert!((fit.training.objective / objective - 1.0).abs() < 1e-9);
    }
}

/// The weights behind a fit's predictions, its summed loss, and that loss's gradient. `side` is Eq. 15's τ or
/// 1 − τ, or 1 for the C-loss.
fn at_the_fit(
    x: &Mat<f64>,
    y: &[f64],
    fitted: &[f64],
    sigma: f64,
    side: impl Fn(f64) -> f64,
) -> (Col<f64>, f64, Col<f64>) {
    let h = hidden(x);
    let beta = h.thin_svd().unwrap().pseudoinverse() * ColRef::from_slice(fitted);
    let residual = |i: usize| y[i] - fitted[i];
    let kernel = |e: f64| (-side(e) * e * e / (2.0 * sigma * sigma)).exp();
    let slopes =
        Col::from_fn(y.len(), |i| -side(residual(i)) * residual(i) * kernel(residual(i)) / (sigma * sigma));
    (beta, (0..y.len()).map(|i| 1.0 - kernel(residual(i))).sum(), h.transpose() * slopes)
}

fn with_outliers(seed: u64) -> (Mat<f64>, Vec<f64>) {
    let (x, mut y) = curved(300, 5, 0.2, seed);
    y.iter_mut().step_by(10).for_each(|y| *y += 3.0);
    (x, y)
}

#[test]
fn celm_is_stationary() {
    let ((x, y), gamma, sigma) = (with_outliers(3), 0.1, 0.5);
    let fit = unscaled(papers::celm(gamma, sigma)).fit(&Data::new(x.as_ref(), &y).unwrap()).unwrap();
    let (beta, loss, gradient) = at_the_fit(&x, &y, &fit.model.predict(x.as_ref()).unwrap(), sigma, |_| 1.0);
    assert!((gradient + &beta * gamma).norm_max() < 1e-3);
    assert!((fit.training.objective - loss - 0.5 * gamma * beta.squared_norm_l2()).abs() < 1e-7);
}

#[test]
fn l1_acelm_meets_the_optimality_conditions_and_drops_its_unused_nodes() {
    let ((x, y), gamma, sigma) = (with_outliers(4), 0.5, 0.5);
    for tau in [0.2, 0.5, 0.9] {
        let fit =
            unscaled(papers::l1_acelm(gamma, sigma, tau)).fit(&Data::new(x.as_ref(), &y).unwrap()).unwrap();
        let side = |e: f64| if e >= 0.0 { tau } else { 1.0 - tau };
        let (beta, loss, gradient) = at_the_fit(&x, &y, &fit.model.predict(x.as_ref()).unwrap(), sigma, side);
        let (used, unused): (Vec<usize>, Vec<usize>) = (0..30).partition(|&j| beta[j].abs() > 1e-8);
        assert!(used.iter().all(|&j| (gradient[j] + gamma * beta[j].signum()).abs() < 1e-3), "τ = {tau}");
        assert!(unused.len() > 5 && unused.iter().all(|&j| gradient[j].abs() < gamma + 1e-3), "τ = {tau}");
        assert_eq!(fit.model.layer().nodes(), used.len());
        assert!((fit.training.objective - loss - gamma * beta.norm_l1()).abs() < 1e-7);
    }
}

#[test]
fn a_huge_penalty_leaves_no_node() {
    let (x, y) = with_outliers(5);
    let fit = unscaled(papers::l1_acelm(1e6, 1.0, 0.5)).fit(&Data::new(x.as_ref(), &y).unwrap()).unwrap();
    assert_eq!((fit.model.layer().nodes(), fit.model.predict_one(&[1.0; 5]).unwrap()), (0, 0.0));
}

#[test]
fn algorithm_1_takes_the_step_of_equation_35_from_the_ridge_solution() {
    let ((x, y), gamma, sigma, tau) = (with_outliers(6), 0.5, 0.5, 0.7);
    let data = Data::new(x.as_ref(), &y).unwrap();
    let start = predictions(&unscaled(papers::relm(gamma)), &data, &x);
    let (beta, _, gradient) = at_the_fit(&x, &y, &start, sigma, |e| if e >= 0.0 { tau } else { 1.0 - tau });
    let eta = tau * hidden(&x).singular_values().unwrap()[0].powi(2) / (sigma * sigma);
    let next = Col::from_fn(30, |j| {
        let z = beta[j] - gradient[j] / eta;
        z.signum() * (z.abs() - gamma / eta).max(0.0)
    });
    let machine = unscaled(papers::l1_acelm(gamma, sigma, tau));
    let found =
        predictions(&PaperElm { step: Step::Proximal, stopping: Stopping::steps(1), ..machine }, &data, &x);
    assert!(largest_gap(&found, &start) > 1e-3 && largest_gap(&found, (hidden(&x) * next).iter()) < 1e-7);
}

/// With h = 1, y = (0, 1), τ = 0.1, σ = 1 and γ = 0.01, solving Eq. 28 with each row's side held takes β from 0 to
/// 0.4363, and J from 0.0488 up to 0.1022.
#[test]
fn the_objective_falls_where_frozen_sides_would_raise_it() {
    use hq_solver::{Penalty, Problem, Scale, Solver, Start};
    let (ones, loss) = (Mat::full(2, 1, 1.0), losses::AsymmetricC::from_sigma(1.0, 0.1).unwrap());
    let problem = Problem::new(&ones, &[0.0, 1.0]).unwrap().intercept(false);
    let j = |b: f64| 2.0 - (-0.45 * b * b).exp() - (-0.05 * (1.0 - b).powi(2)).exp() + 0.01 * b;
    let least = (0..100_000).map(|step| j(f64::from(step) * 1e-5)).fold(f64::INFINITY, f64::min);
    assert!((j(0.0) - 0.0488).abs() < 1e-4 && (j(0.4363) - 0.1022).abs() < 1e-4);
    for step in [Step::Multiplicative, Step::Additive, Step::Proximal, Step::Accelerated] {
        // With two rows and σ = 1, the solver's objective is J itself.
        let solver = Solver { scale: Scale::Fixed(1.0), step, start: Start::Zero, ..Solver::new(&loss) };
        let trace = solver.solve(&problem, Penalty::l1(0.01)).unwrap().trace;
        assert!((trace[0] - j(0.0)).abs() < 1e-12 && trace.is_sorted_by(|a, b| *b <= a + 1e-13), "{step:?}");
        assert!((trace[trace.len() - 1] - least).abs() < 1e-9, "{step:?}");
    }
}

#[test]
fn algorithm_1_stops_at_its_step_count_or_on_a_small_change_in_j() {
    let (x, y) = with_outliers(7);
    let run = |min_change| {
        let (step, stopping) = (Step::Proximal, Stopping::Steps { count: 100, min_change });
        let machine = PaperElm { step, stopping, ..unscaled(papers::l1_acelm(0.5, 0.5, 0.5)) };
        machine.fit(&Data::new(x.as_ref(), &y).unwrap()).unwrap().training
    };
    let full = run(0.0);
    assert_eq!((full.stop, full.iterations()), (StopReason::StepCount, 100));
    let early = run(1.0001 * (full.trace[19] - full.trace[20]));
    assert_eq!((early.stop, early.iterations()), (StopReason::SmallChange, 20));
}

#[test]
fn several_outputs_equal_separate_fits() {
    let (x, first) = with_outliers(8);
    let second: Vec<f64> = x.col(1).iter().map(|x| 100.0 * x * x).collect();
    let (data, machine) = (Data::new(x.as_ref(), &first).unwrap(), papers::l1_acelm(None, 0.25, 0.5));
    let (model, trainings) = machine.fit_outputs(&data, &[&second]).unwrap();
    let both = model.predict(x.as_ref()).unwrap();
    assert_eq!((model.outputs(), trainings.len()), (2, 2));
    for (output, y) in [&first, &second].into_iter().enumerate() {
        let alone = predictions(&machine, &data.with_targets(y).unwrap(), &x);
        assert!(largest_gap(&alone, both.iter().skip(output).step_by(2)) < 1e-6);
    }
}

#[test]
fn a_weight_of_two_is_the_row_twice_and_zero_leaves_it_out() {
    let (x, mut y) = with_outliers(9);
    y[0] = 1e6;
    let weights: Vec<f64> = (0..y.len()).map(|row| (row % 3) as f64).collect();
    let repeated: Vec<usize> = (0..y.len()).flat_map(|row| vec![row; row % 3]).collect();
    let (data, machine) = (Data::new(x.as_ref(), &y).unwrap(), papers::l1_acelm(0.1, 0.25, 0.3));
    let weighted = predictions(&machine, &data.with_weights(&weights).unwrap(), &x);
    assert!(
        largest_gap(&weighted, &predictions(&machine, &data.subset(&repeated).unwrap().as_data(), &x)) < 1e-4
    );
}

#[test]
fn a_bad_parameter_is_named() {
    let (x, y) = curved(20, 2, 0.1, 0);
    let blamed = |machine: PaperElm| match machine.fit(&Data::new(x.as_ref(), &y).unwrap()) {
        Err(Error::Parameter { name, .. }) => name,
        other => panic!("{other:?}"),
    };
    for bad in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(blamed(papers::relm(bad)), "gamma");
        assert_eq!(blamed(papers::celm(None, bad)), "sigma");
        assert_eq!(blamed(papers::l1_acelm(1.0, 1.0, bad)), "tau");
    }
    assert_eq!(blamed(PaperElm { tau: vec![0.5, 1.0], ..papers::l1_acelm(None, None, None) }), "tau");
    assert_eq!(blamed(PaperElm { nodes: 0, ..papers::elm() }), "the number of nodes");
}
