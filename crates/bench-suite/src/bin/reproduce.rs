//! The command behind `cargo xtask reproduce`.

#![expect(clippy::print_stdout, clippy::print_stderr, reason = "this is a command")]

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use bench_suite::{Context, Effort, experiments, reproduce};
use clap::Parser;
use clap::builder::PossibleValuesParser;
use datasets::{DownloadSettings, Loader};

/// Runs the experiments of L1-ACELM and RELF, and writes one page that sets them beside the papers.
#[derive(Parser)]
#[command(bin_name = "cargo xtask reproduce")]
struct Arguments {
    /// Write every table from smaller runs
    #[arg(long, conflicts_with = "exhaustive")]
    quick: bool,
    /// Lift the caps on the slow comparison methods
    #[arg(long)]
    exhaustive: bool,
    /// Run only these experiments or papers
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = names())]
    only: Vec<String>,
    /// Seed every random choice
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// A folder of benchmark files, to use before the cache and the network
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Download nothing
    #[arg(long)]
    offline: bool,
    /// Where to write the report
    #[arg(long, value_name = "DIR", default_value = "target/reproduce")]
    out: PathBuf,
}

fn paper(experiment: &'static str) -> &'static str {
    experiment.split_once('-').map_or(experiment, |(paper, _)| paper)
}

fn names() -> PossibleValuesParser {
    let mut names: Vec<&str> =
        experiments().iter().flat_map(|experiment| [paper(experiment.name), experiment.name]).collect();
    names.sort_unstable();
    names.dedup();
    names.into()
}

fn main() -> Result<()> {
    let Arguments { quick, exhaustive, only, seed, data, offline, out } = Arguments::parse();
    let mut loader = Loader::new().user_cache();
    if let Some(folder) = data {
        ensure!(folder.is_dir(), "--data: {} is not a folder", folder.display());
        loader = loader.folder(folder);
    }
    if !offline {
        loader = loader.download(DownloadSettings::default());
    }
    let effort = match (quick, exhaustive) {
        (true, _) => Effort::Quick,
        (_, true) => Effort::Exhaustive,
        _ => Effort::Full,
    };
    let start = Instant::now();
    let context = Context::new(seed, effort, loader)
        .observed_by(move |line| eprintln!("{:>4} s  {line}", start.elapsed().as_secs()));

    let mut chosen = experiments();
    let named = |name: &str| only.iter().any(|wanted| wanted == name);
    chosen.retain(|experiment| only.is_empty() || named(experiment.name) || named(paper(experiment.name)));
    let outcome = reproduce(&chosen, &context, &out)?;
    for reason in &outcome.skipped {
        eprintln!("Skipped: {reason}");
    }
    if !outcome.skipped.is_empty() {
        eprintln!("Name the data folder with --data.");
    }
    println!("{}\nThe report is {}", outcome.summary(), outcome.index.display());
    Ok(())
}
