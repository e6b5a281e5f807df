//! Ending the course of a scale that would never settle. The fit then converges at the scale where it ends.

/// A scale that turns this often has no fixed point that draws it in.
const MOST_TURNS: usize = 200;
/// A turn is wide beyond this share of the scale.
const WIDE: f64 = 0.01;
/// After this many renewals, a scale below this share of a typical target's distance from the median
/// is creeping towards an exact fit.
const PATIENCE: usize = 100;
const EXACT: f64 = 1e-7;

#[derive(Default)]
pub(super) struct Course {
    pub(super) has_ended: bool,
    renewals: usize,
    turns: usize,
    /// The largest scale in the later half of the turns.
    peak: f64,
}

impl Course {
    /// Returns the scale to end at, if it is time. `swing` is the width of a change of direction.
    ///
    /// Unless the fit `can_jump` as the scale moves, there is a fixed point, which is worth far more turns.
    pub(super) fn follow(
        &mut self,
        scale: f64,
        swing: Option<f64>,
        can_jump: bool,
        typical: f64,
    ) -> Option<f64> {
        self.renewals += 1;
        self.turns += match swing {
            Some(WIDE..) if can_jump => 10,
            Some(width) => usize::from(can_jump || width >= WIDE),
            None => 0,
        };
        if 2 * self.turns >= MOST_TURNS {
            self.peak = self.peak.max(scale);
        }
        self.has_ended = self.turns >= MOST_TURNS || self.renewals > PATIENCE && scale < EXACT * typical;
        self.has_ended.then_some(self.peak.max(scale))
    }
}
