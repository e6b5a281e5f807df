//! The default ELM beside four of scikit-learn's regressors on ten public sets, with clean and corrupted labels.

#![expect(clippy::print_stdout, reason = "this is a command")]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use datasets::{Benchmark, Corruption, Dataset, Loader, catalogue};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use regressors::{Data, Elm, Folding, Intervals, Linear, Metric, Predictor, Regressor, Split};

const PEERS: [&str; 4] = ["boosting", "forest", "SVR", "Huber"];
/// The papers' other sets, on which none of the method's constants was chosen.
const OTHERS: [Benchmark; 9] = [
    catalogue::AIR_QUALITY,
    catalogue::TRIAZINES_ACTIVITY,
    catalogue::BODYFAT_WITHOUT_DENSITY,
    catalogue::PYRIM_ACTIVITY,
    catalogue::SERVO,
    catalogue::BIKE_SHARING,
    catalogue::BALLOON,
    catalogue::WHITE_WINE,
    catalogue::BUILDING,
];
/// Sets with fewer rows than this average three splits.
const SMALL: usize = 800;
/// The share of the training labels that is corrupted, in each condition.
const SHARES: [f64; 2] = [0.0, 0.2];

/// Measures the default ELM's test error as a ratio to that of the best of four scikit-learn regressors.
#[derive(Parser)]
struct Arguments {
    /// The folder of benchmark files. Without it, they must be in the user's cache.
    #[arg(long)]
    data: Option<PathBuf>,
    /// A Python with scikit-learn.
    #[arg(long, default_value = "python3")]
    python: PathBuf,
    /// One run for each. A seed draws the rows, the splits, the corruption and the layers.
    #[arg(long, value_delimiter = ',', default_value = "0")]
    seeds: Vec<u64>,
    /// Use nine other sets in place of the ten.
    #[arg(long)]
    others: bool,
    /// Draw at most this many rows of each set.
    #[arg(long, default_value_t = 5000)]
    rows: usize,
    /// Keep the splits and the peers' predictions in this folder, and use those that are already there.
    #[arg(long)]
    keep: Option<PathBuf>,
}

/// One split of one set, with its training labels perhaps corrupted.
struct Trial {
    train: Dataset,
    test: Dataset,
    seed: u64,
    file: PathBuf,
}

/// Test MAE of the ELM and of each peer, and the share of test rows inside the ELM's 90% intervals.
#[derive(Clone, Copy, Default)]
struct Outcome {
    elm: f64,
    peers: [f64; 4],
    covered: f64,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let loader = arguments.data.iter().fold(Loader::new().user_cache(), Loader::folder);
    let scratch = tempfile::tempdir()?;
    let folder = arguments.keep.as_deref().unwrap_or(scratch.path());
    fs::create_dir_all(folder)?;
    let sets: &[Benchmark] = if arguments.others { &OTHERS } else { &catalogue::ACCURACY };
    let sets: Vec<Dataset> = sets.iter().map(|set| loader.load(set)).collect::<Result<_, _>>()?;
    let runs = arguments.seeds.len() as f64;
    for share in SHARES {
        let of_run = |set: &Dataset, seed: u64| trials(set, arguments.rows, share, seed, folder);
        let of_set = |set: &Dataset| arguments.seeds.iter().map(|&seed| of_run(set, seed)).collect();
        let all: Vec<Vec<Vec<Trial>>> = sets.iter().map(of_set).collect::<Result<_>>()?;
        run_peers(&arguments.python, all.iter().flatten().flatten())?;

        println!("\nTest MAE with {:.0}% of the training labels corrupted\n", 100.0 * share);
        println!("| Set | ELM | {} | ELM / best | Inside 90% intervals |", PEERS.join(" | "));
        println!("{}|", "|---".repeat(8));
        let mut logs = vec![0.0; arguments.seeds.len()];
        for (set, of_set) in sets.iter().zip(&all) {
            let outcomes: Vec<Outcome> = of_set.iter().map(|trials| run(trials)).collect::<Result<_>>()?;
            let own: Vec<f64> = outcomes.iter().map(|outcome| outcome.ratio().ln()).collect();
            vecmath::axpy(&mut logs, 1.0 / sets.len() as f64, &own);
            let Outcome { elm, peers, covered } = Outcome::mean(&outcomes);
            let digits = (3.0 - elm.log10().floor()).max(0.0) as usize;
            let peers = peers.map(|error| format!("{error:.digits$}")).join(" | ");
            let (name, ratio) = (&set.name, (vecmath::sum(&own) / runs).exp());
            println!("| {name} | {elm:.digits$} | {peers} | {ratio:.3} | {:.1}% |", 100.0 * covered);
        }
        let by_seed: Vec<String> = logs.iter().map(|log| format!("{:.3}", log.exp())).collect();
        let mean = (vecmath::sum(&logs) / runs).exp();
        println!("\nGeometric mean of the ratios: {mean:.3} (by seed: {})", by_seed.join(", "));
    }
    Ok(())
}

