//! Writes a page with every kind of figure: `cargo run -p figures --example gallery FILE.html`.

use figures::{Cell, Chart, Colour, Page, Scale, Series, Table, Verdict, critical_difference_diagram, grid};

/// The logistic law's quantile function.
fn logit(level: f64) -> f64 {
    (level / (1.0 - level)).ln()
}

/// Evenly scattered values in (0, 1): the fractional parts of the multiples of an irrational `step`.
fn scattered(count: u32, step: f64) -> impl Iterator<Item = f64> + Clone {
    (1..=count).map(move |index| (f64::from(index) * step).fract())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("name the HTML file to write")?;
    let mut page = Page::new("Gallery");
    let noise = |count: u32| scattered(count, 2_f64.sqrt()).map(logit);

    let mut table = Table::new(["Claim", "Verdict", "Measured (published)", "Rows"]);
    for (verdict, text) in [(Verdict::Good, "holds"), (Verdict::Mixed, "in part"), (Verdict::Bad, "fails")] {
        table.row(["A claim".into(), Cell::badge(verdict, text), Cell::beside(4.3412, 4.44), 506.into()]);
    }
    page.section("Text").facts([("seed", "0"), ("target", "<b>price</b>")]).note("A note.").table(&table);

    let cloud = scattered(1_000_000, 3_f64.sqrt()).map(logit).zip(noise(1_000_000));
    let residuals = Chart::new("A million points", "fitted", "residual")
        .with(Series::points("rows", cloud))
        .with(Series::points("outliers", [(3.0, 4e3), (-8.0, -90.0), (1.0, 2e5)]))
        .with(Series::horizontal("", 0.0))
        .y_scale(Scale::SymmetricLog(10.0));
    let sample: Vec<f64> = noise(100_000).map(|value| value + 0.01 * value.powi(3)).collect();
    let quantiles = Chart::quantile_quantile("Q-Q", "logistic quantile", "residual", &sample, logit);
    page.section("Points").figure(&residuals.draw()?, "Symmetric log.").figure(&quantiles.draw()?, "");

    let panel = |spread: f64| {
        let x = scattered(300, 3_f64.sqrt()).map(|share| 6.0 * share - 3.0);
        let noisy = x.zip(noise(300)).map(|(x, noise)| (x, x.sin() + spread * noise));
        Chart::new(format!("Spread {spread}"), "x", "y")
            .with(Series::points("data", noisy).colour(Colour::Grey))
            .with(Series::curve("truth", -3.0, 3.0, f64::sin))
            .with(Series::curve("cubic", -3.0, 3.0, |x| x - x.powi(3) / 6.0).dashed())
            .y_range(-1.4, 1.4)
            .size(350, 250)
    };
    let decay = |rate: f64| (1..9).map(move |step| (f64::from(step), rate.powi(step)));
    let convergence = Chart::new("Convergence", "iteration", "gap")
        .with(Series::marked_line("slow", decay(0.5)))
        .with(Series::marked_line("fast", decay(0.05)))
        .y_scale(Scale::Log);
    let extremes = Chart::new("Extremes", "time", "size")
        .with(Series::points("", [(1.7e9, -1e300), (1.7e9 + 50.0, 1e300), (f64::NAN, 0.0)]));
    page.section("Lines").figure(&grid(&[0.05, 0.1, 0.3].map(panel), 3)?, "Panels share a legend.");
    page.figure(&convergence.draw()?, "").figure(&extremes.draw()?, "");

    let methods = ["ELM", "RELM", "CELM", "L1-ACELM"];
    let bars = |names: &[&str]| {
        let chart = Chart::new("Errors", "", "RMSE").categories(names.iter().copied());
        methods.into_iter().zip(2..).fold(chart, |chart, (method, seed)| {
            let heights = scattered(names.len() as u32, f64::from(seed).ln()).map(|share| 0.2 + share);
            chart.with(Series::bars(method, heights).spread([0.05; 6]))
        })
    };
    page.section("Comparisons").figure(&bars(&["Bodyfat", "Abalone", "Mg"]).draw()?, "");
    page.figure(&bars(&["Boston Housing"; 6]).draw()?, "");
    page.figure(&critical_difference_diagram(methods.into_iter().zip([3.7, 2.6, 2.5, 1.2]), 1.4832)?, "");
    Ok(std::fs::write(path, page.html())?)
}
