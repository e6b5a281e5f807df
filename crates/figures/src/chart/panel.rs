//! Drawing one chart: its title, its axes, then each series.

use plotters::chart::ChartBuilder;
use plotters::style::{Color, FontStyle, FontTransform, text_anchor::HPos};

use super::Chart;
use super::axis::{Axis, Scale};
use super::series::{Kind, Look, Series, shares};
use super::thinning::{crowds, stretches};
use crate::canvas::{Canvas, Drawn, FONT_SIZE, Marker, Pixel, font, plain_font, stroke, units};
use crate::{Colour, text};

const TITLE_SIZE: f64 = 13.5;
const RIGHT_MARGIN: f64 = 22.0;
/// The share of a category's width that its bars fill.
const BAR_GROUP: f64 = 0.8;

pub(super) fn draw(chart: &Chart, canvas: &Canvas, size: Pixel) -> Drawn {
    let panel = Panel::laid_out(chart, canvas, size);
    panel.draw_axes()?;
    panel.draw_labels(size)?;
    let is_bars = |series: &&Series| series.kind == Kind::Bars;
    let bar_width = BAR_GROUP / chart.series.iter().filter(is_bars).count().max(1) as f64;
    for (index, (series, look)) in chart.series.iter().zip(Look::of_each(&chart.series)).enumerate() {
        let mut shift = 0.0;
        match series.kind {
            Kind::Points => panel.draw_points(&series.data, look),
            Kind::Line => panel.draw_line(series.data.iter().copied(), look),
            Kind::MarkedLine => panel
                .draw_line(series.data.iter().copied(), look)
                .and_then(|()| panel.draw_points(&series.data, look)),
            Kind::Bars => {
                let earlier = chart.series[..index].iter().filter(is_bars).count();
                shift = bar_width * (earlier as f64 + 0.5) - BAR_GROUP / 2.0;
                panel.draw_bars(&series.data, shift, bar_width, look)
            }
            Kind::Straight { intercept, slope } => {
                let across = shares().map(|share| panel.x.value_at(share));
                panel.draw_line(across.map(|x| (x, intercept + slope * x)), look)
            }
            Kind::Horizontal(y) => panel.draw_line([0.0, 1.0].map(|end| (panel.x.value_at(end), y)), look),
            Kind::Vertical(x) => panel.draw_line([0.0, 1.0].map(|end| (x, panel.y.value_at(end))), look),
        }?;
        for (x, low, high) in series.whiskers() {
            for stretch in panel.stretches([(x + shift, low), (x + shift, high)]) {
                canvas.line(&stretch, Colour::Black, 1.1)?;
            }
        }
    }
    Ok(())
}

struct Panel<'a, 'svg> {
    chart: &'a Chart,
    canvas: &'a Canvas<'svg>,
    x: Axis,
    y: Axis,
    /// The top left of the box between the axes.
    corner: Pixel,
    /// That box's size.
    size: Pixel,
    /// The room below that box.
    footer: f64,
    /// Whether the categories' names run upward, being too long to stand side by side.
    upright_names: bool,
}

impl<'a, 'svg> Panel<'a, 'svg> {
    fn laid_out(chart: &'a Chart, canvas: &'a Canvas<'svg>, (width, height): Pixel) -> Self {
        let data = || chart.series.iter().flat_map(|series| series.data.iter().copied());
        let bars = || chart.series.iter().filter(|series| series.kind == Kind::Bars);
        let widest = |texts: &mut dyn Iterator<Item = &String>| {
            texts.map(|label| text::width(label, FONT_SIZE)).fold(0.0, f64::max)
        };

        let longest_name = widest(&mut chart.x.categories.iter());
        let upright_names = (longest_name + 4.0) * chart.x.categories.len() as f64 > width - 85.0;
        let names_height = if upright_names { longest_name.min(0.3 * height) } else { FONT_SIZE };
        let footer = names_height + if chart.x.label.is_empty() { 18.0 } else { 34.0 };
        let top = if chart.title.is_empty() { 12.0 } else { 32.0 };

        let whisker_ends = chart.series.iter().flat_map(Series::whiskers).flat_map(|(_, a, b)| [a, b]);
        let heights = data().map(|(_, y)| y).chain(whisker_ends).chain(bars().map(|_| 0.0));
        let y = Axis::fitted(&chart.y, heights, height - top - footer, |_| 28.0);
        let left = (widest(&mut y.ticks.iter().map(|tick| &tick.label)) + 32.0).clamp(54.0, 0.6 * width);

        let size = (width - left - RIGHT_MARGIN, height - top - footer);
        let bar_edges = bars().flat_map(|series| [-0.5, series.data.len() as f64 - 0.5]);
        let room = |label: &str| (text::width(label, FONT_SIZE) + 14.0).max(42.0);
        let x = Axis::fitted(&chart.x, data().map(|(x, _)| x).chain(bar_edges), size.0, room);
        Self { chart, canvas, x, y, corner: (left, top), size, footer, upright_names }
    }

