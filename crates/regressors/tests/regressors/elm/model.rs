//! Predicting from a fitted machine, saving it, and its leverages.

use regressors::{Elm, ElmModel, LayerKind, Linear, Predictor, Strength};
use serde_json::{Value, json};

use super::{Table, assert_below, row_of, small, wave};
use crate::linear::under;

#[test]
fn a_row_has_the_same_bits_anywhere_and_allocates_nothing() {
    let model = Table::new(1, (100, 3), wave, 0.1).fit(&Elm::default()).model;
    let x = Table::new(2, (2100, 3), wave, 0.0).x;
    let all = model.predict(x.as_ref()).unwrap();
    assert_eq!(model.predict(x.subrows(7, 2050)).unwrap(), all[7..2057]);
    for i in [0, 1, 2047, 2048, 2099] {
        let row = row_of(&x, i);
        let counted = allocation_counter::measure(|| assert_eq!(model.predict_one(&row), Ok(all[i])));
        assert_eq!(counted.count_total, 0);
    }
}

#[test]
fn a_saved_model_opens_whole_and_a_damaged_one_is_refused() {
    let model = Table::new(3, (100, 2), wave, 0.1).fit(&small(Linear::default())).model;
    let text = serde_json::to_string(&model).unwrap();
    assert_eq!(serde_json::from_str::<ElmModel>(&text).unwrap(), model);
    for (part, damage) in [
        ("/limits", json!([[1.0, 0.0]])),
        ("/outputs", json!([])),
        ("/network/shortcuts", json!(false)),
        ("/network/scaling/0/unit", json!(0.0)),
        ("/network/warps/1/knots", json!([])),
        ("/network/layer/biases", json!([0.0])),
    ] {
        let mut saved: Value = serde_json::from_str(&text).unwrap();
        *saved.pointer_mut(part).unwrap() = damage;
        assert!(serde_json::from_value::<ElmModel>(saved).is_err(), "{part}");
    }
}

#[test]
fn leverages_add_up_to_the_parameters_and_single_out_a_remote_row() {
    let mut table = Table::new(4, (200, 2), wave, 0.1);
    (table.x[(9, 0)], table.x[(9, 1)]) = (2.0, -2.0);
    let readout = Linear { l2: Strength::Fixed(0.0), ..under("squared") };
    let plain = table.fit(&Elm { layer: LayerKind::Uniform, nodes: Some(6), readout, ..Elm::default() });
    let total: f64 = plain.leverages(&table.data()).unwrap().unwrap().iter().sum();
    assert_below("total", (total - 7.0).abs(), 1e-6);

    let leverages = table.fit(&Elm::default()).leverages(&table.data()).unwrap().unwrap();
    assert!(leverages.iter().all(|&other| other > 0.0 && other <= leverages[9]) && leverages[9] <= 1.0);
}
