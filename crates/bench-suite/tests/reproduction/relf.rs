//! RELF's experiments from end to end, in quick runs.

use std::fs;

use bench_suite::{Published, Verdict};
use tempfile::{TempDir, tempdir};

use crate::report::{assert_laid_out_as_published, column, run, run_on_any_number_of_threads, verdict};

/// Made-up files in place of the three that come with MATLAB: a plane with a ripple.
fn supplied_files() -> TempDir {
    let folder = tempdir().unwrap();
    for (file, rows, inputs) in [("engine.csv", 1199, 2), ("vinyl.csv", 300, 5), ("simplefit.csv", 94, 1)] {
        let line = |row: i32| {
            let x: Vec<f64> = (1..=inputs).map(|j| f64::from(row * j).sin()).collect();
            let y = 10.0 * x.iter().sum::<f64>() + f64::from(row * row).cos();
            x.iter().map(|x| format!("{x},")).collect::<String>() + &format!("{y}\n")
        };
        fs::write(folder.path().join(file), (0..rows).map(line).collect::<String>()).unwrap();
    }
    folder
}

#[test]
fn without_data_the_synthetic_experiments_run_and_the_rest_is_listed() {
    let (outcome, out) = run(&["relf"], tempdir().unwrap().path());
    for words in
        ["Theorem 4.1", "Theorem 4.2", "Figure 3", "the slope is 1.9975", "follow from the printed costs"]
    {
        assert_eq!(verdict(&outcome, words), Verdict::Reproduced, "{words}");
    }
    assert_eq!(verdict(&outcome, "RELF's MAE on Airfoil"), Verdict::NotRun);
    assert!(outcome.skipped.iter().any(|reason| reason.contains("engine.csv") && reason.contains("MATLAB")));

    (3..=9).for_each(|number| assert_laid_out_as_published(&out, &format!("relf_table{number}")));

    // The fitted constants match Table 4, and still earn it no verdict.
    assert_eq!(verdict(&outcome, "Table 4: the weights"), Verdict::NotReproduced);
    let published = Published::table("relf_table4").unwrap();
    for heading in &published.headings()[2..] {
        let fitted = column(&out, "relf_table4_fitted_constants", heading);
        for (ours, printed) in fitted.iter().zip(published.numbers(&[], heading).unwrap()) {
            assert!(
                ours.parse().map_or(printed.is_nan(), |ours: f64| (ours - printed).abs() <= 0.05),
                "{heading}"
            );
        }
    }
}

#[test]
fn supplied_sets_run_and_give_the_same_files_on_any_number_of_threads() {
    let data = supplied_files();
    let (outcome, out) =
        run_on_any_number_of_threads(&["relf-accuracy", "relf-convergence", "relf-outliers"], data.path());
    assert!(outcome.skipped.iter().all(|reason| !reason.contains("MATLAB")));
    for table in ["relf_table5", "relf_table6", "relf_table7", "relf_table8"] {
        assert_eq!(column(&out, table, "dataset"), ["Engine", "Vinyl", "Simplefit"]);
    }
    // The mean size of the ripple is 2/π, and no plane can follow it.
    for error in column(&out, "relf_table5", "mae_relf") {
        assert!((0.55..0.75).contains(&error.parse::<f64>().unwrap()), "{error}");
    }
    assert_eq!(verdict(&outcome, "Table 8, pattern only: RELF suffers less"), Verdict::Reproduced);
}

#[test]
#[ignore = "needs the benchmark files in HALFQUAD_DATA"]
fn on_the_benchmarks_the_cost_falls_fast_and_the_nonlinear_methods_lead() {
    let data = std::env::var("HALFQUAD_DATA").unwrap();
    let (outcome, out) = run(&["relf-convergence", "relf-ensembles"], data.as_ref());
    for words in ["ten iterations", "Proposition 1", "Table 9"] {
        assert_eq!(verdict(&outcome, words), Verdict::Reproduced, "{words}");
    }
    assert_eq!(verdict(&outcome, "RELF has the lowest RMSE"), Verdict::NotReproduced);
    assert!(column(&out, "relf_figure7_splits", "failed_fits").iter().all(|count| count == "0"));
}
