//! Layers against their formulas, written out with the standard library.
#![cfg(test)]

use elm_features::{Activation, Error, Layer, MAX_NODES, Mat};

fn formula(activation: Activation, z: f64) -> f64 {
    match activation {
        Activation::Sigmoid => 1.0 / (1.0 + (-z).exp()),
        Activation::Tanh => z.tanh(),
        Activation::Relu => z.max(0.0),
        Activation::Sine => z.sin(),
        Activation::Radial => (-z * z).exp(),
    }
}

#[test]
fn matrices_blocks_and_rows_follow_the_formula() {
    let x = Mat::from_fn(2101, 3, |i, j| 4.0 * ((i * 3 + j) as f64).sin());
    for activation in Activation::ALL {
        assert_eq!(activation.to_string().to_uppercase().parse(), Ok(activation));
        let layer = Layer::uniform(3, 70, activation, 1).unwrap();
        let z = |i: usize, node: usize| layer.biases()[node] + x.row(i) * layer.weights().col(node);
        let expected = Mat::from_fn(2101, 70, |i, node| formula(activation, z(i, node)));
        assert!((layer.map(x.as_ref()).unwrap() - &expected).norm_max() < 1e-14);
        assert!(
            (layer.map_block(x.subrows(5, 9), &mut Vec::new()).unwrap() - expected.subrows(5, 9)).norm_max()
                < 1e-14
        );
        let mut sums = [10.0, 0.0];
        layer.weighted_sums(&[x[(8, 0)], x[(8, 1)], x[(8, 2)]], &[[1.0; 70], [-2.0; 70]], &mut sums).unwrap();
        assert!(
            (sums[0] - 10.0 - expected.row(8).sum()).abs() < 1e-12
                && (sums[1] + 2.0 * expected.row(8).sum()).abs() < 1e-12
        );
    }
}

#[test]
fn a_seed_fixes_the_layer_and_pruning_keeps_its_nodes() {
    let draw = |nodes: usize, seed: u64| Layer::uniform(4, nodes, Activation::Tanh, seed).unwrap();
    assert_eq!(draw(500, 3).pruned(|node| node < 20), draw(20, 3));
    assert_ne!(draw(20, 3), draw(20, 4));
    let layer = draw(500, 3);
    let (mean, mean_square) = (layer.weights().sum() / 2000.0, layer.weights().squared_norm_l2() / 2000.0);
    assert!(layer.weights().norm_max() < 1.0 && mean.abs() < 0.05 && (mean_square - 1.0 / 3.0).abs() < 0.03);
    let empty = layer.pruned(|_| false);
    assert_eq!(empty.map(Mat::zeros(2, 4).as_ref()).unwrap().shape(), (2, 0));
}

#[test]
fn bad_shapes_and_saved_layers_are_refused() {
    let layer = Layer::uniform(2, 3, Activation::Sine, 0).unwrap();
    assert_eq!(
        layer.map(Mat::zeros(1, 5).as_ref()),
        Err(Error::Shape { what: "inputs", expected: 2, found: 5 })
    );
    assert!(layer.weighted_sums(&[0.0; 2], &[[0.0; 2]], &mut [0.0]).is_err());
    assert_eq!(
        Layer::uniform(2, MAX_NODES + 1, Activation::Sine, 0),
        Err(Error::TooManyNodes(MAX_NODES + 1))
    );
    let infinite = Layer::new(layer.weights(), &[0.0, f64::INFINITY, 0.0], Activation::Sine);
    assert_eq!(infinite, Err(Error::NotFinite { node: 1, value: f64::INFINITY }));
    let saved = serde_json::to_string(&layer).unwrap();
    assert_eq!(serde_json::from_str::<Layer>(&saved).unwrap(), layer);
    let edited = serde_json::from_str::<Layer>(&saved.replace("\"inputs\":2", "\"inputs\":3"));
    assert!(edited.unwrap_err().to_string().contains("there are 6 weights, but the layer needs 9"));
}
