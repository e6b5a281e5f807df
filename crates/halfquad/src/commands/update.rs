//! `halfquad update`, and the pass over a file that it shares with `fit --online`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::Args;
use table_model::Learner;
use tabular::{Options, Table};

use crate::flags::ReadingFlags;
use crate::input::{self, Batches};
use crate::output::{Destination, Guard, Progress, Results};
use crate::summary::{Seconds, Summary};

const EXAMPLES: &str = "\
Examples:
  halfquad update model.json february.csv
  halfquad update model.json march.csv.gz -o newer.json";

const HOLDS_ROWS: &str =
    "The model file holds a sample of the rows, which `update` needs. --finish saves one without them.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Update {
    /// A file saved by `fit --online -o`
    model: PathBuf,
    /// The new rows, or - for standard input
    data: PathBuf,
    /// Save the continued model here [default: replace MODEL]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Save it without the training rows that further updates would need
    #[arg(long, requires = "output")]
    finish: bool,
    /// Print one JSON object instead of the summary
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: ReadingFlags,
}

impl Update {
    pub(crate) fn run(&self) -> Result<()> {
        let mut guard = Guard::new([&self.data]);
        guard.claim_json(self.json)?;
        let destination = guard.claim("-o", self.output.as_ref().unwrap_or(&self.model))?;
        let model = input::model(&self.model, &Progress::new())?;
        let mut learner = Learner::resume(model).with_context(|| input::name(&self.model))?;
        let (options, earlier_rows) =
            (learner.schema().reading_options(self.reading.options()), learner.rows());
        let begin = |first: Table| Ok(learner.update(first).map(|()| learner)?);
        learn(&self.data, &options, earlier_rows, begin, Some(&destination), self.finish, self.json)
    }
}

/// Gives the file's first batch to `begin`, and the others to the learner that it returns.
pub(super) fn learn(
    data: &Path,
    options: &Options,
    earlier_rows: u64,
    begin: impl FnOnce(Table) -> Result<Learner>,
    model_file: Option<&Destination>,
    finish: bool,
    as_json: bool,
) -> Result<()> {
    let (progress, started, mut learning) = (Progress::new(), Instant::now(), Duration::ZERO);
    let pass = || {
        let mut batches = Batches::open(data, options, &progress)?;
        let first = batches.next().context("there is no table")??;
        let mut learner = timed(&mut learning, || begin(first))?;
        for table in batches {
            let table = table?;
            timed(&mut learning, || learner.update(table))?;
        }
        progress.stage("Finishing");
        anyhow::Ok((timed(&mut learning, || learner.model())?, learner))
    };
    let ((model, snapshot), learner) = pass().with_context(|| input::name(data))?;
    let seconds = Seconds::new(started.elapsed().saturating_sub(learning), learning, Duration::ZERO);

    let mut results = Results::default();
    let mut summary = Summary::of_stream(&learner, &snapshot, earlier_rows, seconds);
    match model_file {
        Some(file) if finish => results.add(file, [model.finished().to_json()?]),
        Some(file) => {
            results.add(file, [model.to_json()?]);
            summary.notes.push(HOLDS_ROWS.to_owned());
        }
        None => {}
    }
    drop(progress);
    results.deliver(&summary, as_json)
}

fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let result = work();
    *total += started.elapsed();
    result
}
