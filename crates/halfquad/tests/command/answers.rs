//! The flags reach the estimators, and their answers reach the user.

use serde_json::{Value, json};

use crate::folder::{Folder, assert_near, assert_says, numbers};

fn reference(folder: &Folder, file: &str) -> Vec<Value> {
    folder.fetch(file, "reference.json");
    serde_json::from_str(&folder.read("reference.json")).unwrap()
}

#[test]
fn json_has_the_promised_keys_and_keeps_the_columns_order() {
    let folder = Folder::new();
    folder.fetch("reference/stackloss.csv", "s.csv");
    let text = folder.run("fit s.csv --json");
    let fit: Value = serde_json::from_str(&text).unwrap();
    for key in ["rows", "intercept", "scale", "l1", "l2", "objective", "iterations"] {
        assert!(fit[key].is_number(), "{key}");
    }
    assert!(["read", "fit", "inference"].iter().all(|key| fit["seconds"][key].is_number()));
    assert!(fit["outliers"].is_array() && fit["loss_weights"].is_object());
    assert!(["Air.Flow", "Water.Temp", "Acid.Conc."].map(|name| text.find(name).unwrap()).is_sorted());
}

#[test]
fn huber_matches_r() {
    let folder = Folder::new();
    folder.fetch("reference/stackloss.csv", "s.csv");
    let is_wanted = |entry: &&Value| {
        entry["data"] == "stackloss"
            && entry["loss"] == "huber"
            && entry["tool"] == "MASS::rlm"
            && entry["scale_rule"] == "mad"
    };
    let entries = reference(&folder, "reference/m_estimates.json");
    let expected = entries.iter().find(is_wanted).unwrap();
    let fit = folder.json("fit s.csv --loss huber:1.345 --scale mad");
    assert_near(&fit["intercept"], expected["coef"][0].as_f64().unwrap(), 4e-3);
    assert_near(&fit["coefficients"]["Water.Temp"], expected["coef"][2].as_f64().unwrap(), 1e-4);
    assert_near(&fit["scale"], expected["scale"].as_f64().unwrap(), 3e-4);
}

#[test]
fn penalties_and_the_intercept_follow_their_flags() {
    let folder = Folder::new();
    folder.write("t.csv", "x,y\n-2,97\n-2,99\n2,101\n2,103\n");
    let slope =
        |flags: &str| folder.json(&format!("fit t.csv --loss squared {flags}"))["coefficients"]["x"].clone();
    // mean(xy) = 4 and mean(x²) = 4 after centring.
    assert_near(&slope("--l1 1 --no-standardize"), 0.75, 1e-9);
    assert_near(&slope("--l2 4 --no-standardize"), 0.5, 1e-9);
    assert_eq!(folder.json("fit t.csv --no-intercept --loss squared")["intercept"], 0.0);
}

#[test]
fn a_weight_of_two_is_the_row_twice() {
    let folder = Folder::new();
    folder.write("weighted.csv", "x,y,w\n1,1,2\n2,3,1\n3,2,1\n4,9,3\n5,70,0\n6,5,1\n");
    folder.write("repeated.csv", "x,y\n1,1\n1,1\n2,3\n3,2\n4,9\n4,9\n4,9\n6,5\n");
    let repeated = folder.json("fit repeated.csv --loss huber");
    let weighted = folder.json("fit weighted.csv --loss huber --weights w");
    assert_near(&weighted["coefficients"]["x"], repeated["coefficients"]["x"].as_f64().unwrap(), 1e-4);
    assert_eq!((&weighted["target"], &weighted["rows"]), (&json!("y"), &json!(5)));
}

#[test]
fn the_summary_names_the_target_the_identifier_and_the_outliers() {
    let summary = Folder::new().run("fit d.csv");
    let parts = [
        "Target price",
        "Rows used 60",
        "id (an identifier",
        "Baselines town=Oslo",
        "town=Bergen",
        "rows 7, 20",
    ];
    assert_says(&summary, &parts);
}

#[test]
fn every_model_fits_saves_and_gives_the_same_bits_on_any_threads() {
    let folder = Folder::new();
    for model in [
        "linear",
        "elm",
        "elm --layer uniform --l1 0.001",
        "plain-elm --nodes 6",
        "relm",
        "celm",
        "l1-acelm",
        "relf",
    ] {
        folder.run(&format!("fit d.csv --model {model} --threads 1 -o one.json --rows rows.csv"));
        folder.run(&format!("fit d.csv --model {model} --threads 2 -o two.json"));
        assert_eq!(folder.read("one.json"), folder.read("two.json"), "{model}");
        assert_eq!(
            folder.predictions("one.json", "d.csv"),
            numbers(&folder.read("rows.csv"), "fitted"),
            "{model}"
        );
    }
}

#[test]
fn collinear_columns_are_named() {
    let folder = Folder::new();
    folder.write("t.csv", "metres,feet,other,y\n1,3,5,2.1\n2,6,1,3.9\n3,9,4,6.2\n4,12,2,8\n5,15,7,9.9\n6,18,3,12.2\n7,21,3,14\n");
    let (summary, remarks) = folder.expect(0, "fit t.csv --loss huber");
    for text in [summary, remarks] {
        assert_says(&text, &["collinear", "metres, feet."]);
    }
}
