//! A fit shown row by row: the page of `--report`, and the CSV of `--rows`.

mod charts;
mod rows;

use figures::{Cell, DrawError, Page, Table};
use table_model::Entry;

pub(crate) use self::rows::rows;
use crate::analysis::Analysis;
use crate::output::Carried;
use crate::output::wording::significant;
use crate::summary::Summary;

const WORST_ROWS: usize = 25;
/// The inputs shown beside each of them.
const MOST_INPUTS: usize = 15;

pub(crate) fn page(
    file: &str,
    summary: &Summary,
    analysis: &Analysis<'_>,
    carried: &Carried,
) -> Result<String, DrawError> {
    let mut page = Page::new(summary.title());
    let facts =
        [("Data", file.to_owned())].into_iter().chain(summary.data_facts()).chain(summary.fit_facts());
    page.section("Summary").facts(facts);
    for note in &summary.notes {
        page.note(note);
    }
    if let Some((headings, terms)) = summary.coefficient_table().split_first() {
        let mut table = Table::new(headings);
        for term in terms {
            table.row(
                std::iter::once(Cell::from(&term[0])).chain(term[1..].iter().map(|text| Cell::numeric(text))),
            );
        }
        page.section("Coefficients").table(&table);
    }
    for (title, charts) in charts::sections(analysis) {
        page.section(title);
        for (chart, caption) in charts {
            page.figure(&chart.draw()?, caption);
        }
    }
    page.section("Worst rows")
        .paragraph("The rows that are furthest from the fit. Data rows count from 1, below the header.")
        .table(&worst_rows(analysis, carried));
    Ok(page.html())
}

fn worst_rows(analysis: &Analysis<'_>, carried: &Carried) -> Table {
    let Analysis { design, data, diagnostics, .. } = analysis;
    let schema = design.schema();
    let own = ["Row", "Outlier", &schema.target, "Fitted", "Residual", "In scales", "Weight"];
    let inputs = schema.inputs.iter().take(MOST_INPUTS).map(|input| input.name.as_str());
    let mut table = Table::new(own.into_iter().chain(carried.names()).chain(inputs));
    let number = |value: f64, digits: usize| Cell::numeric(&significant(value, digits));
    for row in analysis.worst(design.counted().collect(), WORST_ROWS) {
        let own = [
            design.row_number(row).into(),
            if analysis.is_outlier(row) { Cell::from("yes").strong() } else { "no".into() },
            number(data.y()[row], 6),
            number(diagnostics.fitted[row], 4),
            number(diagnostics.residuals[row], 4),
            number(analysis.standardised(row), 3),
            Cell::numeric(&format!("{:.2}", diagnostics.weights[row])),
        ];
        let inputs = design.entries(row).into_iter().take(MOST_INPUTS).map(|entry| match entry {
            Entry::Number(value) => number(value, 6),
            Entry::Time(days) => Cell::numeric(&tabular::spell_time(days)),
            Entry::Category(level) => level.into(),
        });
        table.row(
            own.into_iter().chain(carried.cells(design.row_number(row) - 1).map(Cell::from)).chain(inputs),
        );
    }
    table
}