fn trials(set: &Dataset, most_rows: usize, share: f64, seed: u64, folder: &Path) -> Result<Vec<Trial>> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let set =
        set.subset(&rand::seq::index::sample(&mut rng, set.rows(), set.rows().min(most_rows)).into_vec());
    let trial = |repeat: u64| {
        let seed = seed.wrapping_mul(3).wrapping_add(repeat);
        let split = Split::shuffled(set.rows(), 0.2, seed)?;
        let (mut train, test) = (set.subset(&split.train), set.subset(&split.test));
        Corruption::AddUniformDeviations(2.0, 8.0).apply(&mut train.targets, share, seed)?;
        let file = folder.join(format!("{}-{}.json", train.digest(), test.digest()));
        Ok(Trial { train, test, seed, file })
    };
    (0..if set.rows() < SMALL { 3 } else { 1 }).map(trial).collect()
}

fn run_peers<'a>(python: &Path, trials: impl Iterator<Item = &'a Trial>) -> Result<()> {
    let mut files = Vec::new();
    for Trial { train, test, file, .. } in trials.filter(|trial| !trial.file.with_extension("peers").exists())
    {
        let split =
            serde_json::json!({"train_x": train.features, "train_y": train.targets, "test_x": test.features});
        fs::write(file, split.to_string())?;
        files.push(file);
    }
    if !files.is_empty() {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/peers/elm_accuracy.py");
        let status = Command::new(python).arg(script).args(files).status();
        let status = status.with_context(|| format!("cannot start {}", python.display()))?;
        ensure!(status.success(), "the peers failed; give --python a Python that has scikit-learn");
    }
    Ok(())
}

fn run(trials: &[Trial]) -> Result<Outcome> {
    let one = |Trial { train, test, seed, file }: &Trial| {
        let data = Data::from_rows(&train.features, &train.targets)?;
        let elm = Elm { readout: Linear { seed: *seed, ..Linear::default() }, ..Elm::default() };
        let fit = elm.fit(&data)?;
        let predictions = fit.model.predict(Data::from_rows(&test.features, &test.targets)?.x())?;
        let error = |predictions: &[f64]| Metric::Mae.cost(&test.targets, predictions, None);
        let of_peers: [Vec<f64>; 4] = serde_json::from_slice(&fs::read(file.with_extension("peers"))?)?;
        let [a, b, c, d] = of_peers.map(|predictions| error(&predictions));
        let intervals = Intervals::new(&elm, &data, &fit.training, Folding::Shuffled { seed: *seed })?;
        let (lower, upper) = intervals.bounds(0.0, 0.9)?;
        let inside =
            test.targets.iter().zip(&predictions).filter(|&(y, own)| (lower..=upper).contains(&(y - own)));
        let covered = inside.count() as f64 / test.rows() as f64;
        Ok(Outcome { elm: error(&predictions)?, peers: [a?, b?, c?, d?], covered })
    };
    Ok(Outcome::mean(&trials.iter().map(one).collect::<Result<Vec<Outcome>>>()?))
}

impl Outcome {
    fn mean(all: &[Self]) -> Self {
        let mean = |value: &dyn Fn(&Self) -> f64| all.iter().map(value).sum::<f64>() / all.len() as f64;
        let peers = std::array::from_fn(|peer| mean(&|outcome| outcome.peers[peer]));
        Self { elm: mean(&|outcome| outcome.elm), peers, covered: mean(&|outcome| outcome.covered) }
    }

    fn ratio(&self) -> f64 {
        self.elm / self.peers.into_iter().fold(f64::INFINITY, f64::min)
    }
}
