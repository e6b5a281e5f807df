//! The parameters that a model covers. Under an L1 penalty most stay at zero, and need no place in it.

use super::objective::{Objective, Point};

/// Up to this many parameters, one factorisation of all costs less than several of some.
const ALWAYS_ALL: usize = 128;
/// Zero parameters that a model has room for in any case.
const LEAST_SPARE: usize = 32;

/// Whether a model leaves parameters out.
pub(super) fn is_partial(objective: &Objective<'_>) -> bool {
    objective.penalties.sparse && objective.rows.free_parameters().len() > ALWAYS_ALL
}

/// The unpenalised and nonzero parameters first, then at least `spare` of those closest to entering.
pub(super) fn choose(objective: &Objective<'_>, point: &Point, spare: usize) -> Vec<usize> {
    let (all, l1) = (objective.rows.free_parameters(), &objective.penalties.l1);
    if !objective.penalties.sparse {
        return all.collect();
    }
    let (mut chosen, others): (Vec<usize>, Vec<usize>) = all.partition(|&j| j == 0 || point.theta[j] != 0.0);
    let mut others: Vec<(f64, usize)> =
        others.into_iter().map(|j| (point.totals.gradient[j].abs() / l1[j], j)).collect();
    let steeper = |a: &(f64, usize), b: &(f64, usize)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1));
    let entering = others.iter().filter(|&&(steepness, _)| steepness > 1.0).count();
    let room = spare.max(LEAST_SPARE).max(chosen.len().min(2 * entering));
    if is_partial(objective) && room < others.len() {
        others.select_nth_unstable_by(room, steeper);
        others.truncate(room);
    }
    // The likeliest to enter then have the shortest way through the factor.
    others.sort_unstable_by(steeper);
    chosen.extend(others.into_iter().map(|(_, j)| j));
    chosen
}

/// Whether `theta` would be optimal if no L1 penalty were changed by more than `tolerance` of itself.
pub(super) fn is_balanced(
    objective: &Objective<'_>,
    theta: &[f64],
    gradient: &[f64],
    tolerance: f64,
) -> bool {
    (1..theta.len()).all(|j| {
        let l1 = objective.penalties.l1[j];
        let excess = if theta[j] == 0.0 {
            gradient[j].abs() - l1
        } else {
            (gradient[j] + l1.copysign(theta[j])).abs()
        };
        excess <= tolerance * l1
    })
}

/// Whether a parameter outside `covered` should move.
pub(super) fn is_too_small(objective: &Objective<'_>, point: &Point, covered: &[usize]) -> bool {
    let all = objective.rows.free_parameters();
    if covered.len() == all.len() {
        return false;
    }
    let mut outside = vec![true; all.end];
    covered.iter().for_each(|&j| outside[j] = false);
    let should_move = |j: usize| {
        point.theta[j] != 0.0 || point.totals.gradient[j].abs() > objective.penalties.l1[j] * (1.0 + 1e-10)
    };
    all.into_iter().any(|j| outside[j] && should_move(j))
}
