//! `halfquad compare`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use serde::Serialize;
use stats::{Better, Comparison, ScoreTable};
use tabular::{Column, Table, Values, fold};

use crate::flags::{Names, ReadingFlags, probability};
use crate::input;
use crate::output::terminal::{self, Ordered};
use crate::output::wording::{p_value, significant};
use crate::output::{Guard, Progress};

/// Every pair is tested, so the work grows with the square of this.
const MOST_METHODS: usize = 200;
/// A first column with such a heading holds names, even if they are numbers.
const NAME_HEADINGS: [&str; 9] =
    ["data", "dataset", "data set", "set", "file", "name", "id", "problem", "task"];
/// A last row with such a name sums up the others.
const SUMMARY_NAMES: [&str; 6] = ["mean", "average", "avg", "mean rank", "average rank", "avg rank"];

const EXAMPLES: &str = "\
SCORES has one row for each data set and one column for each method, after an optional column of names.

Examples:
  halfquad compare errors.csv --diagram ranks.svg
  halfquad compare accuracy.xlsx --higher-is-better --json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Compare {
    /// The table of scores, or - for standard input
    scores: PathBuf,
    /// The scores are like R² or accuracy, not errors
    #[arg(long)]
    higher_is_better: bool,
    /// The significance level
    #[arg(long, value_name = "LEVEL", default_value = "0.05", value_parser = probability)]
    alpha: f64,
    /// Columns that are not methods
    #[arg(long, value_name = "A,B")]
    ignore: Vec<String>,
    /// Draw the critical-difference diagram
    #[arg(long, value_name = "FILE.svg")]
    diagram: Option<PathBuf>,
    /// Print one JSON object instead of the summary
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: ReadingFlags,
}

#[derive(Serialize)]
struct Json<'a> {
    data_sets: usize,
    alpha: f64,
    mean_ranks: Ordered<&'a str, f64>,
    chi2: f64,
    chi2_uncorrected: f64,
    p: f64,
    iman_davenport_f: f64,
    iman_davenport_p: f64,
    critical_difference: f64,
    pairs: Vec<JsonPair<'a>>,
}

#[derive(Serialize)]
struct JsonPair<'a> {
    a: &'a str,
    b: &'a str,
    nemenyi_p: f64,
    wilcoxon_p: f64,
    holm_p: f64,
}

impl Compare {
    pub(crate) fn run(&self) -> Result<()> {
        let mut guard = Guard::new([&self.scores]);
        guard.claim_json(self.json)?;
        let diagram = guard.claim_optional("--diagram", self.diagram.as_deref())?;
        let comparison = self.compare().with_context(|| input::name(&self.scores))?;
        if let Some(destination) = &diagram {
            let figure =
                figures::critical_difference_diagram(ranks(&comparison), comparison.critical_difference)?;
            destination.draft_of([figure.svg()])?.commit()?;
        }
        match (diagram.is_some_and(|diagram| diagram.is_standard_output()), self.json) {
            (true, _) => Ok(()),
            (false, true) => Ok(terminal::print_json(&json(&comparison))?),
            (false, false) => Ok(terminal::print(&text(&comparison))?),
        }
    }

    fn compare(&self) -> Result<Comparison> {
        let table =
            Table::from_reader(input::open(&self.scores, &Progress::new())?, &self.reading.options())?;
        let ignored = Names(&self.ignore).in_table(&table)?;
        let is_used = |column: &&Column| !ignored.iter().any(|name| name == column.name());
        let mut columns = table.columns().iter().filter(is_used).peekable();
        let names: Vec<&str> = match columns.next_if(|first| holds_names(first)).map(Column::values) {
            Some(Ok(Values::Categories(words))) => words.iter().map(Option::unwrap_or_default).collect(),
            _ => vec![""; table.rows()],
        };
        if let Some(name) = names.last().filter(|name| SUMMARY_NAMES.contains(&fold(name).as_str())) {
            bail!("row {} ({name}) sums up the others and is no data set; remove it", names.len());
        }

        let methods = Vec::from_iter(columns);
        ensure!(
            methods.len() <= MOST_METHODS,
            "{} methods are more than the limit of {MOST_METHODS}",
            methods.len()
        );
        let mut scores = ScoreTable::new(methods.iter().map(|method| method.name()))?;
        let methods: Vec<&[f64]> = methods
            .into_iter()
            .map(Column::numbers)
            .collect::<Result<_, _>>()
            .map_err(tabular::Error::from)?;
        for (row, name) in names.into_iter().enumerate() {
            scores.push(name, &Vec::from_iter(methods.iter().map(|method| method[row])))?;
        }
        let better = if self.higher_is_better { Better::Higher } else { Better::Lower };
        Ok(Comparison::new(&scores, better, self.alpha)?)
    }
}

