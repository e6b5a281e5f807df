//! The weights λ ≥ 0 that give an ensemble's estimator the least variance, mean(ψ²)/mean(ψ′)².
//!
//! With M the means of ψₐψᵦ and d those of ψₐ′, that is λᵀMλ/(λᵀd)². On the members with λ > 0, its minimum has
//! λ ∝ M⁻¹d and the value 1/λᵀd. There are so few members that every subset of them is tried.

use std::sync::Arc;

use faer::linalg::solvers::Solve;
use faer::{Col, Mat, Side};
use losses::{Bisquare, Ensemble, Loss, Member, Quantity};

use crate::Error;
use crate::linear::task::Task;

const CHUNK: usize = 512;
/// A member is added only if it lowers the variance by this share.
const WORTH_A_MEMBER: f64 = 0.002;

struct Moments {
    members: Vec<Bisquare>,
    products: Mat<f64>,
    slopes: Col<f64>,
}

/// The ensemble of one bisquare.
pub(super) fn single(width: f64) -> Result<Ensemble, Error> {
    Ok(member(width, 1.0)?.into())
}

fn member(width: f64, weight: f64) -> Result<Member, Error> {
    Ok(Member::new(format!("bisquare:{width}"), weight, Arc::new(Bisquare::new(width)?))?)
}

/// The best ensemble of bisquares of these `widths`, the widest last. Its weights sum to 1.
pub(super) fn least_variance(
    widths: &[f64],
    residuals: &[f64],
    scale: f64,
    task: &Task<'_>,
) -> Result<Ensemble, Error> {
    let members = widths.iter().map(|&width| Bisquare::new(width)).collect::<Result<_, _>>()?;
    let mut moments = Moments {
        members,
        products: Mat::zeros(widths.len(), widths.len()),
        slopes: Col::zeros(widths.len()),
    };
    let rows = task.targets.observations();
    let per_weight = rows / task.targets.total_weight();
    for (first, residuals) in (0..).step_by(CHUNK).zip(residuals.chunks(CHUNK)) {
        let u: Vec<f64> = residuals.iter().map(|residual| residual / scale).collect();
        let weights: Vec<f64> =
            (first..first + u.len()).map(|row| per_weight * task.targets.weight(row)).collect();
        moments.add(&u, &weights);
    }

    // Rows of normal noise are mixed in, so that a chance feature of a small sample is not learned.
    let pseudo_rows = (1000.0 * task.parameters() as f64 / rows).max(20.0);
    let grid: Vec<f64> = (0..100).map(|i| 0.05 * (f64::from(i) + 0.5)).collect();
    let mut density: Vec<f64> = grid.iter().map(|u| vecmath::exp(-0.5 * u * u)).collect();
    let factor = pseudo_rows / vecmath::sum(&density);
    vecmath::map_in_place(&mut density, |value| value * factor);
    moments.add(&grid, &density);

    let subsets = (1..1_u32 << widths.len()).filter_map(|subset| moments.solve(subset));
    let (_, best) = subsets.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    let total: f64 = best.iter().map(|&(_, weight)| weight).sum();
    let members = best.into_iter().map(|(place, weight)| member(widths[place], weight / total));
    Ensemble::from_members(members.collect::<Result<_, _>>()?).map_or_else(|| single(super::WIDEST), Ok)
}

impl Moments {
    fn add(&mut self, u: &[f64], weights: &[f64]) {
        let (mut psi, mut values) = (Mat::zeros(u.len(), self.members.len()), vec![0.0; u.len()]);
        for (a, member) in self.members.iter().enumerate() {
            member.map(Quantity::PsiPrime, u, &mut values);
            self.slopes[a] += vecmath::dot(&values, weights);
            member.map(Quantity::Psi, u, psi.col_as_slice_mut(a));
            values.copy_from_slice(weights);
            vecmath::zip_in_place(&mut values, psi.col_as_slice(a), |weight, psi| weight * psi);
            (0..=a).for_each(|b| self.products[(a, b)] += vecmath::dot(&values, psi.col_as_slice(b)));
        }
    }

    /// The merit and the weights of the members whose bits are set, if all weights are positive.
    fn solve(&self, subset: u32) -> Option<(f64, Vec<(usize, f64)>)> {
        let places: Vec<usize> = (0..self.members.len()).filter(|place| subset >> place & 1 == 1).collect();
        let products = Mat::from_fn(places.len(), places.len(), |a, b| self.products[(places[a], places[b])]);
        let slopes = Col::from_fn(places.len(), |a| self.slopes[places[a]]);
        let weights = products.llt(Side::Lower).ok()?.solve(&slopes);
        let merit = (weights.transpose() * &slopes) * (1.0 - WORTH_A_MEMBER * places.len() as f64);
        weights
            .iter()
            .all(|&weight| weight > 0.0)
            .then(|| (merit, places.into_iter().zip(weights.iter().copied()).collect()))
    }
}
