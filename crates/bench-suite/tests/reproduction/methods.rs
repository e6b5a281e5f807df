//! RELF's comparison methods against scikit-learn (see `data/scikit_learn.py`), and on functions that they can learn.

use std::path::Path;

use bench_suite::methods::{
    Forest, Lars, Lasso, LocalEnsemble, LocallyWeighted, Method, MethodError, Network, Predictions, Svr,
    SvrSetting, Task, Tunable, Validation,
};
use faer::Mat;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::Deserialize;
use stats::Metric;

#[derive(Deserialize)]
struct Stored {
    answers: Vec<Answer>,
}

#[derive(Deserialize)]
struct Answer {
    table: String,
    method: String,
    setting: Vec<f64>,
    predictions: Vec<f64>,
    sd: Option<Vec<f64>>,
}

impl Answer {
    fn all_of(method: &str) -> Vec<Self> {
        let Stored { mut answers } = serde_json::from_str(include_str!("../data/scikit_learn.json")).unwrap();
        answers.retain(|answer| answer.method == method);
        assert!(!answers.is_empty());
        answers
    }

    /// The task that the script set, and its queries' targets.
    fn task(&self) -> (Task, Vec<f64>) {
        let file =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../data/reference/{}.csv", self.table));
        let rows: Vec<Vec<f64>> =
            csv::Reader::from_path(file).unwrap().deserialize().map(Result::unwrap).collect();
        let inputs = if self.table == "sparse" { 12 } else { 3 };
        let scaled = |row: usize, j: usize| {
            let extreme = |pick: fn(f64, f64) -> f64| rows.iter().map(|row| row[j]).reduce(pick).unwrap();
            2.0 * (rows[row][j] - extreme(f64::min)) / (extreme(f64::max) - extreme(f64::min)) - 1.0
        };
        let (asked, trained): (Vec<usize>, Vec<usize>) = (0..rows.len()).partition(|row| row % 4 == 0);
        let x = |chosen: &[usize]| Mat::from_fn(chosen.len(), inputs, |i, j| scaled(chosen[i], j));
        let y = |chosen: &[usize]| chosen.iter().map(|&row| rows[row][inputs]).collect();
        let queries = x(&asked) + Mat::full(asked.len(), inputs, 1e-4);
        (Task { x: x(&trained), y: y(&trained), queries, seed: 0 }, y(&asked))
    }

    fn assert_near(&self, predictions: &[f64], tolerance: impl Fn(usize) -> f64) {
        assert_eq!(predictions.len(), self.predictions.len());
        for (query, (ours, theirs)) in predictions.iter().zip(&self.predictions).enumerate() {
            let case = (&self.table, &self.setting, query);
            assert!((ours - theirs).abs() <= tolerance(query), "{case:?}: {ours} against {theirs}");
        }
    }
}

/// Checks each stored setting alone, and as one of the batch that tuning would fit.
/// The tolerance is in standard deviations of the target.
fn agrees<M: Method>(method: M, name: &str, setting: impl Fn(&[f64]) -> M::Setting, tolerance: f64) {
    for answers in Answer::all_of(name).chunk_by(|a, b| a.table == b.table) {
        let task = answers[0].task().0;
        let mean = vecmath::sum(&task.y) / task.y.len() as f64;
        let tolerance = tolerance * rmse(&task.y, &vec![mean; task.y.len()]);
        let settings: Vec<_> = answers.iter().map(|answer| setting(&answer.setting)).collect();
        for ((answer, &setting), batched) in
            answers.iter().zip(&settings).zip(method.predict_each(&task, &settings))
        {
            answer.assert_near(&method.predict(&task, setting).unwrap(), |_| tolerance);
            answer.assert_near(&batched.unwrap(), |_| tolerance);
        }
    }
}

/// 400 random rows and 100 queries of a function of two inputs without noise, and the queries' targets.
fn sampled(function: impl Fn(f64, f64) -> f64) -> (Task, Vec<f64>) {
    let mut generator = ChaCha8Rng::seed_from_u64(0);
    let [x, queries] = [400, 100].map(|rows| Mat::from_fn(rows, 2, |_, _| generator.random_range(-1.0..1.0)));
    let [y, truth] = [&x, &queries].map(|x| x.row_iter().map(|row| function(row[0], row[1])).collect());
    (Task { x, y, queries, seed: 0 }, truth)
}

fn rmse(truth: &[f64], predictions: &[f64]) -> f64 {
    Metric::Rmse.score(truth, predictions).unwrap()
}

#[test]
fn the_lasso_agrees() {
    agrees(Lasso, "lasso", |setting| setting[0], 1e-6);
}

#[test]
fn lars_agrees_after_every_step() {
    agrees(Lars, "lars", |setting| setting[0] as usize, 1e-7);
}

#[test]
fn svr_agrees_to_its_stopping_tolerance() {
    agrees(Svr, "svr", |setting| SvrSetting { gamma: setting[0], cost: setting[1] }, 5e-3);
}

