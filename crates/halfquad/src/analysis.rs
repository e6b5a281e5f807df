//! A fit, and all that has been worked out about it.

use regressors::{Data, Diagnostics, Error, Fit, Model};
use table_model::Design;

pub(crate) struct Analysis<'a> {
    pub(crate) design: &'a Design,
    pub(crate) data: Data<'a>,
    pub(crate) fit: Fit<Model>,
    pub(crate) diagnostics: Diagnostics,
    /// Each residual in units of its row's scale.
    pub(crate) standardised: Vec<f64>,
    /// Empty unless asked for.
    pub(crate) leverages: Vec<f64>,
}

impl<'a> Analysis<'a> {
    pub(crate) fn new(
        design: &'a Design,
        data: Data<'a>,
        fit: Fit<Model>,
        _with_leverages: bool,
    ) -> Result<Self, Error> {
        let diagnostics = fit.diagnose(&data)?;
        let scale =
            |row: usize| fit.training.row_scales.as_ref().map_or(fit.training.scale, |scales| scales[row]);
        let standardise =
            |(row, residual): (usize, &f64)| residual * design.precision(row).sqrt() / scale(row);
        let standardised = diagnostics.residuals.iter().enumerate().map(standardise).collect();
        Ok(Self { design, data, fit, diagnostics, standardised, leverages: Vec::new() })
    }

    /// The `count` rows of `rows` that are furthest off, the worst first.
    pub(crate) fn worst(&self, mut rows: Vec<usize>, count: usize) -> Vec<usize> {
        let size = |row: &usize| self.standardised[*row].abs();
        let worse = |a: &usize, b: &usize| size(b).total_cmp(&size(a)).then(a.cmp(b));
        if rows.len() > count {
            rows.select_nth_unstable_by(count, worse);
            rows.truncate(count);
        }
        rows.sort_unstable_by(worse);
        rows
    }

    pub(crate) fn is_outlier(&self, row: usize) -> bool {
        self.diagnostics.outliers.binary_search(&row).is_ok()
    }
}
