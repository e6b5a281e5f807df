//! Wrong usage, unusable tables, and the limits.

use crate::folder::{Folder, assert_says};

#[test]
fn wrong_usage_is_status_2_before_any_file_is_read() {
    let folder = Folder::new();
    for (flags, cause) in [
        ("--loss hubr", "huber"),
        ("--loss huber:-1", "positive"),
        ("--loss quantile --tau 1", "between 0 and 1"),
        ("--tau 0.9", "--loss quantile"),
        ("--l1 -1", "at least 0"),
        ("--l2 nan", "or cv"),
        ("--scale 0", "positive"),
        ("--folds 1", "from 2"),
        ("--gamma 1", "only to relm, celm, l1-acelm"),
        ("--nodes 5", "does not apply to --model linear"),
        ("--model elm --nodes 10001", "limit of 10000"),
        ("--model elm --activation step", "sigmoid"),
        ("--online --l1 cv", "--online"),
        ("--online --rows r.csv", "cannot be used with"),
        ("--missing -200,0", "-200.0"),
    ] {
        folder.refuses(2, &format!("fit absent.csv {flags}"), &[cause]);
    }
}

#[test]
fn an_unusable_table_is_status_1_with_the_cause() {
    let folder = Folder::new();
    folder.refuses(1, "fit absent.csv", &["absent.csv"]);
    folder.refuses(1, "fit d.csv --target prize", &["\"prize\"", "nearest is \"price\""]);
    folder.refuses(1, "fit d.csv --ignore twon", &["nearest is \"town\""]);
    folder.refuses(1, "fit d.csv --ignore price", &["\"town\" holds words", "--target"]);
    folder.refuses(1, "fit d.csv --target price --features size,price", &["cannot be both"]);
    for (table, flags, cause) in [
        ("", "", "empty"),
        ("x,y\n", "", "no data rows"),
        ("x,y\n1,\n,2\n,3\n", "", "column \"x\" is missing in 2 of the 3 rows"),
        ("x,y,w\n,1,1\n1,2,1\n2,3,-1\n", "--weights w", "row 3, column \"w\""),
        ("x,y,w\n1,2,0\n2,3,0\n", "--weights w", "positive weight"),
    ] {
        folder.write("t.csv", table);
        folder.refuses(1, &format!("fit t.csv {flags}"), &[cause]);
    }
}

#[test]
fn too_many_categories_are_refused_before_they_are_encoded() {
    let folder = Folder::new();
    let table = |columns: usize, levels: usize| {
        let header = String::from_iter((0..columns).map(|column| format!("c{column},")));
        let row = |row: usize| format!("{}{row}\n", format!("k{},", row % levels).repeat(columns));
        format!("{header}y\n{}", String::from_iter((0..12_000).map(row)))
    };
    folder.write("t.csv", table(1, 2001));
    folder.refuses(1, "fit t.csv", &["2001 categories", "limit is 2000", "--ignore"]);
    folder.write("t.csv", table(6, 2000));
    folder.refuses(1, "fit t.csv", &["at most 10000"]);
    folder.refuses(1, "fit t.csv --features c0 --model elm --nodes 5000", &["limit of 5000000"]);
    folder.refuses(1, "fit t.csv --features c0 --online", &["at most 1,000"]);
}

#[test]
fn help_has_examples() {
    let folder = Folder::new();
    for command in ["", "fit", "predict", "update", "evaluate", "compare"] {
        assert_says(&folder.run(&format!("{command} --help")), &[&format!("Examples: halfquad {command}")]);
    }
}
