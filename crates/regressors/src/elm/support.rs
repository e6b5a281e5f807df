//! Telling a region that the fit misses from wrong values: a miss is shared by the rows around it.

use faer::MatRef;

use crate::neighbours::Neighbours;

/// The neighbourhoods that are examined: small ones for a narrow peak, large ones for a ragged boundary.
const SIZES: [usize; 3] = [4, 8, 16];
/// Fewer neighbours than this can be wrong together.
const FEWEST: usize = 3;
/// The chance that a slightly wrong value finds support.
const FALSE_SUPPORT: f64 = 0.01;
/// Equal targets this many spreads out are a code for "missing", wherever they lie.
const CODE: f64 = 100.0;

/// What a row's neighbours say about its residual.
pub(super) struct Support {
    /// The largest residual of the same sign that more of them reach than chance would allow.
    pub(super) level: f64,
    /// They themselves, nearest first.
    pub(super) neighbours: Vec<usize>,
}

/// The support of each of `suspects` among `candidates`. `y` is in spreads, and `scale` is that of the noise.
pub(super) fn find(
    points: MatRef<'_, f64>,
    y: &[f64],
    residuals: &[f64],
    scale: f64,
    suspects: &[usize],
    candidates: &[usize],
) -> Vec<Support> {
    let neighbours = Neighbours::find(points, suspects, candidates, SIZES[2]);
    let mut sorted: Vec<f64> = candidates.iter().map(|&row| residuals[row]).collect();
    sorted.sort_by(f64::total_cmp);
    let of_suspect = |(place, &row): (usize, &usize)| {
        let (sign, neighbours) = (residuals[row].signum(), neighbours.of(place));
        let reaching = |level: f64| match sign > 0.0 {
            true => sorted.len() - sorted.partition_point(|&residual| residual < level),
            false => sorted.partition_point(|&residual| residual <= -level),
        };
        let is_code = |other: usize| y[other] == y[row] && y[row].abs() > CODE;
        let (mut level, mut sizes) = (0.0, Vec::with_capacity(SIZES[2]));
        for size in SIZES {
            let added = neighbours.iter().take(size).skip(sizes.len());
            sizes.extend(added.map(|&other| if is_code(other) { 0.0 } else { sign * residuals[other] }));
            sizes.sort_by(|a, b| b.total_cmp(a));
            for (count, &reached) in (1..).zip(&sizes).skip(FEWEST - 1) {
                // The more harm a wrong value of this size would do, the surer the neighbours must be.
                let allowed = (FALSE_SUPPORT / (1.0 + (reached / (2.0 * scale)).powi(2)))
                    .max(1e-3 / sorted.len() as f64);
                if reached > level && chance(count, sizes.len(), reaching(reached), sorted.len()) < allowed {
                    level = reached;
                }
            }
        }
        Support { level, neighbours: neighbours.to_vec() }
    };
    suspects.iter().enumerate().map(of_suspect).collect()
}

/// An upper bound on the chance that `count` of `drawn` rows are among `marked` of `all`.
fn chance(count: usize, drawn: usize, marked: usize, all: usize) -> f64 {
    let factor =
        |j: usize| (drawn - j) as f64 / (j + 1) as f64 * marked.saturating_sub(j) as f64 / (all - j) as f64;
    (0..count).map(factor).product()
}
