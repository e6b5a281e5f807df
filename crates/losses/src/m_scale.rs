//! The M-estimate of scale: the s at which the mean of ρ(r/s) has a given level.

use crate::Loss;

/// Residuals that are scaled and evaluated together.
const CHUNK: usize = 256;

/// The equation mean ρ(r/s) = `level`. For a bounded loss, half its bound gives a scale that resists half of the rows.
#[derive(Clone, Copy, Debug)]
pub struct MScale<'a> {
    /// The loss ρ.
    pub loss: &'a dyn Loss,
    /// The mean of ρ that is wanted.
    pub level: f64,
    /// The frequency weights of the residuals.
    pub weights: Option<&'a [f64]>,
}

impl MScale<'_> {
    /// Whether the solution is below `scale`. That takes one pass, where solving takes several.
    pub fn is_below(&self, residuals: &[f64], scale: f64) -> bool {
        self.means(residuals, scale).0 < self.level
    }

    /// Solves from a positive `guess`. Where too many residuals are zero for a solution, it is `floor`.
    pub fn solve(&self, residuals: &[f64], guess: f64, floor: f64) -> f64 {
        // Newton's method on ln(mean ρ) against ln s, kept inside a bracket.
        let (least, mut low, mut high) = (floor.ln(), f64::NEG_INFINITY, f64::INFINITY);
        let (mut t, mut reach) = (guess.max(floor).ln(), 1.0);
        for _ in 0..200 {
            let (mean, slope) = self.means(residuals, t.exp());
            let step = (mean / self.level).ln() * mean / slope;
            if step.abs() < 1e-7 {
                return (t + step).exp().max(floor);
            }
            let grows = mean > self.level;
            *(if grows { &mut low } else { &mut high }) = t;
            if high <= least || high - low < 1e-14 {
                break;
            }
            let length = step.abs().min(reach);
            reach *= if length == reach { 2.0 } else { 1.0 };
            let next = if grows { t + length } else { (t - length).max(least) };
            t = if low < next && next < high { next.min(700.0) } else { low.midpoint(high) };
        }
        t.exp().max(floor)
    }

    /// The means of ρ(u) and of u·ψ(u).
    fn means(&self, residuals: &[f64], scale: f64) -> (f64, f64) {
        let [mut u, mut rho, mut psi] = [[0.0; CHUNK]; 3];
        let (mut rho_sum, mut slope_sum, factor) = (0.0, 0.0, scale.recip());
        for (first, chunk) in (0..).step_by(CHUNK).zip(residuals.chunks(CHUNK)) {
            let u = &mut u[..chunk.len()];
            vecmath::map(chunk, u, move |residual| residual * factor);
            self.loss.rho_and_psi(u, &mut rho, &mut psi);
            if let Some(weights) = self.weights {
                let weights = weights.get(first..).unwrap_or_default();
                vecmath::zip_in_place(&mut rho, weights, |rho, weight| rho * weight);
                vecmath::zip_in_place(&mut psi, weights, |psi, weight| psi * weight);
            }
            rho_sum += vecmath::sum(&rho[..chunk.len()]);
            slope_sum += vecmath::dot(u, &psi);
        }
        let total = self.weights.map_or(residuals.len() as f64, vecmath::sum);
        (rho_sum / total, slope_sum / total)
    }
}
