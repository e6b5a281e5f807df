//! L1-ACELM's experiments and the comparison of the defaults, in quick runs.

use bench_suite::{Published, Verdict};
use tempfile::tempdir;

use crate::report::{
    assert_laid_out_as_published, column, numbers, run, run_on_any_number_of_threads, verdict,
};

#[test]
fn without_data_the_synthetic_experiments_run_alike_on_any_number_of_threads() {
    let (outcome, out) = run_on_any_number_of_threads(&["acelm", "defaults"], tempdir().unwrap().path());
    (2..=10).for_each(|number| assert_laid_out_as_published(&out, &format!("acelm_table{number}")));
    let published = Published::table("acelm_table2").unwrap();
    for heading in ["function", "noise", "algorithm"] {
        assert_eq!(column(&out, "acelm_table2", heading), published.texts(&[], heading).unwrap());
    }
    for (words, expected) in [
        ("§3.1", Verdict::Reproduced),
        ("Proposition 1", Verdict::Reproduced),
        ("Table 3", Verdict::NotRun),
        ("Table 6: the RMSEs at 10% noise, on one split", Verdict::NotRun),
        ("ranks first by RMSE", Verdict::NotRun),
    ] {
        assert_eq!(verdict(&outcome, words), expected, "{words}");
    }

    // No error lies far below the noise's standard deviation, and as stated none under t noise is near the printed.
    let floors = [0.15, 0.5, 0.0866, 0.289, 1.29, 1.12];
    for (row, rmse) in numbers(&out, "acelm_table2", "rmse").into_iter().enumerate() {
        assert!(rmse > 0.8 * floors[row / 4 % 6], "row {row}: {rmse}");
    }
    assert_eq!(column(&out, "defaults_corrupted", "dataset"), ["Sinc A", "Self-defining A"]);
    let [own, plain] = ["default ELM", "ELM"].map(|method| numbers(&out, "defaults_corrupted", method));
    assert!(own.iter().zip(plain).all(|(&own, plain)| own < plain));
}

#[test]
fn the_printed_statistics_are_worked_out_again_and_their_misprints_found() {
    let (outcome, out) = run(&["acelm-statistics"], tempdir().unwrap().path());
    for words in ["are the means of the printed ranks", "Table 10 follows", "the four methods differ"] {
        assert_eq!(verdict(&outcome, words), Verdict::Reproduced, "{words}");
    }
    assert_eq!(verdict(&outcome, "mean RMSE rank is 1.0"), Verdict::NotReproduced);
    assert!((numbers(&out, "acelm_table8_from_printed_ranks", "rmse_mean_rank")[3] - 1.2).abs() < 1e-12);
    assert!((numbers(&out, "acelm_table10_from_printed_ranks", "f_f")[5] - 19.85).abs() < 0.01);
    assert!(outcome.claims.iter().any(|claim| claim.measured.starts_with("Holds in 115 of 120")));

    // The five rows that change when the ranks are taken from the printed scores, as NumPy gives them.
    let [chi2, f] =
        ["chi2_f", "f_f"].map(|heading| numbers(&out, "acelm_table10_from_printed_values", heading));
    for (row, expected) in [
        (4, (18.84, 15.19)),
        (5, (20.64, 19.85)),
        (6, (20.76, 20.22)),
        (8, (18.12, 13.73)),
        (9, (13.68, 7.54)),
    ] {
        assert!((chi2[row] - expected.0).abs() < 0.01 && (f[row] - expected.1).abs() < 0.01, "row {row}");
    }
}

#[test]
#[ignore = "needs the benchmark files in HALFQUAD_DATA"]
fn on_the_benchmarks_every_table_has_the_published_rows() {
    let data = std::env::var("HALFQUAD_DATA").unwrap();
    let (outcome, out) = run(&["acelm-benchmarks", "acelm-protocol-p", "acelm-algorithm"], data.as_ref());
    for table in (3..=10).map(|number| format!("acelm_table{number}")) {
        let published = Published::table(&table).unwrap();
        for heading in &published.headings()[..2] {
            assert_eq!(column(&out, &table, heading), published.texts(&[], heading).unwrap(), "{table}");
        }
    }
    for table in ["acelm_table4", "acelm_table5", "acelm_table6_other_reading"] {
        let (errors, ranks) = (numbers(&out, table, "rmse"), numbers(&out, table, "rmse_rank"));
        for (errors, ranks) in errors.chunks(4).zip(ranks.chunks(4)) {
            assert_eq!(ranks.iter().sum::<f64>(), 10.0);
            assert!((0..3).all(|i| (errors[i] < errors[i + 1]) == (ranks[i] < ranks[i + 1])), "{table}");
        }
    }
    assert_eq!(verdict(&outcome, "Table 3"), Verdict::Reproduced);
    assert_eq!(verdict(&outcome, "more compact network"), Verdict::AnotherReading);
}