#[test]
fn locally_weighted_regression_agrees_with_a_weighted_ridge() {
    agrees(LocallyWeighted, "lwlr", |setting| setting[0], 1e-5);
}

#[test]
fn an_ensemble_of_one_region_agrees_with_least_squares() {
    agrees(LocalEnsemble, "ller", |setting| setting[0] as usize, 1e-3);
}

#[test]
fn the_forest_agrees_within_the_sampling_error_of_its_trees() {
    const FORESTS: u64 = 10;
    for answer in Answer::all_of("forest") {
        let (task, mut mean) = (answer.task().0, vec![0.0; answer.predictions.len()]);
        for seed in 0..FORESTS {
            let predictions = Forest.predict(&Task { seed, ..task.clone() }, answer.setting[0]).unwrap();
            vecmath::axpy(&mut mean, 1.0 / FORESTS as f64, &predictions);
        }
        // 1000 trees against 2000, to four standard errors.
        let sd = answer.sd.as_ref().unwrap();
        answer.assert_near(&mean, |query| 4.0 * sd[query] * (1.0_f64 / 1000.0 + 1.0 / 2000.0).sqrt());
    }
}

#[test]
fn the_network_predicts_about_as_well() {
    for answer in Answer::all_of("network") {
        let (task, truth) = answer.task();
        let runs: Vec<_> =
            (0..21).map(|seed| Network.predict(&Task { seed, ..task.clone() }, 1).unwrap()).collect();
        let median = |query: usize| vecmath::median(&mut Vec::from_iter(runs.iter().map(|run| run[query])));
        let medians: Vec<f64> = (0..truth.len()).filter_map(median).collect();
        let (ours, theirs) = (rmse(&truth, &medians), rmse(&truth, &answer.predictions));
        assert!(ours < 1.25 * theirs, "{}: {ours} against {theirs}", answer.table);
    }
}

#[test]
fn the_network_recovers_a_network() {
    let (task, truth) = sampled(|a, b| 0.7 * (2.0 * a - b).tanh() - 0.4 * (a + 3.0 * b - 0.5).tanh());
    assert!(rmse(&truth, &Network.predict(&task, 5).unwrap()) < 1e-4);
}

#[test]
fn the_ensemble_finds_the_planes_of_a_fold() {
    let (task, truth) = sampled(|a, b| a.abs() + 0.5 * b);
    let error = |regions| rmse(&truth, &LocalEnsemble.predict(&task, regions).unwrap());
    assert!(error(1) > 0.25 && error(5) < 0.03, "{} and {}", error(1), error(5));
}

#[test]
fn lars_ends_at_least_squares_despite_constant_and_dependent_columns() {
    let (task, truth) = sampled(|a, b| 1.0 + 2.0 * a - 3.0 * b);
    let widen = |x: &Mat<f64>| {
        Mat::from_fn(x.nrows(), 4, |i, j| [0.1, x[(i, 0)], x[(i, 0)] + x[(i, 1)], x[(i, 1)]][j])
    };
    let task = Task { x: widen(&task.x), queries: widen(&task.queries), ..task };
    assert!(rmse(&truth, &Lars.predict(&task, 4).unwrap()) < 1e-12);
}

/// Predicts its setting, and fails at 2.
struct Constant;

impl Method for Constant {
    type Setting = f64;

    const NAME: &str = "constant";
    const DESCRIPTION: &str = "";

    fn grid(&self, _: &Task) -> Vec<f64> {
        vec![0.0, 2.0, 3.0, 10.0, 50.0]
    }

    fn predict(&self, task: &Task, value: f64) -> Predictions {
        if value == 2.0 { Err(MethodError::NotConverged(0)) } else { Ok(vec![value; task.queries.nrows()]) }
    }
}

#[test]
fn tuning_follows_its_metric_and_counts_the_failed_fits() {
    // The median is 2, and the mean about 12.
    let task = sampled(|a, _| if a < 0.5 { 2.0 } else { 42.0 }).0;
    for (validation, fits) in [(Validation::Holdout, 1), (Validation::Folds(3), 3)] {
        for (metric, best) in [(Metric::Mae, 3.0), (Metric::Rmse, 10.0)] {
            let tuned = Constant.tuned(&task, validation, metric).unwrap();
            assert_eq!((tuned.predictions, tuned.failures), (vec![best; 100], fits));
        }
    }
}

#[test]
fn every_method_predicts_a_constant_target() {
    let mut task = sampled(|_, _| 0.5).0;
    task.x.truncate(40, 2);
    task.y.truncate(40);
    for method in [&Lasso as &dyn Tunable, &Lars, &Svr, &LocallyWeighted, &LocalEnsemble, &Network, &Forest] {
        let tuned = method.tuned(&task, Validation::Holdout, Metric::Mae).unwrap();
        assert!(rmse(&[0.5; 100], &tuned.predictions) < 1e-3, "{}", method.name());
        assert_eq!(tuned.failures, 0, "{}", method.name());
    }
}
