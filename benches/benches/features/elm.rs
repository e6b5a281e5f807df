//! The hidden layer, ELM fits and ELM predictions.

use std::hint::black_box;

use benches::synthetic::{Recipe, Table};
use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use elm_features::{Activation, Adaptive, Layer, Mat, Metric};
use regressors::{Elm, LayerKind, Linear, Predictor, Regressor, Strength};

use crate::{data, loss};

pub(crate) fn add(criterion: &mut Criterion) {
    layer(criterion);
    fits(criterion);
    predictions(criterion);
}

fn curved(rows: usize, columns: usize) -> Table {
    Recipe { curved: true, ..Recipe::dense(rows, columns) }.draw(0)
}

fn layer(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("layer");
    for (rows, inputs, nodes) in [(500, 5, 30), (20_000, 20, 300)] {
        let (x, size) = (curved(rows, inputs).x, format!("{rows}x{inputs}x{nodes}"));
        let mut features = Mat::zeros(rows, nodes);
        group.throughput(Throughput::Elements((rows * nodes) as u64));
        for activation in Activation::ALL {
            let layer = Layer::uniform(inputs, nodes, activation, 0).expect("the layer is small");
            group.bench_function(BenchmarkId::new(activation.name(), &size), |bencher| {
                bencher.iter(|| layer.map_into(x.as_ref(), features.as_mut()));
            });
        }
        let (emphasis, metric) = (&vec![1.0; rows], &Metric::even(inputs));
        let recipe =
            Adaptive { points: x.as_ref(), emphasis, metric, gain: 1.0, activation: Activation::Tanh };
        group.throughput(Throughput::Elements(nodes as u64));
        group.bench_function(BenchmarkId::new("draw", &size), |bencher| {
            bencher.iter(|| recipe.draw(nodes, black_box(0)));
        });
    }
}

fn fits(criterion: &mut Criterion) {
    let huber = Linear::with_loss(loss("huber"));
    let under = |readout: Linear| Elm { readout, ..Elm::default() };
    let given = under(Linear { l2: Strength::Fixed(1e-6), ..huber.clone() });
    let estimators = [
        ("default", Elm::default()),
        ("huber", under(huber)),
        ("l1 cv", under(Linear { l1: Strength::CrossValidated, ..Linear::default() })),
        ("uniform", Elm { layer: LayerKind::Uniform, nodes: Some(100), ..given }),
    ];
    let mut group = criterion.benchmark_group("elm fit");
    group.sampling_mode(SamplingMode::Flat);
    for (rows, inputs) in [(200, 4), (4000, 12)] {
        let table = curved(rows, inputs);
        for (name, elm) in &estimators {
            group.bench_function(BenchmarkId::new(*name, format!("{rows}x{inputs}")), |bencher| {
                bencher.iter(|| elm.fit(&data(&table)).expect("the fit converges"));
            });
        }
    }
}

fn predictions(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("elm predict");
    group.sampling_mode(SamplingMode::Flat);
    let (table, many) = (curved(1000, 12), curved(1_000_000, 12).x);
    let row: Vec<f64> = table.x.row(0).iter().copied().collect();
    for (name, nodes) in [("100 nodes", Some(100)), ("default", None)] {
        let model = Elm { nodes, ..Elm::default() }.fit(&data(&table)).expect("the fit converges").model;
        group.bench_function(BenchmarkId::new(name, "one row"), |bencher| {
            bencher.iter(|| model.predict_one(black_box(&row)));
        });
        group.bench_function(BenchmarkId::new(name, "a million rows"), |bencher| {
            bencher.iter(|| model.predict(many.as_ref()));
        });
    }
}
