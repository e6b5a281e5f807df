//! The flags reach the estimators, and their answers reach the user.

use serde_json::{Value, json};

use crate::folder::{Folder, assert_near, assert_says, houses, numbers};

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
    assert_near(&fit["std_errors"]["(intercept)"], expected["se"][0].as_f64().unwrap(), 1e-2);
    assert_near(&fit["std_errors"]["Acid.Conc."], expected["se"][3].as_f64().unwrap(), 2e-4);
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
    assert!(folder.json("fit t.csv --l2 4").get("std_errors").is_none());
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

#[test]
fn awkward_inputs_get_the_right_predictions_and_flags() {
    let folder = Folder::new();
    for case in reference(&folder, "cases/cases.json") {
        let (file, list) = (case["file"].as_str().unwrap(), |key: &str| case[key].as_array().unwrap().iter());
        folder.fetch(&format!("cases/{file}"), file);
        let flags = Vec::from_iter(list("flags").filter_map(Value::as_str)).join(" ");
        let fit = folder.json(&format!("fit {file} --target y {flags} -o m.json"));
        assert_eq!(fit["outliers"], case["outliers"], "{file}");
        for (found, expected) in folder.predictions("m.json", file).iter().zip(list("expected")) {
            let error = expected.as_f64().map_or(0.0, |expected| (found - expected).abs());
            assert!(error <= case["tolerance"].as_f64().unwrap(), "{file}: {found} is not {expected}");
        }
    }
}

#[test]
fn the_one_standard_error_rule_takes_a_larger_penalty_and_the_report_shows_the_curve() {
    let folder = Folder::new();
    folder.fetch("reference/sparse.csv", "s.csv");
    let l1 =
        |flags: &str| folder.json(&format!("fit s.csv --ignore w --l1 cv {flags}"))["l1"].as_f64().unwrap();
    assert!(l1("--one-se") > l1("--report r.html"));
    assert_says(&folder.read("r.html"), &["Choosing l1", "(cross-validated)"]);
}

#[test]
fn a_wide_table_gets_a_penalty_and_a_note() {
    let folder = Folder::new();
    let line =
        |row: i32| Vec::from_iter((1..30).map(|column| f64::from(row * column).sin().to_string())).join(",");
    folder.write("t.csv", Vec::from_iter((1..15).map(line)).join("\n"));
    let fit = folder.json("fit t.csv");
    assert!(fit["l2"].as_f64().unwrap() > 0.0);
    assert_says(&fit["notes"].to_string(), &["penalised"]);
}

#[test]
fn the_smallest_tables_fit_under_every_model() {
    let folder = Folder::new();
    for table in ["x,y\n1,2\n", "y\n2\n2\n2\n", "x,y\n1,2\n1,2\n"] {
        folder.write("t.csv", table);
        for model in ["linear", "elm", "relf", "l1-acelm --gamma 1e-9 --sigma 1"] {
            folder.run(&format!("fit t.csv --model {model} -o m.json --report r.html"));
            assert!((folder.predictions("m.json", "t.csv")[0] - 2.0).abs() < 1e-6, "{model} on {table}");
        }
    }
}

#[test]
fn a_column_named_like_the_intercept_keeps_its_own_key() {
    let folder = Folder::new();
    folder.write("t.csv", houses(60, 0).replace("size", "(intercept)"));
    let fit = folder.json("fit t.csv");
    assert_near(&fit["coefficients"]["(intercept) (input)"], 2.0, 0.02);
    assert_eq!(fit["std_errors"].as_object().unwrap().len(), 3);
}

#[test]
fn totals_are_remarked_on_unless_the_loss_aims_elsewhere() {
    let folder = Folder::new();
    assert_says(&folder.run("fit d.csv"), &["not the mean"]);
    assert!(!folder.run("fit d.csv --loss quantile --tau 0.1").contains("not the mean"));
}

#[test]
fn a_papers_model_keeps_the_parameters_given_and_tunes_the_others() {
    let folder = Folder::new();
    let fixed = folder.json("fit d.csv --model l1-acelm --gamma 0.001 --sigma 0.25");
    assert_eq!(fixed["parameters"], json!({"gamma": 0.001, "sigma": 0.25, "tau": 0.5}));
    let summary = folder.run("fit d.csv --model l1-acelm --gamma 0.001 --folds 3 --time-ordered");
    assert_says(&summary, &["gamma = 0.001, sigma", "(cross-validated), tau", "rows 7, 20"]);
}