    fn draw_axes(&self) -> Drawn {
        let mut context = ChartBuilder::on(&self.canvas.area)
            .margin_top(units(self.corner.1))
            .margin_right(units(RIGHT_MARGIN))
            .y_label_area_size(units(self.corner.0))
            .x_label_area_size(units(self.footer))
            .build_cartesian_2d(&self.x, &self.y)?;
        Ok(context
            .configure_mesh()
            .bold_line_style(Colour::Grey.rgb().mix(0.22).stroke_width(units(1.0) as u32))
            .axis_style(stroke(Colour::Grey, 1.0))
            .set_all_tick_mark_size(units(3.5))
            .label_style(plain_font())
            .draw()?)
    }

    fn draw_labels(&self, (width, height): Pixel) -> Drawn {
        let (chart, canvas) = (self.chart, self.canvas);
        let middle = (self.corner.0 + self.size.0 / 2.0, self.corner.1 + self.size.1 / 2.0);
        let upright = plain_font().transform(FontTransform::Rotate270);
        let across = 2.0 * (width - middle.0);
        let title = text::fitted(&chart.title, 1.08 * TITLE_SIZE, across);
        canvas.text(&title, (middle.0, 16.0), HPos::Center, &font(TITLE_SIZE, FontStyle::Bold))?;
        let x_label = text::fitted(&chart.x.label, FONT_SIZE, across);
        canvas.text(&x_label, (middle.0, height - 13.0), HPos::Center, &plain_font())?;
        let y_label = text::fitted(&chart.y.label, FONT_SIZE, 2.0 * middle.1);
        canvas.text(&y_label, (12.0, middle.1), HPos::Center, &upright)?;

        let below = self.corner.1 + self.size.1 + 6.0;
        let stride = (chart.x.categories.len() as f64 * FONT_SIZE / self.size.0) as usize + 1;
        for (index, name) in chart.x.categories.iter().enumerate().step_by(stride) {
            let x = self.corner.0 + self.inside((index as f64, 0.0)).0;
            if self.upright_names {
                canvas.text(
                    &text::fitted(name, FONT_SIZE, 0.3 * height),
                    (x, below),
                    HPos::Right,
                    &upright,
                )?;
            } else {
                canvas.text(name, (x, below + FONT_SIZE / 2.0), HPos::Center, &plain_font())?;
            }
        }
        Ok(())
    }

    /// A data point in pixels from the box's corner.
    fn inside(&self, (x, y): (f64, f64)) -> Pixel {
        (self.x.position(x) * self.size.0, (1.0 - self.y.position(y)) * self.size.1)
    }

    fn clamped(&self, (x, y): Pixel) -> Pixel {
        (x.clamp(0.0, self.size.0), y.clamp(0.0, self.size.1))
    }

    fn on_canvas(&self, (x, y): Pixel) -> Pixel {
        (self.corner.0 + x, self.corner.1 + y)
    }

    fn stretches(&self, points: impl IntoIterator<Item = (f64, f64)>) -> Vec<Vec<Pixel>> {
        let path: Vec<Pixel> = points.into_iter().map(|point| self.inside(point)).collect();
        let mut stretches = stretches(&path, self.size);
        stretches.iter_mut().flatten().for_each(|pixel| *pixel = self.on_canvas(*pixel));
        stretches
    }

    fn draw_line(&self, points: impl IntoIterator<Item = (f64, f64)>, look: Look) -> Drawn {
        self.stretches(points).iter().try_for_each(|stretch| look.draw_line(self.canvas, stretch))
    }

    fn draw_points(&self, points: &[(f64, f64)], look: Look) -> Drawn {
        let pixels = points.iter().map(|&point| self.inside(point)).filter(|(x, y)| !(x + y).is_nan());
        let (within, mut beyond): (Vec<Pixel>, Vec<Pixel>) = pixels.partition(|&at| self.clamped(at) == at);
        beyond.iter_mut().for_each(|at| *at = self.clamped(*at));
        let (radius, lightest) = if points.len() > 150 { (2.3, 0.45) } else { (3.3, 0.85) };
        for (marker, pixels) in [(look.marker, within), (Marker::Ring, beyond)] {
            let crowds = crowds(&pixels, self.size);
            let largest = crowds.iter().map(|crowd| crowd.count).fold(2, usize::max);
            for crowd in crowds {
                let density = (crowd.count as f64).log(largest as f64);
                let opacity = (20.0 * (lightest + (1.0 - lightest) * density)).round() / 20.0;
                let (at, ink) = (self.on_canvas(crowd.at), look.colour.rgb().mix(opacity));
                self.canvas.marker(marker, at, radius + 2.4 * density.powi(2), ink)?;
            }
        }
        Ok(())
    }

    fn draw_bars(&self, bars: &[(f64, f64)], shift: f64, width: f64, look: Look) -> Drawn {
        let base = if self.y.scale == Scale::Log { self.y.value_at(0.0) } else { 0.0 };
        for &(x, y) in bars {
            let corners = [(x + shift - 0.46 * width, y), (x + shift + 0.46 * width, base)];
            let corners = corners.map(|corner| self.on_canvas(self.clamped(self.inside(corner))));
            if corners.iter().all(|(x, y)| !(x + y).is_nan()) {
                self.canvas.rectangle(corners, look.colour)?;
            }
        }
        Ok(())
    }
}
