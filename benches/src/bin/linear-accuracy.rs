//! The default linear fit beside the MM-estimate on ten noise laws, and beside Huber's fit on real data.

#![expect(clippy::print_stdout, reason = "this is a command")]

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;
use datasets::{Corruption, Dataset, Loader, catalogue};
use faer::Mat;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::{Distribution, Exp1, StandardNormal, StudentT};
use regressors::{Data, Folding, Linear, LinearModel, Metric, Predictor, Regressor, losses};

/// Measures the accuracy of the default linear fit, and the coverage of its confidence intervals.
#[derive(Parser)]
struct Arguments {
    /// Simulated tables for each law and size.
    #[arg(long, default_value_t = 400)]
    draws: u64,
    /// The first table's seed.
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// A folder of benchmark files. Without it, real data is skipped.
    #[arg(long)]
    data: Option<PathBuf>,
}

#[derive(Clone, Copy)]
enum Law {
    Normal,
    Laplace,
    Student(f64),
    /// A share of the targets is raised by an amount from the given range.
    Raised(f64, f64, f64),
    /// A tenth of the rows have their first input moved by 10.
    BadLeverage,
}

const LAWS: [(&str, Law); 10] = [
    ("normal", Law::Normal),
    ("Laplace", Law::Laplace),
    ("t₂", Law::Student(2.0)),
    ("Cauchy", Law::Student(1.0)),
    ("10% at +5σ", Law::Raised(0.1, 5.0, 5.0)),
    ("20% at +5σ", Law::Raised(0.2, 5.0, 5.0)),
    ("30% at +6σ", Law::Raised(0.3, 6.0, 6.0)),
    ("30% at +20σ", Law::Raised(0.3, 20.0, 20.0)),
    ("20% + U(0, 20)", Law::Raised(0.2, 0.0, 20.0)),
    ("10% bad leverage", Law::BadLeverage),
];
/// Rows and columns.
const SHAPES: [(usize, usize); 4] = [(20, 2), (100, 3), (200, 3), (1000, 5)];
/// The shape at which coverage is counted.
const COVERED: (usize, usize) = (200, 3);

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let mm = Linear::with_loss(losses::parse("bisquare", 0.5)?);
    println!(
        "Squared coefficient error of the default over the MM-estimate's, and coverage of 95% intervals\n"
    );
    println!(
        "| Noise | n = 20 | n = 100 | n = 200 | n = 1000 | Slopes covered, n = 200 |\n|---|---|---|---|---|---|"
    );
    let mut logs = [0.0; SHAPES.len()];
    for (name, law) in LAWS {
        let (mut line, mut coverage) = (format!("| {name} |"), 0.0);
        for (log, shape) in logs.iter_mut().zip(SHAPES) {
            let seeds = arguments.seed..arguments.seed + arguments.draws;
            let trials = vecmath::tasks::map(seeds, usize::MAX, |seed| trial(law, shape, seed, &mm));
            let trials: Vec<[f64; 3]> = trials.into_iter().collect::<Result<_>>()?;
            let [ours, theirs, covered] = [0, 1, 2].map(|k| trials.iter().map(|trial| trial[k]).sum::<f64>());
            *log += (ours / theirs).ln() / LAWS.len() as f64;
            line += &format!(" {:.2} |", ours / theirs);
            if shape == COVERED {
                coverage = covered / trials.len() as f64;
            }
        }
        println!("{line} {:.1}% |", 100.0 * coverage);
    }
    println!("| Geometric mean | {} | |", logs.map(|log| format!("{:.2}", log.exp())).join(" | "));
    arguments.data.map_or(Ok(()), |folder| real_data(&Loader::new().folder(folder)))
}

/// The squared errors of the default and of `mm`, and the share of true slopes within the default's intervals.
fn trial(law: Law, (rows, columns): (usize, usize), seed: u64, mm: &Linear) -> Result<[f64; 3]> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut x = Mat::from_fn(rows, columns, |_, _| rng.sample::<f64, _>(StandardNormal));
    let mut y: Vec<f64> = x.row_iter().map(|row| 1.0 + row.sum()).collect();
    for (row, y) in y.iter_mut().enumerate() {
        let is_among = |share: f64| (row as f64) < share * rows as f64;
        *y += match law {
            Law::Laplace => rng.sample::<f64, _>(Exp1) - rng.sample::<f64, _>(Exp1),
            Law::Student(freedom) => StudentT::new(freedom).ok().context("no such law")?.sample(&mut rng),
            _ => rng.sample(StandardNormal),
        };
        match law {
            Law::Raised(share, low, high) if is_among(share) => *y += rng.random_range(low..=high),
            Law::BadLeverage if is_among(0.1) => x[(row, 0)] += 10.0,
            _ => {}
        }
    }
    let data = Data::new(x.as_ref(), &y)?;
    let fit = Linear::default().fit(&data)?;
    let error = |model: &LinearModel| {
        model.coefficients.iter().chain([&model.intercept]).map(|value| (value - 1.0).powi(2)).sum::<f64>()
    };
    let mut covered = 0.0;
    for estimate in fit.inference(&data)?.context("no standard errors")?.coefficients {
        let (low, high) = estimate.interval(0.95)?;
        covered += f64::from((low..=high).contains(&1.0)) / columns as f64;
    }
    Ok([error(&fit.model), error(&mm.fit(&data)?.model), covered])
}

fn real_data(loader: &Loader) -> Result<()> {
    println!(
        "\nFive-fold test MAE: default, Huber. Corrupted: a fifth of the training targets raised by 2 to 8 sd\n"
    );
    println!("| Set | Clean | Corrupted | Clean rows flagged |\n|---|---|---|---|");
    let estimators = [Linear::default(), Linear::with_loss(losses::parse("huber", 0.5)?)];
    for benchmark in catalogue::ACCURACY {
        let set = loader.load(&benchmark)?;
        let mut line = format!("| {} |", set.name);
        for share in [0.0, 0.2] {
            let [ours, huber] = estimators.each_ref().map(|estimator| test_error(estimator, &set, share));
            line += &format!(" {:.4}, {:.4} |", ours?, huber?);
        }
        let data = Data::from_rows(&set.features, &set.targets)?;
        let flagged = estimators[0].fit(&data)?.diagnose(&data)?.outliers.len();
        println!("{line} {:.1}% |", 100.0 * flagged as f64 / set.rows() as f64);
    }
    Ok(())
}

fn test_error(estimator: &Linear, set: &Dataset, corrupted: f64) -> Result<f64> {
    let mut sum = 0.0;
    for split in (Folding::Shuffled { seed: 0 }).folds(set.rows(), 5)?.iter() {
        let (mut train, test) = (set.subset(&split.train), set.subset(&split.test));
        Corruption::AddUniformDeviations(2.0, 8.0).apply(&mut train.targets, corrupted, 0)?;
        let model = estimator.fit(&Data::from_rows(&train.features, &train.targets)?)?.model;
        let predictions = model.predict(Data::from_rows(&test.features, &test.targets)?.x())?;
        sum += Metric::Mae.cost(&test.targets, &predictions, None)?;
    }
    Ok(sum / 5.0)
}
