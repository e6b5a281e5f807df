//! One line of CSV for each data row, dropped ones included, so that it lines up with the user's table.

use crate::analysis::Analysis;
use crate::output::{Carried, Csv};

const HEADINGS: [&str; 6] = ["row", "fitted", "residual", "weight", "outlier", "leverage"];

pub(crate) fn rows(analysis: &Analysis<'_>, carried: &Carried) -> String {
    let Analysis { design, diagnostics, leverages, .. } = analysis;
    let mut csv = Csv::default();
    csv.texts(carried.headings(&HEADINGS)).end_row();
    let mut complete = (0..diagnostics.fitted.len()).peekable();
    for number in 1..=design.census().rows {
        csv.text(&number.to_string());
        match complete.next_if(|&row| design.row_number(row) == number) {
            Some(row) => csv
                .number(diagnostics.fitted[row])
                .number(diagnostics.residuals[row])
                .number(diagnostics.weights[row])
                .text(if analysis.is_outlier(row) { "1" } else { "0" })
                .number(leverages.get(row).copied().unwrap_or(f64::NAN)),
            None => csv.texts([""; HEADINGS.len() - 1]),
        };
        csv.texts(carried.cells(number - 1)).end_row();
    }
    csv.take()
}
