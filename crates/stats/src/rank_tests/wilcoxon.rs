//! Wilcoxon's signed-rank test of two methods on the same data sets.

use super::ranks::ranks_tied_by;
use crate::CompareError;
use crate::distributions::normal_tail;

/// The most non-zero differences whose 2ⁿ sign patterns are counted; the count must fit in an `f64`.
const EXACT_LIMIT: usize = 1000;

/// What becomes of pairs whose scores are equal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Zeros {
    /// They are left out before ranking, as Wilcoxon did and as R and SciPy do by default.
    Drop,
    /// They take the lowest ranks, which then count for neither side (Pratt).
    Pratt,
    /// They take the lowest ranks, which count half for each side.
    Split,
}

/// The outcome of the two-sided test.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Wilcoxon {
    /// The smaller of the rank sums of the positive and of the negative differences.
    pub statistic: f64,
    /// The share of all sign flips of the observed ranks, ties included, that are at least as lopsided.
    pub p: f64,
    /// False beyond 1000 non-zero differences, where `p` is the normal approximation.
    pub exact: bool,
}

impl Wilcoxon {
    /// Tests whether `a − b` is symmetric about zero.
    ///
    /// Differences that only round-off tells apart, like 0.3 − 0.2 and 0.2 − 0.1, are tied. Otherwise the
    /// result would depend on the scores' unit.
    pub fn paired(a: &[f64], b: &[f64], zeros: Zeros) -> Result<Self, CompareError> {
        if a.len() != b.len() {
            return Err(CompareError::Unpaired(a.len(), b.len()));
        }
        let pairs = a.iter().copied().zip(b.iter().copied());
        if let Some(index) = pairs.clone().position(|(a, b)| !(a.is_finite() && b.is_finite())) {
            return Err(CompareError::PairNotFinite(index + 1));
        }
        let pairs: Vec<(f64, f64)> = pairs.filter(|(a, b)| a != b || zeros != Zeros::Drop).collect();
        let sizes: Vec<f64> = pairs.iter().map(|(a, b)| (a - b).abs()).collect();
        let round_off = |index: usize| f64::EPSILON * pairs[index].0.abs().max(pairs[index].1.abs());
        let ranks = ranks_tied_by(&sizes, |low, high| {
            let slack = if sizes[low] > 0.0 { 2.0 * (round_off(low) + round_off(high)) } else { 0.0 };
            sizes[high] <= sizes[low] + slack
        });
        let ranks_where = |chosen: fn(&f64, &f64) -> bool| {
            pairs.iter().zip(&ranks).filter(move |((a, b), _)| chosen(a, b)).map(|(_, &rank)| rank)
        };
        let rank_sum = |chosen| ranks_where(chosen).fold(0.0, |sum, rank| sum + rank);

        let smaller = rank_sum(f64::gt).min(rank_sum(f64::lt));
        let signed: Vec<f64> = ranks_where(f64::ne).collect();
        let exact = signed.len() <= EXACT_LIMIT;
        let tail = if exact { exact_tail(&signed, smaller) } else { approximate_tail(&signed, smaller) };
        let shared = if zeros == Zeros::Split { rank_sum(f64::eq) / 2.0 } else { 0.0 };
        Ok(Self { statistic: smaller + shared, p: (2.0 * tail).min(1.0), exact })
    }
}

/// The chance that a random subset of `ranks` sums to at most `limit`.
fn exact_tail(ranks: &[f64], limit: f64) -> f64 {
    let steps_per_rank = if ranks.iter().all(|rank| rank.fract() == 0.0) { 1.0 } else { 2.0 };
    let mut steps: Vec<usize> = ranks.iter().map(|rank| (rank * steps_per_rank) as usize).collect();
    steps.sort_unstable();
    let limit = (limit * steps_per_rank) as usize;
    // `subsets[s]` counts the subsets of the ranks so far that sum to s.
    let mut subsets = vec![1.0];
    for step in steps {
        subsets.resize((subsets.len() + step).min(limit + 1), 0.0);
        // From the top down, one run at a time, so that each run adds counts that this rank has not touched.
        let mut end = subsets.len();
        while end > step {
            let start = (end - step).max(step);
            let (lower, upper) = subsets.split_at_mut(start);
            vecmath::axpy(&mut upper[..end - start], 1.0, &lower[start - step..end - step]);
            end = start;
        }
    }
    vecmath::sum(&subsets) * 0.5_f64.powi(ranks.len() as i32)
}

/// That chance by the normal law with the subset sum's own mean and variance, which allow for ties.
fn approximate_tail(ranks: &[f64], limit: f64) -> f64 {
    let (mean, deviation) = (vecmath::sum(ranks) / 2.0, vecmath::dot(ranks, ranks).sqrt() / 2.0);
    normal_tail((mean - limit - 0.5) / deviation)
}
