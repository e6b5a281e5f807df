//! `halfquad fit`.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Args;
use regressors::{Intervals, Regressor};
use table_model::{Design, Learner, Selection, TableModel};
use tabular::{Options, Table};

use super::update;
use crate::analysis::Analysis;
use crate::estimator::Estimator;
use crate::flags::{ColumnFlags, FoldFlags, ModelFlags, Names, ReadingFlags};
use crate::output::{Carried, Destination, Guard, Progress, Results};
use crate::summary::{Seconds, Summary};
use crate::{input, report};

const EXAMPLES: &str = "\
Examples:
  halfquad fit houses.csv
  halfquad fit houses.xlsx --target price --ignore street -o model.json --report fit.html
  halfquad fit sensor.csv --missing -200 --model elm --rows rows.csv --keep date
  halfquad fit genes.parquet --l1 cv --one-se --json
  halfquad fit delays.csv --loss quantile --tau 0.9
  halfquad fit huge.csv.gz --online -o model.json";

#[derive(Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub(crate) struct Fit {
    /// The table, or - for standard input
    data: PathBuf,
    /// Save the model
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Save it without prediction intervals, which cost a few more fits
    #[arg(long, requires = "output", conflicts_with = "online")]
    no_intervals: bool,
    /// Learn in one pass and constant memory; `update` can continue the model
    #[arg(long, conflicts_with_all = ["rows", "report"])]
    online: bool,
    /// Save an online model without the training rows that `update` would need
    #[arg(long, requires_all = ["online", "output"])]
    finish: bool,
    /// Write a CSV with each row's fitted value, residual, weight, outlier flag and leverage
    #[arg(long, value_name = "FILE")]
    rows: Option<PathBuf>,
    /// Columns of DATA to copy to that CSV
    #[arg(long, value_name = "A,B", alias = "carry", requires = "rows")]
    keep: Vec<String>,
    /// Write one HTML page with the summary, charts and the worst rows
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Print one JSON object instead of the summary
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    columns: ColumnFlags,
    #[command(flatten)]
    model: ModelFlags,
    #[command(flatten)]
    folds: FoldFlags,
    #[command(flatten)]
    reading: ReadingFlags,
}

impl Fit {
    pub(crate) fn run(&self) -> Result<()> {
        let estimator = self.model.estimator(self.folds)?;
        let mut guard = Guard::new([&self.data]);
        guard.claim_json(self.json)?;
        let model_file = guard.claim_optional("-o", self.output.as_deref())?;
        let rows_file = guard.claim_optional("--rows", self.rows.as_deref())?;
        let report_file = guard.claim_optional("--report", self.report.as_deref())?;

        if self.online {
            return self.run_online(&estimator, model_file.as_ref());
        }

        let (name, progress, started) = (input::name(&self.data), Progress::new(), Instant::now());
        let (design, carried) = self.read(&estimator, &progress).context(name.clone())?;
        let read = started.elapsed();

        progress.stage("Fitting");
        let explain = |error| anyhow::Error::from(design.explain(error)).context(name.clone());
        let data = design.data().context(name.clone())?;
        let fit = estimator.fit(&data).map_err(explain)?;
        let fitted = started.elapsed();

        progress.stage("Judging the rows");
        let with_leverages = rows_file.is_some() || report_file.is_some();
        let analysis = Analysis::new(&design, data, fit, with_leverages).map_err(explain)?;
        let wants_intervals = model_file.is_some() && !self.no_intervals;
        let intervals = wants_intervals.then(|| {
            progress.stage("Measuring prediction intervals");
            Intervals::new(&estimator, &data, &analysis.fit.training, self.folds.tuning().folding)
        });
        let seconds = Seconds::new(read, fitted - read, started.elapsed() - fitted);
        let mut summary = Summary::of_analysis(&analysis, self.model.model, seconds);
        if let Some(Err(cause)) = &intervals {
            summary.notes.push(format!("The model is saved without prediction intervals: {cause}."));
        }

        progress.stage("Writing");
        let mut results = Results::default();
        if let Some(file) = &model_file {
            let (schema, function) = (design.schema().clone(), analysis.fit.model.clone());
            results
                .add(file, [TableModel::new(schema, function, intervals.and_then(Result::ok))?.to_json()?]);
        }
        if let Some(file) = &rows_file {
            results.add(file, report::rows(&analysis, &carried));
        }
        if let Some(file) = &report_file {
            // A page gets passed on, and should not give away the user's folders.
            let name = input::name(self.data.file_name().unwrap_or_default().as_ref());
            results.add(file, [report::page(&name, &summary, &analysis, &carried)?]);
        }
        drop(progress);
        results.deliver(&summary, self.json)
    }

    fn run_online(&self, estimator: &Estimator, model_file: Option<&Destination>) -> Result<()> {
        let (start, options) = (estimator.online()?, self.options());
        let begin = |first: Table| {
            let selection = self.selection(estimator, &first, &options)?;
            Ok(Learner::new(first, &selection, start)?)
        };
        update::learn(&self.data, &options, 0, begin, model_file, self.finish, self.json)
    }

    fn read(&self, estimator: &Estimator, progress: &Progress) -> Result<(Design, Carried)> {
        let options = self.options();
        let table = Table::from_reader(input::open(&self.data, progress)?, &options)?;
        let carried = Carried::new(&table, Names(&self.keep))?;
        let selection = self.selection(estimator, &table, &options)?;
        let design = Design::new(table, &selection)?;
        estimator.check_size(design.schema().width())?;
        Ok((design, carried))
    }

    fn options(&self) -> Options {
        let as_written = Names(&self.keep).candidates().collect();
        Options { as_written, ..self.columns.reading_options(self.reading.options()) }
    }

    fn selection(&self, estimator: &Estimator, table: &Table, options: &Options) -> Result<Selection> {
        Ok(Selection {
            through_origin: estimator.through_origin(),
            ..self.columns.selection(table, options)?
        })
    }
}
