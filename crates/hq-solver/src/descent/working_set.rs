//! The parameters that a model covers. Under an L1 penalty most stay at zero, and need no place in it.

use super::objective::{Objective, Point};

/// Up to this many parameters, one factorisation of all costs less than several of some.
const ALWAYS_ALL: usize = 128;

/// The unpenalised and nonzero parameters first, then at least `spare` of those closest to entering.
pub(super) fn choose(objective: &Objective<'_>, point: &Point, spare: usize) -> Vec<usize> {
    let (all, l1) = (objective.rows.free_parameters(), &objective.penalties.l1);
    if !objective.penalties.sparse {
        return all.collect();
    }
    let few = all.len() <= ALWAYS_ALL;
    let (mut chosen, mut others): (Vec<usize>, Vec<usize>) =
        all.partition(|&j| j == 0 || point.theta[j] != 0.0);
    let steepness = |j: usize| point.totals.gradient[j].abs() / l1[j];
    let steeper = |&a: &usize, &b: &usize| steepness(b).total_cmp(&steepness(a)).then(a.cmp(&b));
    let room = spare.max(32).max(chosen.len() / 2);
    if !few && room < others.len() {
        others.select_nth_unstable_by(room, steeper);
        others.truncate(room);
    }
    // The likeliest to enter then have the shortest way through the factor.
    others.sort_unstable_by(steeper);
    chosen.append(&mut others);
    chosen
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
