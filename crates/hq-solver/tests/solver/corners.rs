use faer::linalg::solvers::Solve;
use faer::{Col, Mat};
use hq_solver::{Coefficients, Penalty, Problem, Scale, Solver};
use losses::{Absolute, Quantile};
use proptest::prelude::*;

use crate::{Data, assert_all_close, seeded};

/// A piecewise linear objective is least at a vertex: where three residuals or slopes are zero.
fn vertices(data: &Data) -> Vec<Coefficients> {
    let mut planes = vec![[0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0]];
    planes.extend((0..data.y.len()).map(|i| [1.0, data.x[(i, 0)], data.x[(i, 1)], data.y[i]]));
    let triples = (0..planes.len()).flat_map(|a| (0..a).flat_map(move |b| (0..b).map(move |c| [a, b, c])));
    let meet = |triple: [usize; 3]| {
        let point = Mat::from_fn(3, 3, |i, j| planes[triple[i]][j])
            .partial_piv_lu()
            .solve(Col::from_fn(3, |i| planes[triple[i]][3]));
        Coefficients { intercept: point[0], slopes: vec![point[1], point[2]] }
    };
    triples.map(meet).collect()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn quantile_fits_reach_the_best_vertex(seed: u64, tau in 0.05..0.95, l1 in prop_oneof![Just(0.0), 0.01..0.3], tied: bool) {
        let mut data = Data::dirty(seed, 19, 2);
        if tied {
            data = Data { x: Mat::from_fn(19, 2, |i, j| data.x[(i, j)].round()), y: data.y.iter().map(|y| (y / 2.0).round()).collect() };
        }
        let (loss, penalty) = (Quantile::new(tau).unwrap(), Penalty::l1(l1));
        let scale = if l1 == 0.0 { Scale::Mad } else { Scale::Fixed(1.0) };
        let solution = Solver { scale, ..Solver::new(&loss) }.solve(&Problem::new(&data.x, &data.y).unwrap(), penalty).unwrap();
        let value = |fit: &Coefficients| data.objective(fit, &loss, 1.0, penalty);
        let best = vertices(&data).iter().map(value).fold(f64::INFINITY, f64::min);
        assert_all_close(&[value(&solution.coefficients)], &[best], 1e-11, 0.0);
    }
}

#[test]
fn a_large_median_fit_passes_through_as_many_rows_as_it_has_parameters() {
    let data = Data::dirty(5, 20_000, 7);
    let solution = Solver::new(&Absolute::default())
        .solve(&Problem::new(&data.x, &data.y).unwrap(), Penalty::NONE)
        .unwrap();
    let residuals = data.residuals(&solution.coefficients);
    let on: Vec<usize> = (0..20_000).filter(|&i| residuals[i].abs() < 1e-10).collect();
    assert_eq!(on.len(), 8);
    // It is optimal if those rows can balance the others' signs with multipliers in [−1, 1].
    let entry = |i: usize, j: usize| if j == 0 { 1.0 } else { data.x[(i, j - 1)] };
    let pull = Col::from_fn(8, |j| {
        (0..20_000).filter(|i| !on.contains(i)).map(|i| residuals[i].signum() * entry(i, j)).sum::<f64>()
    });
    assert!(Mat::from_fn(8, 8, |j, k| entry(on[k], j)).partial_piv_lu().solve(pull).norm_max() <= 1.0);
}
