//! A fit, and all that has been worked out about it.

use regressors::{Data, Diagnostics, Error, Fit, Inference, Model, Training};
use table_model::Design;

pub(crate) struct Analysis<'a> {
    pub(crate) design: &'a Design,
    pub(crate) data: Data<'a>,
    pub(crate) fit: Fit<Model>,
    pub(crate) diagnostics: Diagnostics,
    /// Only an unpenalised linear fit has any.
    pub(crate) inference: Option<Inference>,
    pub(crate) leverages: Option<Vec<f64>>,
}

impl<'a> Analysis<'a> {
    pub(crate) fn new(
        design: &'a Design,
        data: Data<'a>,
        fit: Fit<Model>,
        with_leverages: bool,
    ) -> Result<Self, Error> {
        let (fit, inference, leverages) = match fit.model {
            Model::Linear(model) => {
                let fit = Fit { model, training: fit.training };
                let inference = fit.inference(&data)?;
                let leverages = if with_leverages { fit.leverages(&data)? } else { None };
                (fit.into_any(), inference, leverages)
            }
            Model::Elm(model) => {
                let fit = Fit { model, training: fit.training };
                let leverages = if with_leverages { fit.leverages(&data)? } else { None };
                (fit.into_any(), None, leverages)
            }
        };
        // Last, so that its vectors are not held beside the working memory of the others.
        let diagnostics = fit.diagnose(&data)?;
        Ok(Self { design, data, fit, diagnostics, inference, leverages })
    }

    /// A row's residual in units of its scale.
    pub(crate) fn standardised(&self, row: usize) -> f64 {
        let Training { scale, row_scales, .. } = &self.fit.training;
        let scale = row_scales.as_ref().map_or(*scale, |scales| scales[row]);
        self.diagnostics.residuals[row] * self.design.precision(row).sqrt() / scale
    }

    /// The `count` rows of `rows` that are furthest off, the worst first.
    pub(crate) fn worst(&self, mut rows: Vec<usize>, count: usize) -> Vec<usize> {
        let size = |row: &usize| self.standardised(*row).abs();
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
