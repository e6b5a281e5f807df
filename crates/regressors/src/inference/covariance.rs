//! The variances of the coefficients, by the theory that suits the estimator.

use std::f64::consts::FRAC_1_SQRT_2;

use faer::Mat;
use faer::linalg::solvers::DenseSolveCore;
use losses::{Loss, Quantity};

use super::leverage::at_full_weight;
use super::whitened::Whitened;
use super::{Kind, diagonal_of};
use crate::columns::{mad_about, median};
use crate::{Data, Error, Fit, LinearModel, Predictor, Training};

/// The half-width of the window that estimates a density, in standard deviations, before it shrinks as n^(−1/5).
const WINDOW: f64 = 1.5;

/// A fit's residuals in units of its scale.
pub(super) struct Residuals<'a> {
    data: &'a Data<'a>,
    training: &'a Training,
    u: Vec<f64>,
    /// The number of observations, and the total weight, which is less if weights are shares.
    rows: f64,
    total: f64,
}

/// The variances of the intercept and the slopes, and their degrees of freedom.
type Variances = (Vec<f64>, f64);

impl<'a> Residuals<'a> {
    pub(super) fn new(fit: &'a Fit<LinearModel>, data: &'a Data<'a>) -> Result<Self, Error> {
        let u = standardised(&fit.model, data, fit.training.scale)?;
        Ok(Self {
            data,
            training: &fit.training,
            u,
            rows: data.rows.observations(),
            total: data.rows.total_weight(),
        })
    }

    /// The say that the loss gives each row, from 0 to 1.
    pub(super) fn trust(&self) -> Vec<f64> {
        self.training.trust(&self.u)
    }

    pub(super) fn variances(&self) -> Result<Option<Variances>, Error> {
        let kind = &self.training.estimator.kind;
        let trust = (!matches!(kind, Kind::M) && !self.training.loss.shape().convex).then(|| self.trust());
        let whitened =
            Whitened::new(&self.data.x, &self.data.rows, self.training, trust.as_deref(), |_| true)?;
        let (psi, slopes) = self.scores();
        let variances = match kind {
            Kind::M => self.huber(&whitened, &psi, &slopes, 1.0),
            Kind::Mm { start, chi } => self.mm(&whitened, &psi, &slopes, start, &**chi)?,
            Kind::Learned => self.learned(&whitened, &psi, &slopes, &trust.unwrap_or_else(|| self.trust())),
        };
        let freedom = self.rows - whitened.whitening.rank() as f64;
        let factor = self.training.scale.powi(2) * self.total / self.rows;
        let variances: Vec<f64> = variances.into_iter().map(|variance| factor * variance.max(0.0)).collect();
        let are_known =
            freedom > 0.0 && self.mean(|row| slopes[row]) > 0.0 && vecmath::sum(&variances).is_finite();
        Ok(are_known.then_some((variances, freedom)))
    }

    /// Huber's corrected formula, as in `rlm`. The whitening's rows have the mean trust `mean_trust`.
    fn huber(&self, whitened: &Whitened<'_>, psi: &[f64], slopes: &[f64], mean_trust: f64) -> Vec<f64> {
        let (n, k) = (self.rows, whitened.whitening.rank() as f64);
        let slope = self.mean(|row| slopes[row]);
        let slope_variance = self.mean(|row| (slopes[row] - slope).powi(2)) * n / (n - 1.0);
        let has_corners = self.training.loss.rounded(1.0).is_some();
        let correction = if has_corners { 1.0 } else { 1.0 + k / n * slope_variance / (slope * slope) };
        let variance = self.mean(|row| psi[row].powi(2)) * n / (n - k) * (correction / slope).powi(2);
        let map = whitened.whitening.coefficients();
        map.row_iter().map(|row| variance * mean_trust * row.squared_norm_l2()).collect()
    }

