use faer::Mat;
use hq_solver::{Penalty, Problem, Scale, Solver};
use serde::Deserialize;

use crate::{Data, all_of, assert_all_close, tight};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../data/reference");

fn table(name: &str) -> Vec<Vec<f64>> {
    csv::Reader::from_path(format!("{FOLDER}/{name}.csv"))
        .unwrap()
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

fn split(rows: &[Vec<f64>], features: usize) -> Data {
    Data {
        x: Mat::from_fn(rows.len(), features, |i, j| rows[i][j]),
        y: rows.iter().map(|row| row[features]).collect(),
    }
}

fn entries<T: for<'de> Deserialize<'de>>(name: &str) -> Vec<T> {
    serde_json::from_str(&std::fs::read_to_string(format!("{FOLDER}/{name}.json")).unwrap()).unwrap()
}

#[derive(Deserialize)]
struct MEstimate {
    data: String,
    tool: String,
    loss: String,
    c: Option<f64>,
    scale_rule: Option<String>,
    weighting: Option<String>,
    coef: Vec<f64>,
    scale: f64,
}

#[test]
fn m_estimates_match_rlm() {
    let mut all: Vec<MEstimate> = entries("m_estimates");
    all.extend(entries("weighted"));
    // rlm's weighted median of case weights is not the median of the repeated rows, which is the one wanted.
    all.retain(|e| {
        e.tool == "MASS::rlm"
            && e.scale_rule.as_deref() == Some("mad")
            && e.weighting.as_deref() != Some("frequency")
    });
    assert_eq!(all.len(), 32);
    for entry in all {
        let rows = table(&entry.data);
        let data = split(&rows, rows[0].len() - 1);
        let cycle: Vec<f64> = (0..rows.len()).map(|i| (i % 3 + 1) as f64).collect();
        let problem = Problem::new(&data.x, &data.y).unwrap();
        let problem = match entry.weighting.as_deref() {
            Some("precision") => problem.precisions(&cycle).unwrap(),
            Some(_) => problem.weights(&cycle).unwrap(),
            None => problem,
        };
        let loss = losses::parse(&format!("{}:{}", entry.loss, entry.c.unwrap()), 0.5).unwrap();
        for (solver, tolerance) in [(tight(&loss, Scale::Mad), 1e-7), (Solver::new(&loss), 5e-5)] {
            let solution = solver.solve(&problem, Penalty::NONE).unwrap();
            assert_all_close(&all_of(&solution.coefficients), &entry.coef, tolerance, 0.0);
            assert_all_close(&[solution.scale], &[entry.scale], tolerance, 0.0);
        }
    }
}

#[derive(Deserialize)]
struct Penalised {
    delta: Option<f64>,
    l1: f64,
    l2: f64,
    weighted: bool,
    intercept: bool,
    rows: usize,
    coef: Vec<f64>,
    objective: f64,
}

#[test]
fn penalised_fits_match_scikit_learn_and_skglm() {
    let (all, rows) = (entries::<Penalised>("penalised"), table("sparse"));
    assert_eq!(all.len(), 15);
    for entry in all {
        let data = split(&rows[..entry.rows], 12);
        let weights: Vec<f64> =
            rows[..entry.rows].iter().map(|row| if entry.weighted { row[13] } else { 1.0 }).collect();
        let problem =
            Problem::new(&data.x, &data.y).unwrap().intercept(entry.intercept).weights(&weights).unwrap();
        let loss =
            losses::parse(&entry.delta.map_or("squared".into(), |delta| format!("huber:{delta}")), 0.5)
                .unwrap();
        let scale = Scale::Fixed(1.0);
        for (solver, tolerance) in
            [(tight(&loss, scale), 1e-7), (Solver { scale, ..Solver::new(&loss) }, 5e-5)]
        {
            let solution = solver.solve(&problem, Penalty { l1: entry.l1, l2: entry.l2 }).unwrap();
            // With no least size, the zeros must be exact.
            assert_all_close(&all_of(&solution.coefficients), &entry.coef, tolerance, 0.0);
            assert_all_close(&[solution.objective], &[entry.objective], 1e-10, 0.0);
        }
    }
}

#[test]
fn a_lasso_worked_by_hand() {
    let x = Mat::from_fn(4, 1, |i, _| if i < 2 { -1.0 } else { 1.0 });
    let problem = Problem::new(&x, &[97.0, 99.0, 101.0, 103.0]).unwrap();
    let solver = Solver::new(&losses::Squared);
    assert_all_close(
        &all_of(&solver.solve(&problem, Penalty::l1(0.5)).unwrap().coefficients),
        &[100.0, 1.5],
        1e-11,
        0.0,
    );
    assert_all_close(&[solver.l1_max(&problem).unwrap()], &[2.0], 1e-11, 0.0);
}
