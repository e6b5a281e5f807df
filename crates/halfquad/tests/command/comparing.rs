//! `evaluate` and `compare`.

use serde_json::json;

use crate::folder::{Folder, assert_near, assert_says, column, houses, numbers};

#[test]
fn friedman_is_given_with_and_without_the_tie_correction() {
    let folder = Folder::new();
    folder.write("s.csv", "A,B,C\n1,1,2\n1,2,3\n1,2,2\n1,3,2\n");
    let tests = folder.json("compare s.csv");
    assert_near(&tests["chi2"], 39.0 / 7.0, 1e-12);
    assert_near(&tests["chi2_uncorrected"], 4.875, 1e-12);
    assert_near(&tests["p"], (-39.0_f64 / 14.0).exp(), 1e-12);
    assert_near(&tests["critical_difference"], 2.3437 * 0.5_f64.sqrt(), 1e-4);
    assert_eq!(tests["mean_ranks"], json!({"A": 1.125, "B": 2.25, "C": 2.625}));
    let pair = &tests["pairs"][1];
    assert_eq!(
        [&pair["a"], &pair["b"], &pair["wilcoxon_p"], &pair["holm_p"]],
        [&json!("A"), &json!("C"), &json!(0.125), &json!(0.375)]
    );
    assert_eq!(folder.json("compare s.csv --higher-is-better")["mean_ranks"]["A"], 2.875);
}

#[test]
fn unanimous_ranks_are_significant_and_names_stay_text() {
    let folder = Folder::new();
    folder.write("s.csv", "dataset,<b>,B&,C\n1,1,2,3\n2,1,2,3\n3,1,2,3\n4,1,2,3\n");
    let tests = folder.json("compare s.csv --diagram cd.svg");
    assert!(tests["chi2"] == 8.0 && tests["iman_davenport_f"].is_null());
    assert_says(&folder.run("compare s.csv"), &["The 3 methods differ"]);
    let diagram = folder.read("cd.svg");
    let diagram = roxmltree::Document::parse(&diagram).unwrap();
    assert!(diagram.descendants().any(|node| node.text().is_some_and(|text| text.contains("<b> (1)"))));
}

#[test]
fn a_faulty_score_table_is_refused_with_the_place() {
    let folder = Folder::new();
    for (table, place) in [
        ("set,A,B\niris,1,2\nwine,3,\nglass,1,3\n", "row 2 (wine): the score of `B` is missing"),
        ("set,A\niris,1\nwine,3\n", "`A`"),
        ("A,B\n1,2\nfailed,3\n2,3\n", "row 2, column \"A\""),
        ("set,A,B\niris,1,2\nwine,3,6\nMean,2,4\n", "row 3 (Mean)"),
    ] {
        folder.write("s.csv", table);
        folder.refuses(1, "compare s.csv", &[place]);
    }
}

#[test]
fn compare_reads_what_evaluate_writes() {
    let folder = Folder::new();
    folder.write("e.csv", houses(60, 1));
    folder.run("evaluate d.csv e.csv --models squared,linear,huber~--l2~1 --folds 5 -o s.csv");
    let scores = folder.read("s.csv");
    assert_eq!(column(&scores, "data"), ["d.csv", "e.csv"]);
    // The noise alone gives 0.05.
    assert!(numbers(&scores, "linear").iter().all(|error| (0.04..0.08).contains(error)), "{scores}");
    assert_eq!(folder.json("compare s.csv")["mean_ranks"]["linear"], 1.0);
    folder.refuses(2, "evaluate d.csv --models linear,forest", &["forest"]);
}

#[test]
fn time_ordered_folds_never_see_the_future() {
    let folder = Folder::new();
    folder.write("t.csv", format!("y\n{}", String::from_iter((1..=30).map(|y| format!("{y}\n")))));
    // The mean of 1–10 misses 11–20 by 10, and the mean of 1–20 misses 21–30 by 15.
    let scores = folder.json("evaluate t.csv --models squared --metric mae --folds 2 --time-ordered");
    assert_near(&scores[0]["scores"]["squared"], 12.5, 1e-9);
}
