use figures::{Cell, Chart, Page, Series, Table, Verdict, critical_difference_diagram, number};

use crate::texts;

const MARKUP: &str = "\"><x>&\u{1}";

#[test]
fn text_stays_text_in_svg() {
    let chart = Chart::new(MARKUP, MARKUP, MARKUP).categories([MARKUP]).with(Series::bars(MARKUP, [1.0]));
    let diagram = critical_difference_diagram([(MARKUP, 1.0), ("b", 2.0)], 1.0);
    for (figure, places) in [(chart.draw(), 5), (diagram, 1)] {
        assert_eq!(texts(&figure.unwrap()).iter().filter(|text| text.starts_with("\"><x>&")).count(), places);
    }
}

#[test]
fn text_stays_text_in_html() {
    let mut table = Table::new([MARKUP]);
    table.row([Cell::numeric(MARKUP), Cell::badge(Verdict::Bad, MARKUP), Cell::code(MARKUP).then(MARKUP)]);
    table.row([Cell::file_link(MARKUP, MARKUP), Cell::section_link(MARKUP, MARKUP).strong()]);
    let mut page = Page::new(MARKUP);
    for _ in 0..4 {
        page.section(MARKUP).subsection(MARKUP).paragraph(MARKUP).note(MARKUP).list([MARKUP]);
    }
    page.facts([(MARKUP, MARKUP)]).folded_table(MARKUP, &table);
    page.figure(&Chart::new(MARKUP, "", "").draw().unwrap(), Cell::file_link("run", "javascript:alert(1)"));
    let html = page.html();
    assert!(html.contains("&quot;&gt;&lt;x&gt;&amp;"));
    assert!(!html.contains("<x") && !html.contains("href=\"javascript"));
}

#[test]
fn numbers_show_four_digits() {
    let values = [4.34129, -0.012_345_6, 20640.0, 12345.678, 1.5e-9, -0.0, f64::NEG_INFINITY, f64::NAN];
    assert_eq!(values.map(number), ["4.341", "−0.01235", "20640", "12346", "1.500e−9", "0", "−∞", "–"]);
}
