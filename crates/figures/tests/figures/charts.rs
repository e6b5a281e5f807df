use figures::{Chart, Figure, Scale, Series, critical_difference_diagram, grid};

use crate::{pairs, texts, tick};

fn chart() -> Chart {
    Chart::new("title", "x", "y")
}

fn has_point_at(figure: &Figure, x_tick: &str, y_tick: &str) -> bool {
    let (x, y) = (tick(figure, x_tick)[0], tick(figure, y_tick)[1]);
    pairs(figure, "circle", ["cx", "cy"]).iter().any(|at| (at[0] - x).hypot(at[1] - y) < 4.0)
}

#[test]
fn points_stand_at_their_ticks_on_every_scale() {
    for (scale, y, label) in
        [(Scale::Linear, 600.0, "600"), (Scale::Log, 100.0, "100"), (Scale::SymmetricLog(1.0), 100.0, "100")]
    {
        let points = Series::points("", [(0.0, 1.0), (0.4, y), (1.0, 1000.0)]);
        let figure = chart().with(points).y_scale(scale).draw().unwrap();
        assert!(has_point_at(&figure, "0.4", label), "{scale:?}");
    }
}

#[test]
fn a_million_points_make_a_small_file_that_keeps_the_lone_ones() {
    let spread = |index: u32, step: f64| (f64::from(index) * step).fract();
    let cloud =
        (0..1_000_000).map(|index| (spread(index, 2_f64.sqrt()), 300.0 * spread(index, 3_f64.sqrt())));
    let figure = chart().with(Series::points("", cloud.chain([(0.4, 600.0), (0.8, 1000.0)]))).draw().unwrap();
    assert!(figure.svg().len() < 250_000);
    assert!(has_point_at(&figure, "0.4", "600") && has_point_at(&figure, "0.8", "1000"));

    let zigzag = (0..1_000_000).map(|index| (f64::from(index), spread(index, 2_f64.sqrt())));
    assert!(chart().with(Series::line("", zigzag)).draw().unwrap().svg().len() < 50_000);
}

#[test]
fn bars_are_as_tall_as_their_values() {
    let bars = chart().categories(["a", "b", "c"]).with(Series::bars("", [1.0, f64::NAN, -3.0]));
    let sizes = pairs(&bars.draw().unwrap(), "rect", ["width", "height"]);
    let [_background, first, third] = sizes[..] else { panic!("{sizes:?}") };
    assert!((third[1] / first[1] - 3.0).abs() < 0.01);
}

#[test]
fn any_numbers_give_a_drawing_with_labelled_axes() {
    let values = [0.0, 1.0, 1.0 + 1e-15, -3.0, 1.7e9, 1.7e9 + 1.0, 5e-324, 1e-300, 1e300, f64::MAX, f64::MIN];
    let values = values.into_iter().chain([f64::NAN, f64::INFINITY]);
    for (a, b) in values.clone().flat_map(|a| values.clone().map(move |b| (a, b))) {
        for scale in [Scale::Linear, Scale::Log, Scale::SymmetricLog(1.0), Scale::SymmetricLog(a)] {
            let data = [(a, b), (b, a)];
            let plain = chart().x_scale(scale).y_scale(scale).with(Series::marked_line("", data).dashed());
            let busy = (plain.clone().with(Series::bars("", [a, b]).spread([b, a])).y_range(a, b))
                .with(Series::straight("", a, b))
                .with(Series::vertical("", a));
            for chart in [plain, busy] {
                let figure = chart.draw().unwrap();
                let texts = texts(&figure);
                let ticks = texts.iter().filter(|text| text.contains(|c: char| c.is_ascii_digit())).count();
                assert!(ticks >= 4 && figure.svg().len() < 50_000, "{a:e} {b:e} {scale:?} {texts:?}");
                assert!(!figure.svg().contains("NaN") && !figure.svg().contains("inf"));
            }
        }
        let diagram = critical_difference_diagram([("a", a), ("b", b), ("c", 2.0)], b).unwrap();
        assert!(texts(&diagram).contains(&"c (2)".to_owned()));
    }
}

#[test]
fn nothing_to_draw_still_gives_a_figure() {
    let empty = Chart::quantile_quantile("title", "x", "y", &[f64::NAN], |level| level);
    assert!(texts(&empty.draw().unwrap()).contains(&"title".to_owned()));
    assert!(texts(&grid(&[], 0).unwrap()).is_empty());
    assert!(texts(&critical_difference_diagram([("", 0.0); 0], 1.0).unwrap()).contains(&"1".to_owned()));
}

#[test]
fn panels_share_a_legend_only_if_it_is_the_same() {
    let panel = |name: &str| chart().with(Series::line("data", [])).with(Series::line(name, []));
    let mentions = |names: [&str; 3]| {
        texts(&grid(&names.map(panel), 2).unwrap()).iter().filter(|text| *text == "data").count()
    };
    assert_eq!((mentions(["a", "a", "a"]), mentions(["a", "a", "b"])), (1, 3));
}
