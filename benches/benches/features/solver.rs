//! Each step to convergence, and warm-started paths.

use benches::synthetic::Recipe;
use criterion::{BenchmarkId, Criterion, SamplingMode};
use hq_solver::{Penalty, Problem, Scale, Solver, Step};

pub(crate) fn add(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("solver");
    group.sampling_mode(SamplingMode::Flat);
    for (rows, columns) in [(500, 10), (50_000, 40)] {
        let (table, size) = (Recipe::dense(rows, columns).draw(0), format!("{rows}x{columns}"));
        let problem = Problem::new(&table.x, &table.y).expect("the table is sound");
        let huber = crate::loss("huber");
        for step in [Step::Multiplicative, Step::Additive, Step::Proximal, Step::Accelerated] {
            let solver = Solver { step, ..Solver::new(&huber) };
            group.bench_function(BenchmarkId::new(format!("{step:?}"), &size), |bencher| {
                bencher.iter(|| solver.solve(&problem, Penalty::NONE).expect("the fit converges"));
            });
        }
        for name in ["squared", "huber"] {
            let loss = crate::loss(name);
            let solver = Solver { scale: Scale::Fixed(1.0), ..Solver::new(&loss) };
            let most = solver.l1_max(&problem).expect("the fit converges");
            let penalties = Vec::from_iter((0..100).map(|i| Penalty::l1(most * 0.93_f64.powi(i))));
            group.bench_function(BenchmarkId::new(format!("{name} path"), &size), |bencher| {
                bencher.iter(|| solver.path(&problem, &penalties).expect("the penalties are sound"));
            });
        }
    }
}
