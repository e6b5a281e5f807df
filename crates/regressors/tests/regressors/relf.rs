//! RELF against its Algorithm 1, written out here with nothing of the library's.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use regressors::losses::{Ensemble, relf as members};
use regressors::papers::{Relf, relf};
use regressors::{Data, Fit, LinearModel, Regressor, Step, Stopping};

const INPUTS: usize = 3;
/// The constants s, a, k, c and b of Welsch, L1-L2, Huber, Fair and log-cosh.
const CONSTANTS: [f64; 5] = [1.44, 0.1, 0.125, 0.55, 1.2];

/// Each loss's δ(t), and the φ(t) − φ(0) whose slope is t·δ(t).
fn deltas_and_costs([s, a, k, c, b]: [f64; 5], t: f64) -> [(f64, f64); 5] {
    let (size, bell) = (t.abs(), (-t * t / (s * s)).exp());
    [
        (bell, s * s / 2.0 * (1.0 - bell)),
        (1.0 / (a + t * t).sqrt(), (a + t * t).sqrt() - a.sqrt()),
        ((k / size).min(1.0), if size <= k { t * t / 2.0 } else { k * size - k * k / 2.0 }),
        (1.0 / (c * (c + size)), size / c - (size / c).ln_1p()),
        (b * (b * t).tanh() / t, (b * t).cosh().ln()),
    ]
}

fn five_losses() -> Option<Ensemble> {
    let losses = [members::welsch, members::l1_l2, members::huber, members::fair, members::log_cosh];
    Ensemble::from_members(
        losses.iter().zip(CONSTANTS).map(|(loss, constant)| loss(constant).unwrap()).collect(),
    )
}

/// 80 rows of a noisy plane, every eighth of them far above it.
fn sample() -> (Vec<f64>, Vec<f64>) {
    let mut generator = ChaCha8Rng::seed_from_u64(0);
    let x: Vec<f64> = (0..80 * INPUTS).map(|_| generator.random_range(-1.0..1.0)).collect();
    let target = |(row, x): (usize, &[f64])| {
        let error = generator.random_range(-1.0..1.0) + if row % 8 == 0 { 25.0 } else { 0.0 };
        0.5 + 3.0 * x[0] - 2.0 * x[1] + error
    };
    let y = x.chunks(INPUTS).enumerate().map(target).collect();
    (x, y)
}

fn fit(relf: &Relf, x: &[f64], y: &[f64]) -> Fit<LinearModel> {
    relf.fit(&Data::from_rows(x, y).unwrap()).unwrap()
}

/// The slopes, then the intercept.
fn parameters(model: &LinearModel) -> Vec<f64> {
    [model.coefficients.as_slice(), &[model.intercept]].concat()
}

fn lambdas(fit: &Fit<LinearModel>) -> Vec<f64> {
    fit.training.loss_weights.iter().map(|(_, lambda)| *lambda).collect()
}

#[track_caller]
fn assert_near(ours: &[f64], expected: &[f64], tolerance: f64) {
    let near = ours.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance * b.abs().max(1.0));
    assert!(near && ours.len() == expected.len(), "{ours:?} against {expected:?}");
}

/// Eq. 17 with α = 10⁻⁸, by Gauss-Jordan elimination.
fn weighted_least_squares(rows: &[Vec<f64>], y: &[f64], weights: &[f64]) -> Vec<f64> {
    let size = rows[0].len();
    let entry = |j: usize, k: usize| {
        let terms = rows.iter().zip(y).zip(weights).map(|((x, y), p)| p * x[j] * x.get(k).unwrap_or(y));
        terms.sum::<f64>() + if j == k { 1e-8 } else { 0.0 }
    };
    let mut system: Vec<Vec<f64>> = (0..size).map(|j| (0..=size).map(|k| entry(j, k)).collect()).collect();
    for pivot in 0..size {
        let unit: Vec<f64> = system[pivot].iter().map(|value| value / system[pivot][pivot]).collect();
        for equation in &mut system {
            let factor = equation[pivot];
            equation.iter_mut().zip(&unit).for_each(|(value, unit)| *value -= factor * unit);
        }
        system[pivot] = unit;
    }
    system.iter().map(|equation| equation[size]).collect()
}

/// What Algorithm 1 returns, and its mean cost at the start and after each iteration.
struct Plain {
    parameters: Vec<f64>,
    lambdas: Vec<f64>,
    trace: Vec<f64>,
}

