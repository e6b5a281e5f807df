//! `fit --online` and `update`.

use crate::folder::{Folder, assert_near, assert_says, column, houses};

#[test]
fn updating_gives_the_model_of_one_pass() {
    let folder = Folder::new();
    let all = houses(24_000, 0);
    let (first, rest) = all.split_at(all.find("h11001,").unwrap());
    folder.write("all.csv", &all);
    folder.write("first.csv", first);
    folder.write("rest.csv", format!("id,size,town,price\n{rest}"));
    let whole = folder.json("fit all.csv --online -o whole.json");
    assert_near(&whole["coefficients"]["size"], 2.0, 1e-3);

    folder.run("fit first.csv --online -o parts.json");
    assert_says(&folder.run("update parts.json rest.csv"), &["Rows used 13000", "Rows in all 24000"]);
    assert!(folder.read("parts.json") == folder.read("whole.json"));
}

#[test]
fn a_file_that_is_sorted_by_category_loses_no_rows() {
    let folder = Folder::new();
    let table = houses(18_000, 0);
    let mut lines = Vec::from_iter(table.lines());
    lines.sort_by_key(|line| line.contains("Bergen"));
    folder.write("sorted.csv", lines.join("\n"));
    let fit = folder.json("fit sorted.csv --online");
    assert_eq!(fit["rows"], 18_000);
    assert_near(&fit["coefficients"]["town=Bergen"], 5.0, 0.01);
}

#[test]
fn a_failed_update_leaves_the_model_as_it_was() {
    let folder = Folder::new();
    folder.run("fit d.csv -o batch.json");
    folder.refuses(1, "update batch.json d.csv", &["batch.json", "--online"]);

    folder.run("fit d.csv --online --model elm --nodes 10 -o m.json");
    let before = folder.read("m.json");
    folder.write("bad.csv", "size,town\n1,Oslo\n");
    folder.refuses(1, "update m.json bad.csv", &["no column \"price\""]);
    folder.refuses(2, "update m.json d.csv -o d.csv", &["would overwrite"]);
    assert_eq!(folder.read("m.json"), before);
}

#[test]
fn a_finished_model_predicts_alike_and_holds_no_row() {
    let folder = Folder::new();
    assert_says(&folder.run("fit d.csv --online -o open.json"), &["holds a sample of the rows"]);
    folder.run("fit d.csv --online --finish -o finished.json");
    assert_eq!(folder.predictions("finished.json", "d.csv"), folder.predictions("open.json", "d.csv"));

    let sizes = column(&folder.read("d.csv"), "size");
    let held = |file: &str| sizes.iter().filter(|size| folder.read(file).contains(*size)).count();
    assert_eq!((held("open.json"), held("finished.json")), (60, 0));
    folder.refuses(1, "update finished.json d.csv", &["saved as finished"]);
}
