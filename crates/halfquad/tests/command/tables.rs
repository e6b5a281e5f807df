//! Tables with holes, words and doubtful cells.

use std::fs::File;

use serde_json::json;

use crate::folder::{Folder, assert_near, assert_says, column, houses, numbers};

#[test]
fn row_numbers_count_dropped_rows() {
    let folder = Folder::new();
    let mut lines = Vec::from_iter(houses(60, 0).lines().map(str::to_owned));
    for (row, line) in [(2, "h2,,Oslo,3"), (5, "h5,1,Oslo,-999"), (9, "h9,NA,?,4")] {
        lines[row] = line.to_owned();
    }
    folder.write("t.csv", lines.join("\n"));
    let fit = folder.json("fit t.csv --missing -999 --rows rows.csv --keep id");
    assert_eq!((&fit["rows"], &fit["outliers"]), (&json!(57), &json!([7, 20])));
    assert_eq!(fit["missing"], json!({"size": 2, "town": 1, "price": 1}));

    let rows = folder.read("rows.csv");
    assert_eq!(column(&rows, "id"), Vec::from_iter((1..=60).map(|row| format!("h{row}"))));
    assert_eq!(column(&rows, "outlier")[3..9], ["0", "", "0", "1", "0", ""]);
    assert!((numbers(&rows, "residual")[19] - 50.0).abs() < 0.3);
    assert_says(
        &folder.run("fit t.csv --missing -999"),
        &["57 of 60", "3 rows: missing cells in price (1), size (2)"],
    );
}

#[test]
fn each_doubt_names_the_flag_that_settles_it() {
    let folder = Folder::new();
    folder.write("marks.csv", "x;y\n1;1,100\n2;2,100\n3;3,100\n");
    folder.refuses(1, "fit marks.csv", &["row 1, column \"y\"", "--decimal"]);
    assert_near(&folder.json("fit marks.csv --decimal comma")["coefficients"]["x"], 1.0, 1e-9);
    assert_near(&folder.json("fit marks.csv --decimal point")["coefficients"]["x"], 1000.0, 1e-6);

    folder.write("dates.csv", "day,y\n01/02/2024,1\n02/02/2024,2\n03/02/2024,3\n");
    folder.refuses(1, "fit dates.csv", &["01/02/2024", "--date-order"]);
    assert_near(&folder.json("fit dates.csv --date-order day-first")["coefficients"]["day"], 1.0, 1e-9);

    folder.write("words.csv", "x,y\n1,2\n2,4\nbroken,5\n4,8\n5,10\n");
    folder.refuses(1, "fit words.csv", &["row 3, column \"x\": \"broken\"", "--missing"]);
    assert_eq!(folder.json("fit words.csv --missing broken")["rows"], 4);
}

#[test]
fn a_name_may_hold_a_comma_and_numbers_may_be_categories() {
    let folder = Folder::new();
    folder.write("t.csv", "\"width, cm\",zip,y\n1,10,1\n5,10,1\n2,10,1\n2,20,9\n7,20,9\n3,30,4\n4,30,4\n");
    let fit = folder.json("fit t.csv --loss squared --ignore width,~cm --categories zip");
    assert_eq!(fit["coefficients"].as_object().unwrap().len(), 2);
    assert_near(&fit["coefficients"]["zip=20"], 8.0, 1e-9);
}

#[test]
fn categories_take_the_place_of_a_missing_intercept() {
    let fit = Folder::new().json("fit d.csv --no-intercept");
    assert_near(&fit["coefficients"]["town=Oslo"], 10.0, 0.1);
    assert_near(&fit["coefficients"]["town=Bergen"], 15.0, 0.1);
}

#[test]
fn standard_input_is_a_file_like_any_other() {
    let folder = Folder::new();
    let piped = folder.command("fit -").stdin(File::open(folder.path("d.csv")).unwrap()).output().unwrap();
    assert_eq!(String::from_utf8(piped.stdout).unwrap(), folder.run("fit d.csv"));
}

#[test]
fn a_code_for_missing_cells_is_pointed_out_and_a_true_minimum_is_not() {
    let folder = Folder::new();
    let line = |row: i32| {
        let (x, tier) = (if row % 9 == 0 { -200 } else { row }, row % 21 - 10);
        format!("{x},{tier},{}\n", if row % 17 == 0 { 9999 } else { 2 * row + row * row % 5 })
    };
    folder.write("t.csv", format!("x,tier,y\n{}", String::from_iter((0..200).map(line))));
    let notes = |flags: &str| folder.json(&format!("fit t.csv {flags}"))["notes"].to_string();
    assert_says(&notes(""), &["values of x,", "--missing -200", "values of y,", "--missing 9999"]);
    assert!(!notes("--missing -200,9999").contains("--missing"));
}

#[test]
fn a_table_gives_the_same_fit_however_it_was_saved() {
    let (folder, clean) = (Folder::new(), houses(60, 0));
    let fit = |bytes: &[u8]| {
        folder.write("t.csv", bytes);
        let fit = folder.json("fit t.csv --loss huber");
        ["rows", "intercept", "coefficients", "outliers"].map(|key| fit[key].clone())
    };
    let with_index = clean.lines().enumerate().map(|(row, line)| match row.checked_sub(1) {
        Some(index) => format!("{index},{line}\n"),
        None => format!(",{line}\n"),
    });
    let spellings = [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        format!("House prices\n\n{}\n\n", clean.replace(',', ";").replace('.', ",")),
        clean.replace(',', " , ").replacen("Oslo", "OSLO", 3),
        clean.replace('\n', ",,\n"),
        with_index.collect(),
    ];
    let utf_16 = Vec::from_iter(
        format!("\u{feff}{}", clean.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes),
    );
    let expected = fit(clean.as_bytes());
    for bytes in spellings.map(String::into_bytes).into_iter().chain([utf_16]) {
        assert_eq!(fit(&bytes), expected, "{}", String::from_utf8_lossy(&bytes[..80]));
    }
}

#[test]
fn a_row_of_units_and_a_footnote_are_called_so() {
    let folder = Folder::new();
    folder.write("units.csv", houses(60, 0).replacen('\n', "\n,m2,,EUR\n", 1));
    folder.refuses(1, "fit units.csv", &["row 1", "\"EUR\"", "holds units"]);
    folder.write("footnote.csv", houses(60, 0) + "Source: the land registry\n");
    folder.refuses(1, "fit footnote.csv", &["line 62", "footnote"]);
}