fn holds_names(column: &Column) -> bool {
    matches!(column.values(), Ok(Values::Categories(_) | Values::Times(_)))
        || NAME_HEADINGS.contains(&fold(column.name()).as_str())
}

fn ranks(comparison: &Comparison) -> Vec<(&str, f64)> {
    comparison.methods.iter().map(String::as_str).zip(comparison.mean_ranks.iter().copied()).collect()
}

fn json(comparison: &Comparison) -> Json<'_> {
    let pairs = comparison.pairs.iter().map(|stats::Pair { a, b, nemenyi_p, wilcoxon_p, holm_p }| JsonPair {
        a,
        b,
        nemenyi_p: *nemenyi_p,
        wilcoxon_p: *wilcoxon_p,
        holm_p: *holm_p,
    });
    Json {
        data_sets: comparison.data_sets,
        alpha: comparison.alpha,
        mean_ranks: Ordered(ranks(comparison)),
        chi2: comparison.friedman.chi2,
        chi2_uncorrected: comparison.friedman_uncorrected.chi2,
        p: comparison.friedman.p,
        iman_davenport_f: comparison.friedman.iman_davenport_f,
        iman_davenport_p: comparison.friedman.iman_davenport_p,
        critical_difference: comparison.critical_difference,
        pairs: pairs.collect(),
    }
}

fn text(comparison: &Comparison) -> String {
    let Comparison { friedman, alpha, data_sets, .. } = comparison;
    let verdict = if friedman.rejects(*alpha) { "differ" } else { "cannot be told apart" };
    let mut ranks = ranks(comparison);
    ranks.sort_by(|a, b| a.1.total_cmp(&b.1));
    let mut by_rank = vec![vec!["Method".to_owned(), "Mean rank".to_owned()]];
    by_rank.extend(ranks.iter().map(|(method, rank)| vec![(*method).to_owned(), format!("{rank:.3}")]));

    let [chi2, uncorrected, f, critical_f, difference] = [
        friedman.chi2,
        comparison.friedman_uncorrected.chi2,
        friedman.iman_davenport_f,
        comparison.critical_f,
        comparison.critical_difference,
    ]
    .map(|value| significant(value, 4));
    let (numerator, denominator) = friedman.freedom;
    let iman_davenport = if friedman.iman_davenport_f.is_finite() {
        let p = p_value(friedman.iman_davenport_p);
        format!("F({numerator}, {denominator}) = {f}, p-value {p}; the critical value is {critical_f}")
    } else {
        "F is infinite: every data set ranks the methods alike, so χ² decides".to_owned()
    };
    let tests = [
        (
            "Friedman",
            format!(
                "χ² = {chi2} ({uncorrected} without the tie correction), p-value {}",
                p_value(friedman.p)
            ),
        ),
        ("Iman-Davenport", iman_davenport),
        ("Nemenyi", format!("mean ranks more than {difference} apart differ")),
    ];

    let mut pairs =
        vec![["Method", "Against", "Nemenyi p", "Wilcoxon p", "Holm p"].map(str::to_owned).to_vec()];
    for pair in &comparison.pairs {
        let p_values = [pair.nemenyi_p, pair.wilcoxon_p, pair.holm_p].map(p_value);
        pairs.push([pair.a.clone(), pair.b.clone()].into_iter().chain(p_values).collect());
    }
    let heading =
        format!("The {} methods {verdict} over {data_sets} data sets, at level {alpha}.\n", ranks.len());
    [heading, terminal::table(&by_rank, 1), terminal::facts(&tests), terminal::table(&pairs, 2)].join("\n")
}
