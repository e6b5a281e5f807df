//! Min-max scaling, with or without the wild values.

use crate::columns::median;
use crate::elm::Affine;

/// A value is wild if it lies this many times further from the median than the next one inwards.
const LEAP: f64 = 5.0;

/// The interval that the training values of a column are mapped to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Range {
    /// [0, 1], but for wild values that a wide gap parts from the rest. Those land outside.
    Robust,
    /// [0, 1].
    Unit,
    /// [−1, 1].
    Symmetric,
    /// Wherever they are.
    Raw,
}

impl Range {
    /// At most the share `wild` of the values can count as wild.
    pub(super) fn map_of(self, mut values: Vec<f64>, wild: f64) -> Affine {
        if self == Self::Robust {
            drop_wild(&mut values, wild);
        }
        let (low, high) = (values.iter()).fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), &value| {
            (low.min(value), high.max(value))
        });
        let width = if differ(low, high) { high - low } else { high.abs().max(1.0) };
        match self {
            Self::Robust | Self::Unit => Affine { origin: low, unit: width },
            Self::Symmetric => Affine { origin: low.midpoint(high), unit: 0.5 * width },
            Self::Raw => Affine { origin: 0.0, unit: 1.0 },
        }
    }
}

/// Whether by more than round-off.
fn differ(a: f64, b: f64) -> bool {
    (a - b).abs() > 8.0 * f64::EPSILON * b.abs()
}

/// A long tail has no wide gap, and stays.
fn drop_wild(values: &mut Vec<f64>, share: f64) {
    let centre = median(values, None);
    let mut distances: Vec<f64> =
        values.iter().filter(|&&value| differ(value, centre)).map(|value| (value - centre).abs()).collect();
    let Some(last) = distances.len().checked_sub(1) else { return };
    let (_, &mut mut radius, outer) =
        distances.select_nth_unstable_by(((1.0 - share) * last as f64) as usize, f64::total_cmp);
    outer.sort_unstable_by(f64::total_cmp);
    for &distance in &*outer {
        if distance <= LEAP * radius {
            radius = distance;
        }
    }
    values.retain(|value| (value - centre).abs() <= radius);
}
