//! What a user should know about a fit, in plain words.

use regressors::losses::Loss;
use regressors::{Fit, Model, Note};
use table_model::{Census, Encoding, Gaps, LeftOut, Schema, SuspectedCode};

use crate::output::wording::{counted, listed, percent, significant};

/// An input that is missing in more than this share of the rows may cost more than it brings.
const COSTLY_SHARE: f64 = 0.25;

/// The notes of a fit, less those that only say what the user asked for.
pub(super) fn in_words(notes: &[Note], fit: &Fit<Model>, schema: &Schema) -> Vec<String> {
    let is_linear = matches!(fit.model, Model::Linear(_));
    let is_news = |note: &&Note| match note {
        // In an ELM these are about nodes, which are always many and alike.
        Note::Collinear { .. } | Note::PenalisedBecauseWide | Note::FewRowsForMad => is_linear,
        Note::TotalsDiffer { .. } => {
            let shape = fit.training.loss.shape();
            shape.symmetric && !shape.quadratic
        }
        _ => true,
    };
    notes.iter().filter(is_news).map(|note| sentence(note, is_linear, schema)).collect()
}

fn sentence(note: &Note, is_linear: bool, schema: &Schema) -> String {
    let target = &schema.target;
    match note {
        Note::Collinear { columns } => {
            let terms = schema.terms();
            let names = listed(columns.iter().map(|&column| &terms[column]), 20);
            if columns.len() == 1 {
                return format!("{names} is constant, so it is collinear with the intercept and has no effect.");
            }
            format!(
                "These columns are collinear (constant, or combinations of each other): {names}. They got the \
                 minimum-norm solution: predictions are sound, but their separate effects cannot be told apart."
            )
        }
        Note::PenalisedBecauseWide => "There are no more rows than columns, so the fit is penalised: a ridge \
                                       penalty was chosen by cross-validation. --l1 cv selects columns instead."
            .to_owned(),
        Note::FewRowsForMad => "There are fewer than two rows to a coefficient, so this loss can pass through most \
                                rows. The scale is then too small, good rows may be flagged, and there are no \
                                standard errors. Use --l2 cv, or the default loss."
            .to_owned(),
        Note::TiedTargets { step } => format!(
            "Many rows share a value of {target}, as ratings and counts do, so the scale was kept at or above \
             the step of {} between values.",
            significant(*step, 4)
        ),
        Note::MostlyZeros { share } => format!(
            "{target} is zero in {} of the rows. The scale was kept wide, so that the other rows do not count as \
             outliers.",
            percent(*share)
        ),
        Note::Misfit { rows } => format!(
            "The model misfits in places: large residuals lie together. Judged against their neighbours, {} \
             escaped being flagged.{}",
            counted(*rows, "row"),
            if is_linear { " The relation may be curved, which --model elm can follow." } else { "" }
        ),
        Note::TotalsDiffer { ratio } => format!(
            "The fit follows the typical {target}, not the mean: the fitted values add up to {}% of the actual \
             total. If the large values are real and you need totals, use --loss squared.",
            significant(100.0 * ratio, 3)
        ),
        Note::OnlyOutliers { column } => {
            let term = &schema.terms()[*column];
            match schema.input_of(*column).map(|input| &input.encoding) {
                Some(Encoding::Category { .. }) => {
                    format!("Every row of the category {term} is an outlier, so its effect is not reliable.")
                }
                _ => format!("Every row in which {term} is set is an outlier, so its effect is not reliable."),
            }
        }
    }
}

pub(super) fn suspected_code(SuspectedCode { value, columns }: &SuspectedCode) -> String {
    format!(
        "{value} recurs far from all other values of {}, and was used as a number. If it stands for no value, \
         give --missing {value}.",
        listed(columns, 5)
    )
}

pub(super) fn costly_columns(census: &Census, schema: &Schema) -> Option<String> {
    let share = |gaps: &Gaps| gaps.missing as f64 / census.rows as f64;
    let is_input = |gaps: &Gaps| schema.inputs.iter().any(|input| input.name == gaps.column);
    let costly = census.gaps.iter().filter(|gaps| share(gaps) > COSTLY_SHARE && is_input(gaps));
    let names = listed(costly.map(|gaps| format!("{} ({})", gaps.column, percent(share(gaps)))), 10);
    let note =
        format!("Many rows were dropped for lack of {names}. With --ignore you lose the column instead.");
    (!names.is_empty()).then_some(note)
}

pub(super) fn set_aside(rows: u64) -> Option<String> {
    let rows = Some(rows as usize).filter(|&rows| rows > 0)?;
    Some(format!(
        "The model leaves out {}: on a sample of the whole stream, a fit with them did worse.",
        counted(rows, "row")
    ))
}

/// The columns to blame for the rows that could not be used.
pub(crate) fn gaps(census: &Census) -> String {
    let missing = census.gaps.iter().filter(|gaps| gaps.missing > 0);
    let missing = listed(missing.map(|gaps| format!("{} ({})", gaps.column, gaps.missing)), 20);
    let unknown = census.gaps.iter().filter_map(|gaps| {
        Some(format!("{} ({}, such as {:?})", gaps.column, gaps.unknown, gaps.first_unknown.as_ref()?))
    });
    let parts = [("missing cells in", missing), ("unknown categories in", listed(unknown, 20))];
    let parts = parts.iter().filter(|(_, columns)| !columns.is_empty());
    Vec::from_iter(parts.map(|(fault, columns)| format!("{fault} {columns}"))).join("; ")
}

pub(super) fn left_out(LeftOut { column, reason }: &LeftOut) -> String {
    format!("{column} ({reason})")
}

/// What a summary would say about the table, for a command that prints none.
pub(crate) fn table_notes(census: &Census, columns: &[LeftOut]) -> impl Iterator<Item = String> {
    let dropped =
        (census.dropped > 0).then(|| format!("dropped {}: {}", counted(census.dropped, "row"), gaps(census)));
    let columns =
        (!columns.is_empty()).then(|| format!("left out {}", listed(columns.iter().map(left_out), 10)));
    dropped.into_iter().chain(columns)
}
