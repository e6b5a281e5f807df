//! Seeded properties of the parsers.

use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};
use tabular::{DecimalMark, Options, Separator, Table};

use crate::{read, read_with};

fn matrix() -> impl Strategy<Value = Vec<Vec<f64>>> {
    let number =
        prop_oneof![prop::num::f64::NORMAL, (-99_999..99_999).prop_map(|n| f64::from(n) / 100.0), Just(0.0)];
    (2..6_usize).prop_flat_map(move |columns| vec(vec(number.clone(), columns), 1..160))
}

fn lines(matrix: &[Vec<f64>], separator: &str, cell: impl Fn(usize, f64) -> String) -> String {
    let line = |row: &Vec<f64>| {
        row.iter().enumerate().map(|(j, &value)| cell(j, value)).collect::<Vec<_>>().join(separator)
    };
    matrix.iter().map(|row| line(row) + "\n").collect()
}

/// The matrix as [`crate::show`] puts it, with columns named `x1`, `x2`, ….
fn shown(matrix: &[Vec<f64>]) -> String {
    let column = |j: usize| matrix.iter().map(|row| row[j].to_string()).collect::<Vec<_>>().join(" ");
    (0..matrix[0].len()).map(|j| format!("x{}={}", j + 1, column(j))).collect::<Vec<_>>().join("; ")
}

/// Scraps of every syntax, in any order.
fn scraps() -> impl Strategy<Value = String> {
    let scraps =
        "1|23|456|-|.|,|,|;|\t| |\"|'|\n|\n|\r|:|/|e|x|é|NA|#|%|{|}|2024-01-31|Jan|@data|@attribute a real";
    vec(select(scraps.split('|').collect::<Vec<_>>()), 0..30).prop_map(|parts| parts.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn delimited_numbers_read_back_exactly(
        matrix in matrix(),
        (separator, mark) in select(vec![(",", "."), (";", "."), (";", ","), ("\t", ","), ("  ", ".")]),
        title in select(vec!["", "A title\n\n"]),
        quote in select(vec!["", "\""]),
    ) {
        let header = lines(&matrix[..1], separator, |j, _| format!("x{}", j + 1));
        let rows = lines(&matrix, separator, |_, value| format!("{quote}{value:?}{quote}").replace('.', mark));
        prop_assert_eq!(read(format!("{title}{header}{rows}")), shown(&matrix));
    }

    #[test]
    fn decimals_of_any_length_are_rounded_as_the_standard_library_rounds_them(
        cells in vec("-?[0-9]{1,10}(\\.[0-9]{0,10})?(e-?[0-9])?", 200),
    ) {
        let text = format!("a,b\n{}", String::from_iter(cells.iter().map(|cell| format!("0.5,{cell}\n"))));
        let table = Table::from_reader(text.as_bytes(), &Options::default()).unwrap();
        let expected = Vec::from_iter(cells.iter().map(|cell| cell.parse::<f64>().unwrap()));
        prop_assert_eq!(table.column("b").unwrap().numbers().unwrap(), expected);
    }

    #[test]
    fn sparse_numbers_read_back_exactly(matrix in matrix()) {
        let entry = |j: usize, value: f64, mark| if value == 0.0 && j + 1 < matrix[0].len() { String::new() } else { mark };
        let declared = lines(&matrix[..1], "\n", |j, _| format!("@attribute x{} real", j + 1));
        let rows = lines(&matrix, "", |j, value| entry(j, value, format!("{j} {value:e},")));
        let rows: String = rows.lines().map(|row| format!("{{{}}}\n", row.trim_end_matches(','))).collect();
        prop_assert_eq!(read(format!("@relation r\n{declared}@data\n{rows}")), shown(&matrix));

        let rows = lines(&matrix, " ", |j, value| entry(j, value, format!("{}:{value:e}", j + 1)));
        let file: String = rows.lines().map(|row| format!("7 {row}\n")).collect();
        prop_assert_eq!(read(file), format!("{}; label={}", shown(&matrix), vec!["7"; matrix.len()].join(" ")));
    }

    #[test]
    fn grouped_digits_keep_their_value(groups in vec(0..1000_u32, 1..4), lead in 1..1000_u32, cents in 0..100_u32) {
        let spell = |grouper: &str, mark: &str| {
            format!("{lead}{}{mark}{cents:02}", groups.iter().map(|group| format!("{grouper}{group:03}")).collect::<String>())
        };
        let expected = format!("a={}; b=0", spell("", ".").parse::<f64>().unwrap());
        for (grouper, mark) in [(",", "."), (".", ","), ("\u{202f}", ","), ("'", ".")] {
            prop_assert_eq!(&read(format!("a;b\n{};0\n", spell(grouper, mark))), &expected);
        }
    }

    #[test]
    fn dates_agree_with_the_calendar(days in -30_000..60_000_i32) {
        let date = jiff::civil::date(1970, 1, 1) + jiff::Span::new().days(days);
        for pattern in ["%Y-%m-%d", "%d.%m.%Y", "%-d %b %Y", "%B %-d, %Y"] {
            prop_assert_eq!(read(format!("a;b\n{};0\n", date.strftime(pattern))), format!("a@{days}; b=0"));
        }
    }

    /// Keeping a column as written turns the fast path off.
    #[test]
    fn the_fast_path_changes_nothing(cells in vec((scraps(), 0..8_usize), 1..6)) {
        let short = |(text, length): &(String, usize)| text.chars().take(*length).collect::<String>();
        let rows: String = cells.iter().map(|cell| format!("1,{}\n{}", short(cell), "2,3\n".repeat(70))).collect();
        let file = format!("a,b\n{}{rows}", "1,2\n".repeat(110));
        let fast = Options { separator: Some(Separator::Comma), decimal_mark: Some(DecimalMark::Point), ..Options::default() };
        let slow = Options { as_written: vec!["a".into()], ..fast.clone() };
        prop_assert_eq!(read_with(&file, &fast), read_with(&file, &slow));
    }

    #[test]
    fn any_text_gives_an_error_or_whole_columns(
        start in select(vec!["", "a,b\n", "1 1:2\n", "@relation r\n", "@relation r\n@attribute a real\n@data\n"]),
        text in scraps(),
    ) {
        if let Ok(table) = Table::from_reader(format!("{start}{text}").as_bytes(), &Options::default()) {
            for numbers in table.columns().iter().filter_map(|column| column.numbers().ok()) {
                prop_assert_eq!(numbers.len(), table.rows());
            }
        }
    }
}
