//! Numbers, dates, categories and missing cells.

use tabular::{DateOrder, DecimalMark, Kind, Options, Setting, Table, Values};

use crate::{expecting, read_with};

/// One column of a file with semicolons.
fn column_with(cells: &[&str], options: &Options) -> String {
    let rows: String = cells.iter().map(|cell| format!("{cell};0\n")).collect();
    let shown = read_with(format!("a;zero\n{rows}"), options);
    shown[1..shown.rfind("; zero").unwrap_or(shown.len())].to_owned()
}

#[track_caller]
fn check(cases: &[(&[&str], &str)]) {
    for (cells, expected) in cases {
        assert_eq!(column_with(cells, &Options::default()), *expected, "{cells:?}");
    }
}

#[test]
fn numbers_are_read_in_any_local_spelling() {
    check(&[
        (&["+1", " -2.5 ", "1E+03", ".5", "3."], "=1 -2.5 1000 0.5 3"),
        (&["1,5", "1,234", "1.000", "1.234.567", "1,5e2"], "=1.5 1.234 1000 1234567 150"),
        (&["1,234.5", "1,234", "1.234", "12,34,567"], "=1234.5 1234 1.234 1234567"),
        (&["1\u{a0}234,5", "1 000", "1'000"], "=1234.5 1000 1000"),
        (&["−3", "(4.5)", "6-", "１２"], "=-3 -4.5 -6 12"),
        (&["0,123", "1,234"], "=0.123 1.234"),
        (&["1.5", "2,5", "3.5"], "!row 2 \"2,5\" OtherDecimalMark"),
    ]);
}

#[test]
fn an_ambiguous_number_is_settled_by_the_file_or_the_caller() {
    crate::check(&[
        ("a;b\n7;1\n1,234;2\n", "a!row 2 \"1,234\" AmbiguousNumber; b=1 2"),
        ("a;b\n1.230;2\n", "a!row 1 \"1.230\" AmbiguousNumber; b=2"),
        ("a,b\n\"1,234\",2\n", "a!row 1 \"1,234\" AmbiguousNumber; b=2"),
        ("a,b\n1.234,2\n", "a=1.234; b=2"),
        ("a;b\n1,234;0.5\n", "a=1234; b=0.5"),
        ("a;b\n1.234;0,5\n", "a=1234; b=0.5"),
    ]);
    let with = |mark| Options { decimal_mark: Some(mark), ..Options::default() };
    assert_eq!(column_with(&["1,234"], &with(DecimalMark::Point)), "=1234");
    assert_eq!(column_with(&["1,234"], &with(DecimalMark::Comma)), "=1.234");
    let table = Table::from_reader("a;b\n1,234;2\n".as_bytes(), &Options::default()).unwrap();
    assert_eq!(table.columns()[0].values().unwrap_err().setting(), Some(Setting::DecimalMark));
}

#[test]
fn stray_words_never_turn_numbers_into_categories() {
    check(&[
        (&["1", "about 2", "3"], "!row 2 \"about 2\" NotANumber"),
        (&["1", "inf"], "!row 2 \"inf\" NotANumber"),
        (&["1", "1e999"], "!row 2 \"1e999\" NotANumber"),
        (&["1", "#DIV/0!"], "!row 2 \"#DIV/0!\" NotANumber"),
        (&["1", "12,34,5"], "!row 2 \"12,34,5\" NotANumber"),
        (&["1.5 kg", "2 kg", "7 kg"], "!row 1 \"1.5 kg\" Unit"),
        (&["$1,200", "$15", "$7"], "!row 1 \"$1,200\" Unit"),
        (&["10mg", "20mg", "10mg"], ":10mg 20mg 10mg"),
    ]);
    let measured: Vec<String> = (1..=12).map(|number| number.to_string()).collect();
    let cells: Vec<&str> = measured.iter().map(String::as_str).chain(["<1"; 30]).collect();
    check(&[(&cells, "!row 13 \"<1\" NotANumber")]);
}