fn algorithm_1(losses: usize, constants: [f64; 5], intercept: bool, iterations: usize) -> Plain {
    let (x, y) = sample();
    let rows: Vec<Vec<f64>> = x.chunks(INPUTS).map(|x| [x, &[f64::from(intercept)]].concat()).collect();
    let mut weights = vec![1.0; y.len()];
    let mut plain = Plain { parameters: Vec::new(), lambdas: Vec::new(), trace: Vec::new() };
    for _ in 0..=iterations {
        plain.parameters = weighted_least_squares(&rows, &y, &weights);
        let fitted = |x: &[f64]| x.iter().zip(&plain.parameters).map(|(x, w)| x * w).sum::<f64>();
        let p: Vec<_> = rows
            .iter()
            .zip(&y)
            .map(|(x, y)| deltas_and_costs(constants, y - fitted(x))[..losses].to_vec())
            .collect();
        weights = p.iter().map(|row| row.iter().map(|(delta, _)| delta).sum()).collect();
        let total: f64 = weights.iter().sum();
        plain.lambdas = (0..losses).map(|k| p.iter().map(|row| row[k].0).sum::<f64>() / total).collect();
        plain.trace.push(p.iter().flatten().map(|(_, cost)| cost).sum::<f64>() / y.len() as f64);
    }
    plain
}

#[test]
fn as_printed_it_takes_the_steps_of_algorithm_1() {
    let (x, y) = sample();
    for (loss, count, constants) in [(None, 3, [1.0; 5]), (five_losses(), 5, CONSTANTS)] {
        for (intercept, iterations) in [(true, 1), (true, 2), (true, 30), (false, 3), (false, 30)] {
            let stopping = Stopping::steps(iterations);
            let ours = fit(&Relf { loss: loss.clone(), intercept, stopping, ..relf().as_printed() }, &x, &y);
            let plain = algorithm_1(count, constants, intercept, iterations);
            assert_near(&parameters(&ours.model), &plain.parameters, 1e-7);
            assert_near(&lambdas(&ours), &plain.lambdas, 1e-7);
            assert_near(&ours.training.trace, &plain.trace, 1e-7);
        }
    }
}

#[test]
fn the_cost_never_rises_over_the_papers_thirty_iterations() {
    let (x, y) = sample();
    let trace = fit(&relf().as_printed(), &x, &y).training.trace;
    assert_eq!(trace.len(), 31);
    assert!(
        trace[30] < 0.9 * trace[0] && trace.is_sorted_by(|before, after| *after <= before * (1.0 + 1e-12))
    );
}

#[test]
fn every_kind_of_step_ends_at_the_algorithms_fixed_point() {
    let ((x, y), plain) = (sample(), algorithm_1(3, [1.0; 5], true, 200));
    for step in [Step::Multiplicative, Step::Additive, Step::Accelerated] {
        let ours = fit(&Relf { step, stopping: Stopping::tolerance(1e-8), ..relf().as_printed() }, &x, &y);
        assert_near(&parameters(&ours.model), &plain.parameters, 1e-6);
        assert_near(&lambdas(&ours), &plain.lambdas, 1e-6);
    }
}

#[test]
fn by_default_it_resists_outliers_in_any_unit() {
    let (x, y) = sample();
    let base = fit(&relf(), &x, &y);
    assert_near(&parameters(&base.model), &[3.0, -2.0, 0.0, 0.5], 0.25);
    for unit in [1e-6, 1e6] {
        let scaled = fit(&relf(), &x, &Vec::from_iter(y.iter().map(|y| y * unit)));
        let restored = Vec::from_iter(parameters(&scaled.model).iter().map(|value| value / unit));
        assert_near(&restored, &parameters(&base.model), 1e-5);
        assert_near(&lambdas(&scaled), &lambdas(&base), 1e-5);
    }
}

#[test]
fn a_rows_weight_counts_in_lambda_as_its_copies_do() {
    let (x, y) = sample();
    let weights: Vec<f64> = (0..y.len()).map(|row| (row % 3) as f64).collect();
    let copies = || (0..y.len()).flat_map(|row| std::iter::repeat_n(row, row % 3));
    let copied_x: Vec<f64> = copies().flat_map(|row| &x[row * INPUTS..][..INPUTS]).copied().collect();
    let copied = fit(&relf().as_printed(), &copied_x, &Vec::from_iter(copies().map(|row| y[row])));
    let data = Data::from_rows(&x, &y).unwrap().with_weights(&weights).unwrap();
    let weighted = relf().as_printed().fit(&data).unwrap();
    assert_near(&parameters(&weighted.model), &parameters(&copied.model), 1e-7);
    assert_near(&lambdas(&weighted), &lambdas(&copied), 1e-7);
}

#[test]
fn an_impossible_alpha_is_refused_by_name() {
    let (x, y) = sample();
    for alpha in [-1.0, f64::NAN, f64::INFINITY] {
        let error = Relf { alpha, ..relf() }.fit(&Data::from_rows(&x, &y).unwrap()).unwrap_err();
        assert!(error.to_string().contains("alpha"), "{error}");
    }
}
