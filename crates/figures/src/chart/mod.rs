//! Charts with two axes, alone or as a grid of panels.

mod axis;
mod legend;
mod panel;
mod series;
mod thinning;
mod ticks;

pub use axis::Scale;
pub use series::Series;

use crate::{DrawError, Figure};
use axis::AxisSettings;
use legend::Legend;

/// A chart under construction. The axes fit themselves to the series, and named series get a legend.
#[derive(Debug, Clone)]
#[must_use]
pub struct Chart {
    title: String,
    x: AxisSettings,
    y: AxisSettings,
    series: Vec<Series>,
    size: (f64, f64),
}

impl Chart {
    /// An empty chart of 520 × 340 pixels. The title may be empty.
    pub fn new(title: impl Into<String>, x_label: impl Into<String>, y_label: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            x: AxisSettings::labelled(x_label.into()),
            y: AxisSettings::labelled(y_label.into()),
            series: Vec::new(),
            size: (520.0, 340.0),
        }
    }

    /// A Q-Q plot of the finite values in `sample` against the law with the given `quantile` function, with a
    /// line through the quartiles.
    pub fn quantile_quantile(
        title: impl Into<String>,
        x_label: impl Into<String>,
        y_label: impl Into<String>,
        sample: &[f64],
        quantile: impl Fn(f64) -> f64,
    ) -> Self {
        let mut sorted: Vec<f64> = sample.iter().copied().filter(|value| value.is_finite()).collect();
        sorted.sort_unstable_by(f64::total_cmp);
        let count = sorted.len();
        let pair = |rank: usize| (quantile((rank as f64 + 0.5) / count as f64), sorted[rank]);
        let chart = Self::new(title, x_label, y_label).with(Series::points("", (0..count).map(pair)));
        if count < 2 {
            return chart;
        }
        let (lower, upper) = (pair(count / 4), pair(count - 1 - count / 4));
        let slope = (upper.1 - lower.1) / (upper.0 - lower.0);
        chart.with(Series::straight("", lower.1 - slope * lower.0, slope))
    }

    /// Adds a series, in front of the earlier ones.
    pub fn with(mut self, series: Series) -> Self {
        self.series.push(series);
        self
    }

    /// Names the positions 0, 1, 2, … of the x axis, where [`Series::bars`] stand.
    pub fn categories(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.x.categories = names.into_iter().map(Into::into).collect();
        self
    }

    /// Sets how the x axis spaces its values.
    pub fn x_scale(mut self, scale: Scale) -> Self {
        self.x.scale = scale;
        self
    }

    /// Sets how the y axis spaces its values.
    pub fn y_scale(mut self, scale: Scale) -> Self {
        self.y.scale = scale;
        self
    }

    /// Fixes the ends of the x axis. Lines are cut off there; points beyond become rings on the border.
    pub fn x_range(mut self, low: f64, high: f64) -> Self {
        self.x.range = Some([low, high]);
        self
    }

    /// Fixes the ends of the y axis, as [`x_range`](Self::x_range) does.
    pub fn y_range(mut self, low: f64, high: f64) -> Self {
        self.y.range = Some([low, high]);
        self
    }

    /// Sets the size in pixels, without the legend. Each side is kept between 200 and 4000.
    pub fn size(mut self, width: u32, height: u32) -> Self {
        self.size = (f64::from(width.clamp(200, 4000)), f64::from(height.clamp(200, 4000)));
        self
    }

    /// Draws the chart.
    pub fn draw(&self) -> Result<Figure, DrawError> {
        grid(std::slice::from_ref(self), 1)
    }
}

/// Draws the charts as panels of one figure, row by row. If their legends are all alike, they share one.
pub fn grid(charts: &[Chart], columns: usize) -> Result<Figure, DrawError> {
    let columns = columns.clamp(1, charts.len().max(1));
    let largest = |side: fn(&Chart) -> f64| charts.iter().map(side).fold(200.0, f64::max);
    let (width, height) = (largest(|chart| chart.size.0), largest(|chart| chart.size.1));
    let full_width = width * columns as f64;

    let mut legends: Vec<Legend> = charts.iter().map(|chart| Legend::of(&chart.series)).collect();
    let shared = if legends.is_sorted_by(PartialEq::eq) { legends.drain(..).next() } else { None };
    let shared = shared.unwrap_or_default();
    let legend_height = legends.iter().map(|legend| legend.height(width)).fold(0.0, f64::max);
    let corner = |index: usize| {
        (width * (index % columns) as f64, (height + legend_height) * (index / columns) as f64)
    };
    let (_, bottom) = corner(charts.len().max(1).next_multiple_of(columns));

    let titles: Vec<&str> = charts.iter().map(|chart| chart.title.as_str()).collect();
    Figure::drawn(&titles.join("; "), (full_width, bottom + shared.height(full_width)), |canvas| {
        for (index, chart) in charts.iter().enumerate() {
            panel::draw(chart, &canvas.part(corner(index), (width, height)), (width, height))?;
        }
        for (index, legend) in legends.iter().enumerate() {
            let (left, top) = corner(index);
            legend.draw(canvas, (left, top + height), width)?;
        }
        shared.draw(canvas, (0.0, bottom), full_width)
    })
}