#[test]
fn missing_cells_and_codes() {
    check(&[
        (&["1", "", " ", "NA", "nan", "NULL", "?", "#N/A", "n/a"], "=1 _ _ _ _ _ _ _ _"),
        (&["None", "Na", "NA"], ":None Na _"),
    ]);
    let options = Options { missing: vec!["-9999".into(), "Unknown".into()], ..Options::default() };
    assert_eq!(column_with(&["1,5", "-9999,0", "-9.999", "unknown"], &options), "=1.5 _ _ _");
    assert_eq!(column_with(&["1970-01-02", "-9999", "-9999"], &options), "@1 _ _");
}

/// 2024-01-31 is day 19753, by `date -ud 2024-01-31 +%s` over 86400.
#[test]
fn dates_are_days_since_1970() {
    for day in [
        "2024-01-31",
        "2024/1/31",
        "31/01/2024",
        "1/31/24",
        "31.01.2024",
        "31 Jan 2024",
        "31-JAN-24",
        "January 31, 2024",
    ] {
        check(&[(&[day], "@19753"), (&[&format!("{day} 18:00")], "@19753.75")]);
    }
    for time in ["T06:00:00Z", " 06:00:00.000 UTC", "T11:30:00+05:30", "T01:00-0500", " 6:00 AM"] {
        check(&[(&[&format!("2024-01-31{time}")], "@19753.25")]);
    }
    check(&[
        (&["1970-02", "Feb 1970"], "@31 31"),
        (&["06:00", "18:00:00"], "@0.25 0.75"),
        (&["09:00-12:00", "1.2.10"], ":09:00-12:00 1.2.10"),
        (&["2024-01-31", "2024-02-30"], "!row 2 \"2024-02-30\" NotADate"),
    ]);
}

#[test]
fn the_order_of_day_and_month_is_never_guessed() {
    check(&[
        (&["02/01/1970", "13/01/1970"], "@1 12"),
        (&["02/01/1970", "01/13/1970"], "@31 12"),
        (&["01/01/1970", "02/01/1970"], "!row 2 \"02/01/1970\" AmbiguousDate"),
        (&["13/01/1970", "01/13/1970"], "!row 2 \"01/13/1970\" OtherDateOrder"),
    ]);
    let options = Options { date_order: Some(DateOrder::MonthFirst), ..Options::default() };
    assert_eq!(column_with(&["02/01/1970"], &options), "@31");
}

#[test]
fn spellings_of_a_category_are_one_level() {
    check(&[
        (&["OSLO", " Oslo ", "Oslo", "Oslo.", "Ｏｓｌｏ", "Oslo\0"], ":Oslo Oslo Oslo Oslo Oslo Oslo"),
        (&["Cafe\u{301}", "x"], ":Café x"),
        (&["New York", "New\u{a0}York", "new_york"], ":New York New York New York"),
    ]);
}

#[test]
fn an_identifier_has_no_text_twice() {
    let table = Table::from_reader("id,g\nA1,x\nB2,y\n,X\n".as_bytes(), &Options::default()).unwrap();
    let is_identifier =
        |name| matches!(table.column(name).unwrap().values(), Ok(Values::Categories(c)) if c.is_identifier());
    assert_eq!([is_identifier("id"), is_identifier("g")], [true, false]);
    assert_eq!(table.column("id").unwrap().numbers().unwrap_err().text, "A1");
}

#[test]
fn a_column_can_be_held_to_a_kind_and_kept_as_written() {
    assert_eq!(column_with(&["1", "1.0", "4+"], &expecting(&[("a", Kind::Categories)])), ":1 1 4+");
    assert_eq!(column_with(&["x"], &expecting(&[("a", Kind::Numbers)])), "!row 1 \"x\" NotANumber");
    assert_eq!(column_with(&["45322"], &expecting(&[("a", Kind::Times)])), "!row 1 \"45322\" NotADate");

    let options = Options { as_written: vec!["ID".into()], ..Options::default() };
    let table = Table::from_reader("id,y\n007,1\n1.50,2\nNA,3\n".as_bytes(), &options).unwrap();
    assert_eq!(table.column("id").unwrap().as_written().unwrap(), ["007", "1.50", "NA"]);
}
