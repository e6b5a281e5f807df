//! How sure a linear fit is of its coefficients, and how much each row could move it.

mod covariance;
pub(crate) mod leverage;
mod whitened;

use std::sync::Arc;

use faer::Mat;
use hq_solver::Penalty;
use losses::Loss;
use stats::distributions::{student_quantile, student_tail};

use self::covariance::Residuals;
use crate::error::require;
use crate::{Data, Error, Fit, LinearModel, Note};

/// What inference must know about a fit, beyond its loss and scale.
#[derive(Clone, Debug, Default)]
pub(crate) struct Estimator {
    pub(crate) intercept: bool,
    /// What multiplied each slope inside the penalty or the least norm.
    pub(crate) penalty_scales: Option<Vec<f64>>,
    pub(crate) kind: Kind,
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Kind {
    /// A given loss at the MAD scale or a given one.
    #[default]
    M,
    /// A given loss at the scale of the S-estimate `start`, which `chi` defines.
    Mm { start: LinearModel, chi: Arc<dyn Loss> },
    /// The learned ensemble.
    Learned,
}

/// One coefficient and its uncertainty.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The coefficient.
    pub value: f64,
    /// Its standard error.
    pub standard_error: f64,
    /// The degrees of freedom of Student's distribution for it: the observations less the coefficients.
    pub freedom: f64,
}

/// The uncertainty of a linear model. Collinear columns get that of the solution of least norm.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Inference {
    /// The intercept, if one was fitted.
    pub intercept: Option<Estimate>,
    /// One for each input.
    pub coefficients: Vec<Estimate>,
}

impl Estimate {
    /// The value in standard errors.
    pub fn t(&self) -> f64 {
        if self.value == 0.0 { 0.0 } else { self.value / self.standard_error }
    }

    /// The chance of a value at least this far from zero, if the true one is zero.
    pub fn p_value(&self) -> f64 {
        2.0 * student_tail(self.t().abs().min(1e150), self.freedom)
    }

    /// The confidence interval at a `level` such as 0.95.
    pub fn interval(&self, level: f64) -> Result<(f64, f64), Error> {
        require(level > 0.0 && level < 1.0, "the level", level, "between 0 and 1")?;
        let reach = student_quantile(0.5 + 0.5 * level, self.freedom) * self.standard_error;
        Ok((self.value - reach, self.value + reach))
    }
}

impl Fit<LinearModel> {
    /// Standard errors, from the rows that the model was fitted to.
    ///
    /// `None` if the fit is penalised, which biases it, or if the rows are too few to tell.
    pub fn inference(&self, data: &Data<'_>) -> Result<Option<Inference>, Error> {
        let are_too_few =
            data.x.ncols() >= data.x.nrows() || self.training.notes.contains(&Note::FewRowsForMad);
        if self.training.penalty != Penalty::NONE || are_too_few {
            return Ok(None);
        }
        let residuals = Residuals::new(self, data)?;
        let Some((variances, freedom)) = residuals.variances()? else { return Ok(None) };
        let values = std::iter::once(&self.model.intercept).chain(&self.model.coefficients);
        let mut estimates = values.zip(variances).map(|(&value, variance)| Estimate {
            value,
            standard_error: variance.sqrt(),
            freedom,
        });
        let intercept = estimates.next().filter(|_| self.training.estimator.intercept);
        Ok(Some(Inference { intercept, coefficients: estimates.collect() }))
    }

    /// How far each row's inputs are from those of the rows that the fit trusts, from 0 to 1.
    ///
    /// For least squares it is the diagonal of the hat matrix. A rejected row gets what it would have if it counted.
    /// `None` if thousands of columns outnumber the rows.
    pub fn leverages(&self, data: &Data<'_>) -> Result<Option<Vec<f64>>, Error> {
        let residuals = Residuals::new(self, data)?;
        let is_used =
            |column: usize| self.training.penalty.l1 == 0.0 || self.model.coefficients[column] != 0.0;
        leverage::of_rows(&data.x, &data.rows, &self.training, &residuals.trust(), is_used)
    }
}

/// The diagonal of A·C·Aᵀ.
fn diagonal_of(a: &Mat<f64>, c: &Mat<f64>) -> Vec<f64> {
    let product = a * c;
    (0..a.nrows()).map(|j| product.row(j) * a.row(j).transpose()).collect()
}
