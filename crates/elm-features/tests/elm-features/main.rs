//! Layers against their defining formulas.
#![cfg(test)]

use elm_features::{Activation, Adaptive, Error, Layer, MAX_NODES, Mat, MatRef, Metric};

fn points(rows: usize, columns: usize) -> Mat<f64> {
    Mat::from_fn(rows, columns, |i, j| 1.5 * ((i * i * 7 + 13 * i * j + j) as f64).sin())
}

/// One feature, by the standard library's functions.
fn feature(layer: &Layer, row: &[f64], node: usize) -> f64 {
    let products = row.iter().zip(layer.weights().col(node).iter()).map(|(input, weight)| input * weight);
    let z = layer.biases()[node] + products.sum::<f64>();
    match layer.activation() {
        Activation::Sigmoid => 1.0 / (1.0 + (-z).exp()),
        Activation::Tanh => z.tanh(),
        Activation::Relu => z.max(0.0),
        Activation::Sine => z.sin(),
        Activation::Radial => (-z * z).exp(),
    }
}

fn row_of(x: &Mat<f64>, i: usize) -> Vec<f64> {
    x.row(i).iter().copied().collect()
}

fn adaptive<'a>(points: &'a Mat<f64>, emphasis: &'a [f64], metric: &'a Metric) -> Adaptive<'a> {
    Adaptive { points: points.as_ref(), emphasis, metric, gain: 1.0, activation: Activation::Tanh }
}

#[test]
fn a_matrix_a_block_and_a_row_follow_the_formula() {
    for (rows, inputs, nodes) in [(1100, 3, 70), (5, 40, 3), (37, 0, 9), (0, 2, 4)] {
        let x = points(rows, inputs);
        let by_rows = x.transpose().to_owned();
        for activation in Activation::ALL {
            let layer = Layer::uniform(inputs, nodes, activation, 1).unwrap();
            let expected = Mat::from_fn(rows, nodes, |i, node| feature(&layer, &row_of(&x, i), node));
            for x in [x.as_ref(), by_rows.transpose()] {
                assert!((layer.map(x).unwrap() - &expected).norm_max() < 1e-13, "{activation}");
                assert!((layer.map_block(x, &mut Vec::new()).unwrap() - &expected).norm_max() < 1e-13);
            }
            for i in 0..rows.min(5) {
                let mut sums = [0.0, 1.0];
                layer
                    .weighted_sums(&row_of(&x, i), &[vec![1.0; nodes], vec![-2.0; nodes]], &mut sums)
                    .unwrap();
                let total = expected.row(i).sum();
                assert!((sums[0] - total).abs() < 1e-12 && (sums[1] - 1.0 + 2.0 * total).abs() < 1e-12);
            }
        }
    }
}

#[test]
fn gradients_match_finite_differences() {
    let (x, weights) = (points(6, 3), [1.0, -2.0, 0.5, 3.0]);
    for activation in Activation::ALL {
        let layer = Layer::uniform(3, 4, activation, 2).unwrap();
        let moved = |i: usize, j: usize, step: f64| {
            let mut row = row_of(&x, i);
            row[j] += step;
            (0..4).map(|node| weights[node] * feature(&layer, &row, node)).sum::<f64>()
        };
        let expected = Mat::from_fn(6, 3, |i, j| (moved(i, j, 1e-6) - moved(i, j, -1e-6)) / 2e-6);
        assert!(
            (layer.gradients(x.as_ref(), &weights).unwrap() - expected).norm_max() < 1e-7,
            "{activation}"
        );
    }
}

#[test]
fn a_seed_fixes_the_layer_and_a_larger_one_extends_it() {
    let draw = |nodes, seed| Layer::uniform(3, nodes, Activation::Sigmoid, seed).unwrap();
    assert_eq!(draw(20, 5).pruned(|node| node < 8), draw(8, 5));
    assert_ne!(draw(8, 5), draw(8, 6));
    let (first, rest) = (draw(8, 5), draw(20, 5).pruned(|node| node >= 8));
    assert_eq!(first.joined(&rest).unwrap(), draw(20, 5));
}

#[test]
fn adaptive_nodes_lie_on_the_emphasised_point_and_follow_the_metric() {
    let (x, mut emphasis) = (points(200, 4), vec![0.0; 200]);
    emphasis[17] = 1.0;
    let metric =
        Metric::of_gradients(Mat::from_fn(10, 4, |i, j| if j == 2 { i as f64 } else { 0.0 }).as_ref());
    assert!(metric.importances()[2] > 0.95 && (metric.importances().iter().sum::<f64>() - 1.0).abs() < 1e-12);
    let layer = adaptive(&x, &emphasis, &metric).draw(300, 0).unwrap();
    assert!(layer.map(x.subrows(17, 1)).unwrap().norm_max() < 0.01);
    let size = |j: usize| layer.weights().row(j).norm_l1();
    assert!([0, 1, 3].iter().all(|&j| size(2) > 3.0 * size(j)));
}

#[test]
fn bad_shapes_sizes_and_files_are_refused() {
    let layer = Layer::uniform(2, 3, Activation::Tanh, 0).unwrap();
    assert_eq!(layer.map(points(4, 3).as_ref()), Err(Error::Shape { what: "inputs", expected: 2, found: 3 }));
    assert!(layer.weighted_sums(&[0.0; 2], &[[1.0; 2]], &mut [0.0]).is_err());
    assert_eq!(
        Layer::uniform(2, MAX_NODES + 1, Activation::Tanh, 0),
        Err(Error::TooManyNodes(MAX_NODES + 1))
    );
    let infinite =
        Layer::new(MatRef::from_row_major_slice(&[1.0, f64::INFINITY], 1, 2), &[0.0; 2], Activation::Tanh);
    assert_eq!(infinite, Err(Error::NotFinite { node: 1, value: f64::INFINITY }));
    assert_eq!(adaptive(&points(2, 2), &[0.0; 2], &Metric::even(2)).draw(5, 0), Err(Error::NoCentre));

    let saved = serde_json::to_string(&layer).unwrap();
    assert_eq!(serde_json::from_str::<Layer>(&saved).unwrap(), layer);
    assert!(serde_json::from_str::<Layer>(&saved.replace("\"inputs\":2", "\"inputs\":3")).is_err());
}
