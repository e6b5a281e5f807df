//! Linear fits, their standard errors, online updates and predictions.

use std::hint::black_box;

use benches::synthetic::Recipe;
use criterion::{BenchmarkId, Criterion, SamplingMode};
use regressors::{Linear, Online, Predictor, Regressor, Stopping, Strength};

use crate::{data, loss};

pub(crate) fn add(criterion: &mut Criterion) {
    let tuned = |name: &str| Linear { l1: Strength::CrossValidated, ..Linear::with_loss(loss(name)) };
    let estimators = [
        ("default", Linear::default()),
        ("MM-estimate", Linear::with_loss(loss("bisquare"))),
        ("S-estimate", Linear { stopping: Stopping::steps(0), ..Linear::with_loss(loss("bisquare")) }),
        ("squared l1 cv", tuned("squared")),
        ("huber l1 cv", tuned("huber")),
    ];
    let mut group = criterion.benchmark_group("linear");
    group.sampling_mode(SamplingMode::Flat);
    for (rows, columns) in [(500, 10), (50_000, 20)] {
        let (table, size) = (Recipe::dense(rows, columns).draw(0), format!("{rows}x{columns}"));
        let data = data(&table);
        for (name, linear) in &estimators {
            group.bench_function(BenchmarkId::new(*name, &size), |bencher| {
                bencher.iter(|| linear.fit(&data).expect("the fit converges"));
            });
        }
        let fit = Linear::default().fit(&data).expect("the fit converges");
        group.bench_function(BenchmarkId::new("standard errors", &size), |bencher| {
            bencher.iter(|| fit.inference(&data).expect("the rows are the fit's"));
        });
        // The learner goes on from one timed batch to the next, as it does in a stream.
        let mut online = Online::linear(&Linear::default(), columns).expect("the settings are sound");
        group.bench_function(BenchmarkId::new("online update", &size), |bencher| {
            bencher.iter(|| online.update(&data).expect("the rows are sound"));
        });
    }

    let table = Recipe::dense(1_000_000, 12).draw(0);
    let model = Linear::default().fit(&data(&table)).expect("the fit converges").model;
    let row = Vec::from_iter(table.x.row(0).iter().copied());
    group.bench_function("predict one row", |bencher| bencher.iter(|| model.predict_one(black_box(&row))));
    group
        .bench_function("predict a million rows", |bencher| bencher.iter(|| model.predict(table.x.as_ref())));
}
