//! The drawing surface: plotters' SVG backend, addressed in fractional pixels.

use maud::{PreEscaped, html};
use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::{Colour, text};

/// Plotters draws on whole units, which would make curves jagged if a unit were a pixel.
const UNITS_PER_PIXEL: f64 = 8.0;
/// The height of ordinary text, in pixels.
pub(crate) const FONT_SIZE: f64 = 12.0;

/// A position in pixels, from the top left.
pub(crate) type Pixel = (f64, f64);
pub(crate) type Drawn = Result<(), DrawError>;

/// The plotting library failed. No data is known to cause this.
#[derive(Debug, thiserror::Error)]
#[error("the figure could not be drawn: {0}")]
pub struct DrawError(#[from] DrawingAreaErrorKind<std::io::Error>);

/// A finished drawing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Figure {
    svg: String,
}

impl Figure {
    /// The drawing as the content of an SVG file. It needs no font, script or other file.
    pub fn svg(&self) -> &str {
        &self.svg
    }

    /// Runs `draw` on a white canvas. Screen readers announce the `title`.
    pub(crate) fn drawn(
        title: &str,
        size: Pixel,
        draw: impl FnOnce(&Canvas) -> Drawn,
    ) -> Result<Self, DrawError> {
        let (width, height) = (units(size.0), units(size.1));
        let mut drawing = String::new();
        {
            let backend = SVGBackend::with_string(&mut drawing, (width as u32, height as u32));
            let canvas = Canvas { area: backend.into_drawing_area() };
            canvas.area.fill(&WHITE)?;
            draw(&canvas)?;
            canvas.area.present()?;
        }
        let svg = html! {
            svg xmlns="http://www.w3.org/2000/svg" role="img" width=(size.0.round()) height=(size.1.round())
                viewBox={ "0 0 " (width) " " (height) } stroke-linejoin="round" {
                title { (text::printable(title)) }
                (PreEscaped(drawing))
            }
        };
        Ok(Self { svg: svg.into_string() })
    }
}

/// The shape of a point, which tells series apart where colour cannot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Marker {
    Disc,
    Triangle,
    Square,
    Diamond,
    Ring,
}

pub(crate) struct Canvas<'a> {
    pub(crate) area: DrawingArea<SVGBackend<'a>, Shift>,
}

impl Canvas<'_> {
    /// The rectangle at `corner`, as a canvas with its own origin.
    pub(crate) fn part(&self, corner: Pixel, size: Pixel) -> Self {
        Self { area: self.area.clone().shrink(point(corner), point(size)) }
    }

    pub(crate) fn text(&self, content: &str, at: Pixel, anchor: HPos, style: &TextStyle) -> Drawn {
        let style = style.pos(Pos::new(anchor, VPos::Center));
        Ok(self.area.draw_text(&text::printable(content), &style, point(at))?)
    }

    pub(crate) fn line(&self, path: &[Pixel], colour: Colour, width: f64) -> Drawn {
        let path: Vec<_> = path.iter().copied().map(point).collect();
        Ok(self.area.draw(&PathElement::new(path, stroke(colour, width)))?)
    }

    pub(crate) fn dashed_line(&self, path: &[Pixel], colour: Colour, width: f64) -> Drawn {
        let path = path.iter().copied().map(point);
        Ok(self.area.draw(&DashedPathElement::new(path, units(7.0), units(4.0), stroke(colour, width)))?)
    }

    pub(crate) fn rectangle(&self, corners: [Pixel; 2], colour: Colour) -> Drawn {
        Ok(self.area.draw(&Rectangle::new(corners.map(point), colour.rgb().filled()))?)
    }

    pub(crate) fn marker(&self, marker: Marker, at: Pixel, radius: f64, ink: RGBAColor) -> Drawn {
        let disc = |style: ShapeStyle| self.area.draw(&Circle::new(point(at), units(radius), style));
        let polygon = |corners: &[Pixel]| {
            let corners = corners.iter().map(|(x, y)| point((at.0 + radius * x, at.1 + radius * y)));
            self.area.draw(&Polygon::new(corners.collect::<Vec<_>>(), ink))
        };
        Ok(match marker {
            Marker::Disc => disc(ink.filled()),
            Marker::Ring => disc(ink.stroke_width(units(1.0) as u32)),
            Marker::Triangle => polygon(&[(0.0, -1.4), (1.3, 0.9), (-1.3, 0.9)]),
            Marker::Square => polygon(&[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)]),
            Marker::Diamond => polygon(&[(0.0, -1.3), (1.3, 0.0), (0.0, 1.3), (-1.3, 0.0)]),
        }?)
    }
}

pub(crate) fn units(pixels: f64) -> i32 {
    (pixels * UNITS_PER_PIXEL).round() as i32
}

fn point((x, y): Pixel) -> (i32, i32) {
    (units(x), units(y))
}

pub(crate) fn stroke(colour: Colour, width: f64) -> ShapeStyle {
    colour.rgb().stroke_width(units(width) as u32)
}

pub(crate) fn font(size: f64, weight: FontStyle) -> TextStyle<'static> {
    // The SVG backend divides every font size by 1.24.
    FontDesc::new(FontFamily::SansSerif, 1.24 * size * UNITS_PER_PIXEL, weight).color(&Colour::Black.rgb())
}

pub(crate) fn plain_font() -> TextStyle<'static> {
    font(FONT_SIZE, FontStyle::Normal)
}
