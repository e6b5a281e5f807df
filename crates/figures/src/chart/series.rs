//! What a chart shows, and in which colours.

use crate::Colour;
use crate::canvas::{Canvas, Drawn, Marker, Pixel};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Points,
    Line,
    MarkedLine,
    Bars,
    Straight { intercept: f64, slope: f64 },
    Horizontal(f64),
    Vertical(f64),
}

impl Kind {
    pub(super) fn has_markers(self) -> bool {
        matches!(self, Self::Points | Self::MarkedLine)
    }

    fn is_reference(self) -> bool {
        matches!(self, Self::Straight { .. } | Self::Horizontal(_) | Self::Vertical(_))
    }
}

/// One set of points, one curve, one set of bars or one reference line. An empty name keeps it off the legend.
#[derive(Debug, Clone)]
#[must_use]
pub struct Series {
    pub(super) name: String,
    pub(super) kind: Kind,
    pub(super) data: Vec<(f64, f64)>,
    pub(super) spread: Vec<f64>,
    colour: Option<Colour>,
    dashed: bool,
}

impl Series {
    fn new(name: impl Into<String>, kind: Kind, data: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self {
            name: name.into(),
            kind,
            data: data.into_iter().collect(),
            spread: Vec::new(),
            colour: kind.is_reference().then_some(Colour::Black),
            dashed: kind.is_reference(),
        }
    }

    /// A scatter of (x, y). Beyond 2000 points, one darker marker stands for a crowd; lone points all stay.
    pub fn points(name: impl Into<String>, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self::new(name, Kind::Points, points)
    }

    /// A line through the points in the order given, with a gap at each one that the axes cannot show.
    pub fn line(name: impl Into<String>, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self::new(name, Kind::Line, points)
    }

    /// A line with a marker at each point.
    pub fn marked_line(name: impl Into<String>, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self::new(name, Kind::MarkedLine, points)
    }

    /// The graph of `function` between two values of x, sampled at even steps.
    pub fn curve(name: impl Into<String>, from: f64, to: f64, function: impl Fn(f64) -> f64) -> Self {
        Self::line(name, shares().map(|share| from * (1.0 - share) + to * share).map(|x| (x, function(x))))
    }

    /// One bar for each [category](crate::Chart::categories). Several series stand side by side.
    pub fn bars(name: impl Into<String>, heights: impl IntoIterator<Item = f64>) -> Self {
        Self::new(name, Kind::Bars, (0..).map(f64::from).zip(heights))
    }

    /// The reference line y = `intercept` + `slope`·x, as far as the axes reach.
    pub fn straight(name: impl Into<String>, intercept: f64, slope: f64) -> Self {
        Self::new(name, Kind::Straight { intercept, slope }, [])
    }

    /// A reference line at height `y`, which the y axis then includes.
    pub fn horizontal(name: impl Into<String>, y: f64) -> Self {
        Self::new(name, Kind::Horizontal(y), [(f64::NAN, y)])
    }

    /// A reference line at `x`, which the x axis then includes.
    pub fn vertical(name: impl Into<String>, x: f64) -> Self {
        Self::new(name, Kind::Vertical(x), [(x, f64::NAN)])
    }

    /// Chooses the colour. Otherwise a series takes the palette's next free one, and a reference line is black.
    pub fn colour(self, colour: Colour) -> Self {
        Self { colour: Some(colour), ..self }
    }

    /// Draws the line in dashes, as reference lines are.
    pub fn dashed(self) -> Self {
        Self { dashed: true, ..self }
    }

    /// Adds to each point or bar a whisker that reaches this far up and down.
    pub fn spread(self, half_widths: impl IntoIterator<Item = f64>) -> Self {
        Self { spread: half_widths.into_iter().collect(), ..self }
    }

    /// The x, the lower end and the upper end of each whisker.
    pub(super) fn whiskers(&self) -> impl Iterator<Item = (f64, f64, f64)> + '_ {
        self.data.iter().zip(&self.spread).map(|(&(x, y), reach)| (x, y - reach, y + reach))
    }
}

/// Even steps from 0 to 1, about one a pixel.
pub(super) fn shares() -> impl Iterator<Item = f64> {
    (0..=400).map(|step| f64::from(step) / 400.0)
}

/// How one series is drawn, in the chart and in its legend.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Look {
    pub(super) colour: Colour,
    pub(super) marker: Marker,
    dashed: bool,
    line_width: f64,
}

impl Look {
    pub(super) fn of_each(all: &[Series]) -> Vec<Self> {
        const MARKERS: [Marker; 4] = [Marker::Disc, Marker::Triangle, Marker::Square, Marker::Diamond];
        let is_free = |colour: &Colour| all.iter().all(|series| series.colour != Some(*colour));
        let free: Vec<Colour> = Colour::ALL.into_iter().filter(is_free).collect();
        let (mut colours, mut markers) = (free.iter().cycle().enumerate(), MARKERS.iter().cycle());
        let look = |series: &Series| {
            let next = if series.colour.is_none() { colours.next() } else { None };
            let marker = if series.kind.has_markers() { markers.next() } else { None };
            Self {
                colour: series.colour.or(next.map(|(_, colour)| *colour)).unwrap_or(Colour::Grey),
                marker: marker.copied().unwrap_or(Marker::Disc),
                // Once the colours have run out, dashes tell the second round from the first.
                dashed: series.dashed || next.is_some_and(|(taken, _)| taken >= free.len()),
                line_width: if series.kind.is_reference() { 1.1 } else { 1.9 },
            }
        };
        all.iter().map(look).collect()
    }

    pub(super) fn draw_line(self, canvas: &Canvas, path: &[Pixel]) -> Drawn {
        if self.dashed {
            canvas.dashed_line(path, self.colour, self.line_width)
        } else {
            canvas.line(path, self.colour, self.line_width)
        }
    }
}
