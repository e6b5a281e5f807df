//! Each loss's value and slope, and its weight, over a slice.

use criterion::{BenchmarkId, Criterion, Throughput};
use regressors::losses::{self, Loss, Quantity};

pub(crate) fn add(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("loss");
    for len in [500, 1_000_000] {
        let u = Vec::from_iter((0..len).map(|i| (i as f64).tan()));
        let (mut first, mut second) = (u.clone(), u.clone());
        group.throughput(Throughput::Elements(len));
        for name in losses::names().chain(["welsch+l1l2+huber"]) {
            let loss = crate::loss(name);
            group.bench_function(BenchmarkId::new(format!("{name} rho and psi"), len), |bencher| {
                bencher.iter(|| loss.rho_and_psi(&u, &mut first, &mut second));
            });
            group.bench_function(BenchmarkId::new(format!("{name} weight"), len), |bencher| {
                bencher.iter(|| loss.map(Quantity::Weight, &u, &mut first));
            });
        }
    }
}