    /// The sandwich with the terms for an estimated scale (Croux, Dhaene and Hoorelbeke, 2003), as in `lmrob`.
    fn mm(
        &self,
        whitened: &Whitened<'_>,
        psi: &[f64],
        slopes: &[f64],
        start: &LinearModel,
        chi: &dyn Loss,
    ) -> Result<Vec<f64>, Error> {
        let v = standardised(start, self.data, self.training.scale)?;
        let bound = chi.shape().bound.unwrap_or(1.0);
        let rho = |row: usize| chi.rho(v[row]) / bound;
        let [bread, meat] = whitened.cross_products(|row, _| [slopes[row], psi[row].powi(2)]);
        let inverse = bread.partial_piv_lu().inverse();
        let sums = &inverse * whitened.sums(|row| [slopes[row] * self.u[row], psi[row] * rho(row)]);
        let a = sums.col(0) * self.mean(|row| chi.psi(v[row]) * v[row] / bound).recip();
        let (cross, spread) = (&a * sums.col(1).transpose(), self.mean(|row| rho(row).powi(2) - 0.25));
        let of_scale = (spread * &a * a.transpose() - &cross - cross.transpose()) / self.total;
        Ok(diagonal_of(&whitened.whitening.coefficients(), &(&inverse * meat * &inverse + of_scale)))
    }

    /// The larger of the HC3 sandwich, which allows for unequal variances, and Huber's formula, which does not
    /// fall to zero for a category with one row.
    fn learned(&self, whitened: &Whitened<'_>, psi: &[f64], slopes: &[f64], trust: &[f64]) -> Vec<f64> {
        let mean_trust = self.mean(|row| trust[row]);
        let [meat] = whitened.cross_products(|row, q| {
            let leverage = at_full_weight(q * self.total / self.rows, trust[row]) * trust[row];
            [if leverage < 0.999 { (psi[row] / (1.0 - leverage)).powi(2) } else { 0.0 }]
        });
        // The bread Σψ′zzᵀ can be near singular in a small sample. Σw·zzᵀ = I, scaled to the same mean, is not.
        let bread = self.mean(|row| slopes[row]) / mean_trust;
        let sandwich: Mat<f64> = meat / (bread * bread);
        let sandwich = diagonal_of(&whitened.whitening.coefficients(), &sandwich);
        self.huber(whitened, psi, slopes, mean_trust)
            .into_iter()
            .zip(sandwich)
            .map(|(a, b)| a.max(b))
            .collect()
    }

    /// ψ and ψ′ of each row. Corners put all of ψ′ on a few rows, so it is smoothed over a window (Powell, 1991).
    fn scores(&self) -> (Vec<f64>, Vec<f64>) {
        let (loss, weights) = (&self.training.loss, self.data.rows.weights);
        if loss.rounded(1.0).is_none() {
            return (self.map(Quantity::Psi), self.map(Quantity::PsiPrime));
        }
        let centre = median(&self.u, weights);
        let spread = mad_about(centre, &self.u, weights);
        let width = (WINDOW * spread * self.rows.powf(-0.2)).max(1e-9);
        // A row that the fit runs through is on neither side of the corner.
        let psi = |u: f64| loss.psi(u + 1e-6).hypot(loss.psi(u - 1e-6)).copysign(u) * FRAC_1_SQRT_2;
        self.u.iter().map(|&u| (psi(u), (loss.psi(u + width) - loss.psi(u - width)) / (2.0 * width))).unzip()
    }

    fn map(&self, quantity: Quantity) -> Vec<f64> {
        let mut values = vec![0.0; self.u.len()];
        self.training.loss.map(quantity, &self.u, &mut values);
        values
    }

    fn mean(&self, value: impl Fn(usize) -> f64) -> f64 {
        (0..self.u.len()).map(|row| self.data.rows.weight(row) * value(row)).sum::<f64>() / self.total
    }
}

fn standardised(model: &LinearModel, data: &Data<'_>, scale: f64) -> Result<Vec<f64>, Error> {
    let mut u = model.predict(data.x)?;
    vecmath::zip_in_place(&mut u, data.y(), |fitted, y| (y - fitted) / scale);
    Ok(data.rows.weighed(u))
}
