//! Friedman's test that k methods rank alike on N data sets, with Iman and Davenport's sharper F form.

use super::check_size;
use crate::distributions::{chi_squared_tail, critical_f, f_tail};
use crate::{Better, CompareError, ScoreTable};

/// The outcome of the test.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Friedman {
    /// Friedman's χ², with k − 1 degrees of freedom.
    pub chi2: f64,
    /// Its p-value.
    pub p: f64,
    /// (N − 1)χ² / (N(k − 1) − χ²), Eq. 45 of L1-ACELM. Infinite if every data set ranks the methods alike.
    pub iman_davenport_f: f64,
    /// Its p-value.
    pub iman_davenport_p: f64,
    /// The degrees of freedom of F: k − 1 and (k − 1)(N − 1).
    pub freedom: (f64, f64),
}

impl Friedman {
    /// The test without a tie correction, Eq. 44 of L1-ACELM: χ² = 12N/(k(k + 1)) · (ΣR² − k(k + 1)²/4).
    ///
    /// Printed ranks are taken as they stand, even if rounding or a misprint has spoilt their sum.
    pub fn from_mean_ranks(mean_ranks: &[f64], data_sets: usize) -> Result<Self, CompareError> {
        check_size(mean_ranks.len(), data_sets)?;
        let (k, n) = (mean_ranks.len() as f64, data_sets as f64);
        if let Some(&rank) = mean_ranks.iter().find(|rank| !(1.0..=k).contains(*rank)) {
            return Err(CompareError::MeanRank(rank, mean_ranks.len()));
        }
        let excess = vecmath::dot(mean_ranks, mean_ranks) - k * (k + 1.0).powi(2) / 4.0;
        Ok(Self::from_chi2(12.0 * n / (k * (k + 1.0)) * excess.max(0.0), k, n))
    }

    /// The test that divides by the variance that the ranks really have, which ties reduce.
    pub fn tie_corrected(table: &ScoreTable) -> Result<Self, CompareError> {
        check_size(table.methods().len(), table.data_sets())?;
        let (k, n) = (table.methods().len() as f64, table.data_sets() as f64);
        let ranks = table.ranks(Better::Lower);
        let centred = |rank: f64| rank - (k + 1.0) / 2.0;
        let lead = |method: usize| ranks.iter().map(|row| centred(row[method])).sum::<f64>();
        let between: f64 = (0..table.methods().len()).map(|method| lead(method).powi(2)).sum();
        let total: f64 = ranks.iter().flatten().map(|&rank| centred(rank).powi(2)).sum();
        Ok(Self::from_chi2(if total > 0.0 { (k - 1.0) * between / total } else { 0.0 }, k, n))
    }

    fn from_chi2(chi2: f64, k: f64, n: f64) -> Self {
        let freedom = (k - 1.0, (k - 1.0) * (n - 1.0));
        let ceiling = n * (k - 1.0);
        let unanimous = chi2 >= ceiling * (1.0 - 1e-12);
        let f = if unanimous { f64::INFINITY } else { (n - 1.0) * chi2 / (ceiling - chi2) };
        Self {
            chi2,
            p: chi_squared_tail(chi2, freedom.0),
            iman_davenport_f: f,
            iman_davenport_p: f_tail(f, freedom.0, freedom.1),
            freedom,
        }
    }

    /// The value that F must exceed at level `alpha`.
    pub fn critical_f(&self, alpha: f64) -> f64 {
        critical_f(alpha, self.freedom.0, self.freedom.1)
    }

    /// Whether the methods differ at level `alpha`, by F.
    ///
    /// Where F is infinite χ² decides, since F would call even two agreeing coin tosses significant.
    pub fn rejects(&self, alpha: f64) -> bool {
        alpha > if self.iman_davenport_f.is_finite() { self.iman_davenport_p } else { self.p }
    }
}
