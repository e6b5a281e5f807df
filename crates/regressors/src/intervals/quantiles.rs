//! A distribution kept as a few of its quantiles.

use serde::{Deserialize, Serialize};
use stats::distributions::{normal_quantile, normal_tail, student_quantile};

use super::Sample;
use crate::Error;
use crate::error::require;

const KNOTS: usize = 49;
/// The tail beyond the last value is that of Student's t with this many degrees of freedom, or fewer in a tiny sample.
const TAIL_FREEDOM: f64 = 5.0;
/// The normal score up to which a tail that lost its end to bad rows is taken as it is.
const LAST_WHOLE_SCORE: f64 = 1.65;

/// Quantiles at evenly spaced normal scores, from the level 1/(rows + 1) to the level rows/(rows + 1).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub(super) struct Quantiles {
    rows: f64,
    quantiles: Vec<f64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Unchecked {
    rows: f64,
    quantiles: Vec<f64>,
}

impl TryFrom<Unchecked> for Quantiles {
    type Error = &'static str;

    fn try_from(Unchecked { rows, quantiles }: Unchecked) -> Result<Self, Self::Error> {
        if !(2.0..=1e15).contains(&rows) {
            return Err("intervals must rest on 2 to 1e15 rows");
        }
        if quantiles.len() < 2 || !quantiles.is_sorted() || !quantiles.iter().all(|value| value.is_finite()) {
            return Err("the quantiles of intervals must be two or more finite numbers in rising order");
        }
        Ok(Self { rows, quantiles })
    }
}

impl Quantiles {
    /// `cut` says whether the lower and the upper end of the sample were cut off.
    pub(super) fn new(sample: &Sample, cut: [bool; 2]) -> Self {
        let total = vecmath::sum(&sample.weights);
        // A new value falls below the k-th smallest of n with probability k/(n + 1), whatever their distribution.
        let mut below = 0.0;
        let level_of = |weight: &f64| {
            below += weight;
            (below - 0.5 * weight + 0.5) / (total + 1.0)
        };
        let levels: Vec<f64> = sample.weights.iter().map(level_of).collect();
        let at_score = |score: f64| {
            let level = normal_tail(-score);
            let next = levels.partition_point(|&other| other < level).clamp(1, levels.len().max(2) - 1);
            let gap = levels.get(next).map_or(1.0, |upper| upper - levels[next - 1]);
            interpolate(
                &sample.values,
                (next - 1) as f64 + ((level - levels[next - 1]) / gap).clamp(0.0, 1.0),
            )
        };
        let mut kept = Self { rows: total.max(2.0), quantiles: Vec::new() };
        let (middle, last_score) = (at_score(0.0), kept.last_score());
        let knot = |place: usize| {
            let score = last_score * (2.0 * place as f64 / (KNOTS - 1) as f64 - 1.0);
            let measured = at_score(score);
            if !cut[usize::from(score > 0.0)] || score.abs() <= LAST_WHOLE_SCORE {
                return measured;
            }
            // Some good rows went with the bad ones. The tail is at least a normal one.
            let reach =
                (at_score(LAST_WHOLE_SCORE.copysign(score)) - middle) * score.abs() / LAST_WHOLE_SCORE;
            if reach.abs() > (measured - middle).abs() { middle + reach } else { measured }
        };
        kept.quantiles = (0..KNOTS).map(|place| knot(place).clamp(f64::MIN, f64::MAX)).collect();
        kept.quantiles.sort_by(f64::total_cmp);
        kept
    }

    /// The share of new values expected beyond the last quantile, on one side.
    pub(super) fn last_tail(&self) -> f64 {
        1.0 / (self.rows + 1.0)
    }

    fn last_score(&self) -> f64 {
        -normal_quantile(self.last_tail())
    }

    /// The range that leaves out (1 − `level`)/2 on each side.
    pub(super) fn central(&self, level: f64) -> Result<(f64, f64), Error> {
        require(level > 0.0 && level < 1.0, "the level", level, "between 0 and 1")?;
        let tail = 0.5 * (1.0 - level);
        // From −1 at the first quantile to 1 at the last.
        let at = |place: f64| {
            interpolate(&self.quantiles, 0.5 * (place + 1.0) * (self.quantiles.len() - 1) as f64)
        };
        if tail >= self.last_tail() {
            let place = (-normal_quantile(tail) / self.last_score()).clamp(0.0, 1.0);
            return Ok((at(-place), at(place)));
        }
        let freedom = TAIL_FREEDOM.min(self.rows - 1.0);
        let growth = student_quantile(tail, freedom) / student_quantile(self.last_tail(), freedom) - 1.0;
        // Each side grows by its own length, but a side that happens to be short by at least the mean of both.
        let length = |side: f64| (at(side) - at(0.0)).abs().max(0.5 * at(1.0) - 0.5 * at(-1.0));
        Ok((at(-1.0) - growth * length(-1.0), at(1.0) + growth * length(1.0)))
    }
}

/// The value at a fractional place.
fn interpolate(values: &[f64], place: f64) -> f64 {
    let (lower, fraction) = (values[place as usize], place.fract());
    let upper = values.get(place as usize + 1).copied().unwrap_or(lower);
    (lower * (1.0 - fraction) + upper * fraction).clamp(lower, upper)
}
