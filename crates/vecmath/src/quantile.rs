//! Medians and quantiles in linear time.

use crate::bracket::Bracket;

/// Φ⁻¹(0.75): the median absolute value of a standard normal variable.
pub const NORMAL_MAD: f64 = 0.674_489_750_196_081_7;

/// The median, or `None` of no values. Reorders `values`.
pub fn median(values: &mut [f64]) -> Option<f64> {
    quantile(values, 0.5)
}

/// The quantile at `level` in [0, 1], interpolated linearly as in R and NumPy. Reorders `values`.
///
/// `None` if there are no values or the level is out of range.
pub fn quantile(values: &mut [f64], level: f64) -> Option<f64> {
    let position = Position::new(values.len(), level)?;
    let copy = |first: usize, out: &mut [f64]| out.copy_from_slice(&values[first..][..out.len()]);
    Some(position.in_bracket(values.len(), &copy).unwrap_or_else(|| position.among(values)))
}

/// The median, perhaps weighted, of `len` values that need not be stored: `fill(first, out)` writes those from
/// `first` on.
pub fn median_of(
    len: usize,
    weights: Option<&[f64]>,
    fill: impl Fn(usize, &mut [f64]) + Sync,
) -> Option<f64> {
    let all = || {
        let mut values = vec![0.0; len];
        fill(0, &mut values);
        values
    };
    let position = Position::new(len, 0.5)?;
    match weights {
        Some(weights) => weighted_median(&all(), weights),
        None => Some(position.in_bracket(len, &fill).unwrap_or_else(|| position.among(&mut all()))),
    }
}

/// A place in the sorted values, this `fraction` of the way from one `rank` to the next.
#[derive(Clone, Copy)]
struct Position {
    rank: usize,
    fraction: f64,
}

impl Position {
    fn new(len: usize, level: f64) -> Option<Self> {
        let place = level * len.checked_sub(1)? as f64;
        (0.0..=1.0).contains(&level).then(|| Self { rank: place as usize, fraction: place.fract() })
    }

    fn in_bracket(self, len: usize, fill: &(impl Fn(usize, &mut [f64]) + Sync)) -> Option<f64> {
        let Bracket { below, mut inside } = Bracket::around(self.rank, len, fill)?;
        Some(Self { rank: self.rank - below, ..self }.among(&mut inside))
    }

    fn among(self, values: &mut [f64]) -> f64 {
        let Self { rank, fraction } = self;
        let (_, &mut lower, above) = values.select_nth_unstable_by(rank, f64::total_cmp);
        if fraction == 0.0 {
            return lower;
        }
        let upper = above.iter().copied().fold(f64::INFINITY, f64::min);
        if upper == lower { lower } else { lower * (1.0 - fraction) + upper * fraction }
    }
}

/// The median where each value counts by its weight. Whole weights act as repeated values.
///
/// `None` if no weight is positive.
pub fn weighted_median(values: &[f64], weights: &[f64]) -> Option<f64> {
    weighted_quantile(values, weights, 0.5)
}

/// The value below which a share `level` of the weight lies, or the midpoint where a gap splits it exactly.
///
/// `None` if no weight is positive or the level is outside [0, 1].
pub fn weighted_quantile(values: &[f64], weights: &[f64], level: f64) -> Option<f64> {
    let mut pairs: Vec<(f64, f64)> =
        values.iter().copied().zip(weights.iter().copied()).filter(|pair| pair.1 > 0.0).collect();
    if pairs.is_empty() || !(0.0..=1.0).contains(&level) {
        return None;
    }
    let weight_of = |pairs: &[(f64, f64)]| pairs.iter().map(|pair| pair.1).sum::<f64>();
    let total = weight_of(&pairs);
    // Fractional weights reach an exact split only up to round-off.
    let slack = 1e-12 * total;
    let mut wanted = level * total;
    let mut next_above = None;
    let mut rest = pairs.as_mut_slice();
    loop {
        let (below, &mut (value, weight), above) =
            rest.select_nth_unstable_by(rest.len() / 2, |a, b| a.0.total_cmp(&b.0));
        let weight_below = weight_of(below);
        let left_over = wanted - weight_below - weight;
        if !below.is_empty() && wanted <= weight_below + slack {
            (rest, next_above) = (below, Some(value));
        } else if !above.is_empty() && left_over > slack {
            (rest, wanted) = (above, left_over);
        } else if left_over < -slack {
            return Some(value);
        } else {
            let next = above.iter().map(|pair| pair.0).reduce(f64::min).or(next_above);
            return Some(next.map_or(value, |next| value.midpoint(next)));
        }
    }
}
