//! |u| with its corner rounded off: the building block of the piecewise linear losses.

/// The least distance from a corner at which a weight is taken, since the weight at the corner is infinite.
const WEIGHT_FLOOR: f64 = 1e-12;

/// |u| beyond `width`, and within it the parabola (u²/width + width)/2, which lies above |u| and meets it smoothly.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Corner {
    pub(crate) width: f64,
}

impl Corner {
    #[inline(always)]
    pub(crate) fn value(self, u: f64) -> f64 {
        if u.abs() < self.width { 0.5 * (u * u / self.width + self.width) } else { u.abs() }
    }

    #[inline(always)]
    pub(crate) fn slope(self, u: f64) -> f64 {
        u / u.abs().max(self.width).max(f64::MIN_POSITIVE)
    }

    #[inline(always)]
    pub(crate) fn curvature(self, u: f64) -> f64 {
        if u.abs() < self.width { 1.0 / self.width } else { 0.0 }
    }

    #[inline(always)]
    pub(crate) fn weight(self, u: f64) -> f64 {
        1.0 / u.abs().max(if self.width > 0.0 { self.width } else { WEIGHT_FLOOR })
    }
}
