//! The layout of Tables 2 and 4–6: four rows a block, with parameters and scores beside the printed ones.

use figures::{Cell, Table};
use regressors::papers::{Method, Parameters};

use super::METRICS;
use super::grid::{Block, Entry};
use crate::{Error, Published, Section, Sheet, Value};

const EXTRA_COLUMNS: [&str; 9] = [
    "sd_rmse",
    "sd_mae",
    "sd_sse_sst",
    "sd_ssr_sst",
    "nodes",
    "rmse_at_printed_parameters",
    "grid_fits",
    "failed_grid_fits",
    "failed_refits",
];

/// Writes `name`.csv in the columns of `published` and some more, and returns a link to it.
pub(super) fn write(
    section: &Section,
    name: &str,
    published: &Published,
    blocks: &[Block],
) -> Result<Cell, Error> {
    let has_ranks = published.headings().contains(&"rmse_rank");
    let mut sheet = Sheet::new(published.headings().into_iter().chain(EXTRA_COLUMNS));
    for block in blocks {
        for (place, entry) in block.entries.iter().enumerate() {
            let mut numbers = Vec::from(parameters(entry.method, entry.choice.at));
            for (metric, score) in entry.scores.into_iter().enumerate() {
                numbers.push(score);
                numbers.extend(has_ranks.then(|| block.ranks(metric)[place]));
            }
            numbers.extend(entry.spreads.into_iter().chain([nodes(entry), entry.rmse_at_printed]));
            let labels = [&block.key[0], &block.key[1], entry.method.name()].map(Value::from);
            let counts = [entry.choice.fits, entry.choice.failures, entry.failed_refits].map(Value::from);
            sheet.row(labels.into_iter().chain(numbers.into_iter().map(Value::from)).chain(counts));
        }
    }
    section.csv(name, &sheet)
}

/// The blocks as the page shows them, with each one's best scores in bold.
pub(super) fn table<'a>(blocks: impl IntoIterator<Item = &'a Block>) -> Table {
    let headings =
        ["Data", "Method", "log₂ γ", "log₂ σ", "τ", "Nodes", "RMSE", "sd", "MAE", "SSE/SST", "SSR/SST"];
    let mut table = Table::new(headings);
    for block in blocks {
        for (place, entry) in block.entries.iter().enumerate() {
            let name = Cell::from(if place == 0 { block.name.as_str() } else { "" }).strong();
            let mut cells = vec![name, entry.method.name().into()];
            let [ours, printed] = [entry.choice.at, entry.printed_at].map(|at| parameters(entry.method, at));
            cells.extend(
                ours.into_iter().zip(printed).map(|(ours, printed)| {
                    if ours.is_nan() { "".into() } else { Cell::beside(ours, printed) }
                }),
            );
            cells.push(nodes(entry).into());
            for metric in 0..METRICS.len() {
                let cell = Cell::beside(entry.scores[metric], entry.printed_scores[metric]);
                cells.push(if block.ranks(metric)[place] == 1.0 { cell.strong() } else { cell });
                cells.extend((metric == 0).then(|| entry.spreads[0].into()));
            }
            table.row(cells);
        }
    }
    table
}

/// How many fits the searches made, and how many failed.
pub(super) fn count_fits<'a>(blocks: impl IntoIterator<Item = &'a Block>) -> String {
    let entries: Vec<&Entry> = blocks.into_iter().flat_map(|block| &block.entries).collect();
    let total = |count: fn(&Entry) -> usize| entries.iter().copied().map(count).sum::<usize>();
    format!(
        "Grid fits: {}. Of these, {} did not converge, and their points could not be chosen. Refits at the chosen \
         parameters that did not converge: {}.",
        total(|entry| entry.choice.fits),
        total(|entry| entry.choice.failures),
        total(|entry| entry.failed_refits),
    )
}

/// log₂ γ, log₂ σ and τ, with NaN for those that the method does not have.
fn parameters(method: Method, at: Parameters) -> [f64; 3] {
    let mut values = [at.gamma.log2().round(), at.sigma.log2().round(), at.tau];
    values[method.parameters(at).len()..].fill(f64::NAN);
    values
}

fn nodes(entry: &Entry) -> f64 {
    let used = |model: &regressors::ElmModel| {
        model.readouts()[0].coefficients.iter().filter(|&&weight| weight != 0.0).count() as f64
    };
    entry.model.as_ref().map_or(f64::NAN, used)
}
