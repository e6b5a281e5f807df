//! One line of CSV for each data row, dropped ones included, so that it lines up with the user's table.

use crate::analysis::Analysis;
use crate::output::{Carried, Csv};

const HEADINGS: [&str; 6] = ["row", "fitted", "residual", "weight", "outlier", "leverage"];
const ROWS_A_PIECE: usize = 4096;

pub(crate) fn rows<'a>(
    analysis: &'a Analysis<'a>,
    carried: &'a Carried,
) -> impl Iterator<Item = String> + 'a {
    let Analysis { design, diagnostics, leverages, .. } = analysis;
    let (mut csv, last) = (Csv::default(), design.census().rows);
    csv.texts(carried.headings(&HEADINGS)).end_row();
    let mut complete = (0..diagnostics.fitted.len()).peekable();
    (1..=last).filter_map(move |number| {
        csv.text(&number.to_string());
        match complete.next_if(|&row| design.row_number(row) == number) {
            Some(row) => csv
                .number(diagnostics.fitted[row])
                .number(diagnostics.residuals[row])
                .number(diagnostics.weights[row])
                .text(if analysis.is_outlier(row) { "1" } else { "0" })
                .number(leverages.as_ref().map_or(f64::NAN, |leverages| leverages[row])),
            None => csv.texts([""; HEADINGS.len() - 1]),
        };
        csv.texts(carried.cells(number - 1)).end_row();
        (number % ROWS_A_PIECE == 0 || number == last).then(|| csv.take())
    })
}
