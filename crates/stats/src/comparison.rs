//! Every rank test of one score table, in the order that Demšar (2006) recommends.

use crate::{Better, CompareError, Friedman, Nemenyi, ScoreTable, Wilcoxon, Zeros, holm};

/// Whether several methods differ over several data sets, and which of them do.
#[derive(Debug, Clone, PartialEq)]
pub struct Comparison {
    /// The methods, in the table's order.
    pub methods: Vec<String>,
    /// The number of data sets.
    pub data_sets: usize,
    /// The significance level of the two critical values.
    pub alpha: f64,
    /// Each method's mean rank; 1 is best.
    pub mean_ranks: Vec<f64>,
    /// The test of "all methods are alike", corrected for ties.
    pub friedman: Friedman,
    /// The same test without the correction, as most papers print it.
    pub friedman_uncorrected: Friedman,
    /// The value that Iman and Davenport's F must exceed.
    pub critical_f: f64,
    /// The gap in mean rank beyond which two methods differ.
    pub critical_difference: f64,
    /// Every pair of methods: the first with each later one, then the second, and so on.
    pub pairs: Vec<Pair>,
}

/// Two-sided tests of "these two methods are alike".
#[derive(Debug, Clone, PartialEq)]
pub struct Pair {
    /// The method that stands first in the table.
    pub a: String,
    /// The other method.
    pub b: String,
    /// Nemenyi's p-value, which allows for the number of pairs.
    pub nemenyi_p: f64,
    /// The signed-rank test's p-value for this pair alone, without the data sets where the two tie.
    pub wilcoxon_p: f64,
    /// That p-value after Holm's adjustment over all pairs.
    pub holm_p: f64,
}

impl Comparison {
    /// Runs the tests at significance level `alpha`.
    pub fn new(table: &ScoreTable, better: Better, alpha: f64) -> Result<Self, CompareError> {
        let (methods, data_sets) = (table.methods().to_vec(), table.data_sets());
        let nemenyi = Nemenyi::new(methods.len(), data_sets)?;
        let critical_difference = nemenyi.critical_difference(alpha)?;
        let friedman = Friedman::tie_corrected(table)?;
        let (mean_ranks, columns) = (table.mean_ranks(better), table.columns());

        let indices: Vec<(usize, usize)> =
            (0..methods.len()).flat_map(|a| (a + 1..methods.len()).map(move |b| (a, b))).collect();
        let wilcoxon_p = indices
            .iter()
            .map(|&(a, b)| Ok(Wilcoxon::paired(&columns[a], &columns[b], Zeros::Drop)?.p))
            .collect::<Result<Vec<f64>, CompareError>>()?;
        let pairs = (indices.iter().zip(&wilcoxon_p).zip(holm(&wilcoxon_p)))
            .map(|((&(a, b), &wilcoxon_p), holm_p)| Pair {
                a: methods[a].clone(),
                b: methods[b].clone(),
                nemenyi_p: nemenyi.p(mean_ranks[a] - mean_ranks[b]),
                wilcoxon_p,
                holm_p,
            })
            .collect();

        Ok(Self {
            friedman_uncorrected: Friedman::from_mean_ranks(&mean_ranks, data_sets)?,
            critical_f: friedman.critical_f(alpha),
            methods,
            data_sets,
            alpha,
            mean_ranks,
            friedman,
            critical_difference,
            pairs,
        })
    }
}
