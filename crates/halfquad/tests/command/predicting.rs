//! From a saved model to one prediction for each row.

use crate::folder::{Folder, assert_says, column, houses, numbers};

fn fitted() -> Folder {
    let folder = Folder::new();
    folder.run("fit d.csv --missing -1 -o m.json");
    folder
}

#[test]
fn rows_that_cannot_be_predicted_keep_their_place() {
    let folder = fitted();
    folder.write("new.csv", "Town,other,SIZE\n bergen ,a,1\nParis,b,2\nOslo,c,\nOslo,d,-1\nOslo,e,3\n");
    let (output, remarks) = folder.expect(0, "predict m.json new.csv");
    assert_eq!(Vec::from_iter(output.lines())[2..5], ["\"\""; 3]);
    let values = numbers(&output, "prediction");
    assert!(values.len() == 5 && (values[0] - 17.0).abs() < 0.1 && (values[4] - 16.0).abs() < 0.1);
    assert_says(&remarks, &["3 of 5 rows", "size (2)", "\"Paris\""]);
}

#[test]
fn a_long_file_gets_one_header_and_the_same_bits_in_every_batch() {
    let folder = fitted();
    let table = houses(70_000, 1);
    folder.write("long.csv", &table);
    folder.write("last.csv", format!("id,size,town,price\n{}\n", table.lines().last().unwrap()));
    let all = folder.predictions("m.json", "long.csv");
    assert_eq!(all.len(), 70_000);
    assert_eq!(all[69_999..], folder.predictions("m.json", "last.csv"));
}

#[test]
fn a_table_without_rows_gets_a_header() {
    let folder = fitted();
    folder.write("none.csv", "size,town\n");
    assert_eq!(folder.run("predict m.json none.csv"), "prediction\n");
}

#[test]
fn kept_cells_stay_as_written_and_stay_text() {
    let folder = fitted();
    let cells = ["007", "=1+1", "@SUM(A1)", "-2+3", "-2.5", "a,\"b\"", "x;=1"];
    let lines = cells.map(|cell| format!("1,Oslo,\"{}\"\n", cell.replace('"', "\"\"")));
    folder.write("new.csv", format!("size,town,=note\n{}", lines.concat()));
    let output = folder.run("predict m.json new.csv --keep =note");
    assert_eq!(column(&output, "'=note"), ["007", "'=1+1", "'@SUM(A1)", "'-2+3", "-2.5", "a,\"b\"", "x;=1"]);
}

#[test]
fn a_missing_column_and_a_bad_model_are_named() {
    let folder = fitted();
    folder.write("new.csv", "sise,town\n1,Oslo\n");
    folder.refuses(1, "predict m.json new.csv", &["new.csv", "no column \"size\"", "\"sise\""]);
    folder.refuses(1, "predict d.csv m.json", &["d.csv", "not a model file"]);
    let model = folder.read("m.json");
    let damages = [
        (model[..model.len() / 2].to_owned(), "truncated"),
        (model.replace("Bergen", "Tromsø"), "edited"),
        (model.replace("\"version\": 1", "\"version\": 2"), "newer"),
    ];
    for (text, word) in damages {
        folder.write("bad.json", text);
        folder.refuses(1, "predict bad.json d.csv", &["bad.json", word]);
    }
}

#[test]
fn intervals_hold_their_share_of_fresh_good_rows() {
    let folder = Folder::new();
    folder.write("train.csv", houses(1000, 0));
    let fresh = houses(2000, 1);
    folder.write("fresh.csv", format!("{fresh}h0,,Oslo,\n"));
    folder.run("fit train.csv -o m.json");
    let output = folder.run("predict m.json fresh.csv --interval 0.8");
    assert!(output.starts_with("prediction,lower,upper\n") && output.ends_with("\n\"\",\"\",\"\"\n"));
    let (lower, upper, actual) =
        (numbers(&output, "lower"), numbers(&output, "upper"), numbers(&fresh, "price"));
    let held = (0..2000).filter(|&row| (lower[row]..upper[row]).contains(&actual[row])).count();
    assert!((1530..=1670).contains(&held), "{held} of 2000");

    folder.run("fit train.csv -o bare.json --no-intervals");
    folder.refuses(1, "predict bare.json fresh.csv --interval 0.9", &["without prediction intervals"]);
}

#[test]
fn a_date_must_be_a_date_again() {
    let folder = Folder::new();
    folder.write("t.csv", "day,y\n2024-01-01,1\n2024-01-02,2\n2024-01-04,4\n");
    folder.run("fit t.csv -o m.json");
    folder.write("serial.csv", "day\n45292\n");
    folder.refuses(1, "predict m.json serial.csv", &["\"45292\" is not a date"]);
}

#[test]
fn columns_without_names_may_not_shift() {
    let folder = Folder::new();
    folder.write("t.csv", "2,1,70\n4,2,10\n6,3,50\n8,4,20\n");
    folder.run("fit t.csv --target x1 --ignore x3 -o m.json");
    folder.write("without.csv", "5,30\n6,40\n");
    folder.refuses(1, "predict m.json without.csv", &["no header", "target as x1"]);
    folder.write("empty.csv", ",5,30\n,6,40\n");
    assert!((folder.predictions("m.json", "empty.csv")[1] - 12.0).abs() < 1e-9);
}
