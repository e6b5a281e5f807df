//! The data of a fit.

use faer::{Mat, MatRef};

use crate::error::Range;
use crate::rows::{Rows, Weighting};
use crate::{Coefficients, Design, Error, Products};

/// A design, its targets, and how its rows and columns count. Everything is borrowed.
#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub(crate) design: &'a dyn Design,
    pub(crate) targets: &'a [f64],
    pub(crate) weights: Option<&'a [f64]>,
    pub(crate) precisions: Option<&'a [f64]>,
    pub(crate) column_centres: Option<&'a [f64]>,
    pub(crate) column_scales: Option<&'a [f64]>,
    pub(crate) intercept: bool,
    pub(crate) products: Option<&'a Products>,
}

impl<'a> Problem<'a> {
    /// A problem with an intercept, in which all rows and columns count alike.
    ///
    /// The design's entries are checked by the first pass of a fit, where that costs nothing.
    pub fn new(design: &'a dyn Design, targets: &'a [f64]) -> Result<Self, Error> {
        Range::Finite.check_all(["targets", "the target of row"], targets, design.nrows())?;
        if targets.is_empty() {
            return Err(Error::NoRows);
        }
        let (weights, precisions, column_centres, column_scales) = (None, None, None, None);
        Ok(Self {
            design,
            targets,
            weights,
            precisions,
            column_centres,
            column_scales,
            intercept: true,
            products: None,
        })
    }

    /// Whether to fit an intercept, which is never penalised.
    #[must_use]
    pub fn intercept(self, intercept: bool) -> Self {
        Self { intercept, ..self }
    }

    /// Frequency weights: a weight of 2 is the row twice, and a weight of 0 leaves it out.
    pub fn weights(self, weights: &'a [f64]) -> Result<Self, Error> {
        Range::NonNegative.check_all(["weights", "the weight of row"], weights, self.targets.len())?;
        Ok(Self { weights: Some(weights), ..self })
    }

    /// Inverse variances: each residual is multiplied by the root of its precision. A precision of 0 leaves the
    /// row out.
    pub fn precisions(self, precisions: &'a [f64]) -> Result<Self, Error> {
        Range::NonNegative.check_all(
            ["precisions", "the precision of row"],
            precisions,
            self.targets.len(),
        )?;
        Ok(Self { precisions: Some(precisions), ..self })
    }

    /// Penalises `scales[j]·β[j]` in place of `β[j]`, which is standardising the columns without copying them.
    pub fn column_scales(self, scales: &'a [f64]) -> Result<Self, Error> {
        Range::Magnitude.check_all(["column scales", "the scale of column"], scales, self.design.ncols())?;
        Ok(Self { column_scales: Some(scales), ..self })
    }

    /// A typical value of each column. It changes no solution, but is subtracted first to keep the digits of
    /// columns far from zero. The default, the median of a few rows, can fail where many rows are wild.
    pub fn column_centres(self, centres: &'a [f64]) -> Result<Self, Error> {
        Range::Finite.check_all(["column centres", "the centre of column"], centres, self.design.ncols())?;
        Ok(Self { column_centres: Some(centres), ..self })
    }

    /// The [`Products`] of exactly these rows under these weights, which spare a path of least squares from taking them.
    #[must_use]
    pub fn with_products(self, products: Option<&'a Products>) -> Self {
        Self { products, ..self }
    }

    /// The residuals y − b − x·β, in the targets' own units whatever the precisions.
    pub fn residuals(&self, coefficients: &Coefficients) -> Result<Vec<f64>, Error> {
        let rows = Rows::new(*self)?;
        let mut values = vec![0.0; self.targets.len()];
        rows.predict(&rows.parameters(coefficients)?, &mut values);
        vecmath::zip_in_place(&mut values, self.targets, |fitted, target| target - fitted);
        Ok(values)
    }

    /// The lower triangle of Σ weight·precision·zzᵀ / Σ weight, where z is 1, a row of the design, and its target.
    pub fn second_moments(&self) -> Result<Mat<f64>, Error> {
        let size = self.design.ncols() + 2;
        // Without an intercept nothing is centred.
        let gram =
            Rows::new(self.intercept(false))?.gram::<f64>(Weighting::plain(&Vec::from_iter(0..size)), 1);
        Ok(MatRef::from_column_major_slice(&gram, size, size).to_owned())
    }

    /// Looks through the whole design for NaN and infinities.
    pub fn check_design(&self) -> Result<(), Error> {
        let mut scratch = Vec::new();
        for start in (0..self.targets.len()).step_by(2048) {
            let block = self.design.block(start..self.targets.len().min(start + 2048), &mut scratch);
            if block.sum().is_finite() {
                continue;
            }
            for (offset, values) in block.row_iter().enumerate() {
                if let Some(column) = values.iter().position(|value| !value.is_finite()) {
                    return Err(Error::NotFinite { row: start + offset, column, value: values[column] });
                }
            }
        }
        Ok(())
    }
}
