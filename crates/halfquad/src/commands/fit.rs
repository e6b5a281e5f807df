//! `halfquad fit`.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Args;
use regressors::Regressor;
use table_model::{Design, Selection, TableModel};
use tabular::{Options, Table};

use crate::analysis::Analysis;
use crate::estimator::Estimator;
use crate::flags::{ColumnFlags, FoldFlags, ModelFlags, Names, ReadingFlags};
use crate::output::{Carried, Guard, Progress, Results};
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
#[command(after_help = EXAMPLES)]
pub(crate) struct Fit {
    /// The table, or - for standard input
    data: PathBuf,
    /// Save the model
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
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
        if self.json {
            guard.claim("--json", "-".as_ref())?;
        }
        let model_file = guard.claim_optional("-o", self.output.as_deref())?;
        let rows_file = guard.claim_optional("--rows", self.rows.as_deref())?;
        let report_file = guard.claim_optional("--report", self.report.as_deref())?;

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
        let mut results = Results::default();
        if let Some(file) = &model_file {
            let model = TableModel::new(design.schema().clone(), analysis.fit.model.clone())?;
            results.add(file, model.to_json()?);
        }
        let seconds = Seconds::new(read, fitted - read, started.elapsed() - fitted);
        let summary = Summary::of_analysis(&analysis, self.model.model, seconds);

        progress.stage("Writing");
        if let Some(file) = &rows_file {
            results.add(file, report::rows(&analysis, &carried));
        }
        if let Some(file) = &report_file {
            results.add(file, report::page(&name, &summary, &analysis, &carried)?);
        }
        drop(progress);
        results.deliver(&summary, self.json)
    }

    fn read(&self, estimator: &Estimator, progress: &Progress) -> Result<(Design, Carried)> {
        let options = Options {
            as_written: Names(&self.keep).candidates().collect(),
            ..self.columns.reading_options(self.reading.options())
        };
        let table = Table::from_reader(input::open(&self.data, progress)?, &options)?;
        let carried = Carried::new(&table, Names(&self.keep))?;
        let selection = Selection {
            through_origin: estimator.through_origin(),
            ..self.columns.selection(&table, &options)?
        };
        Ok((Design::new(table, &selection)?, carried))
    }
}
