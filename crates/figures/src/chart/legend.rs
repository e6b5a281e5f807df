//! The key to a chart's series. It stands below the axes, where it hides no data.

use plotters::style::{Color, text_anchor::HPos};

use super::series::{Kind, Look, Series};
use crate::canvas::{Canvas, Drawn, FONT_SIZE, Pixel, plain_font};
use crate::text;

const LINE_HEIGHT: f64 = 19.0;
const SAMPLE_WIDTH: f64 = 22.0;
const GAP: f64 = 16.0;

#[derive(Debug, Clone, PartialEq)]
struct Entry {
    name: String,
    look: Look,
    has_bar: bool,
    has_line: bool,
    has_marker: bool,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Legend {
    entries: Vec<Entry>,
}

impl Legend {
    pub(super) fn of(all: &[Series]) -> Self {
        let named = all.iter().zip(Look::of_each(all)).filter(|(series, _)| !series.name.is_empty());
        let entry = |(series, look): (&Series, Look)| Entry {
            name: series.name.clone(),
            look,
            has_bar: series.kind == Kind::Bars,
            has_line: !matches!(series.kind, Kind::Bars | Kind::Points),
            has_marker: series.kind.has_markers(),
        };
        Self { entries: named.map(entry).collect() }
    }

    pub(super) fn height(&self, width: f64) -> f64 {
        self.layout(width).last().map_or(0.0, |(_, (_, y))| y + LINE_HEIGHT)
    }

    /// Each entry's label and left end, in centred lines.
    fn layout(&self, width: f64) -> Vec<(String, Pixel)> {
        let mut lines: Vec<(Vec<(String, f64)>, f64)> = Vec::new();
        for entry in &self.entries {
            let label = text::fitted(&entry.name, FONT_SIZE, width - SAMPLE_WIDTH - 2.0 * GAP);
            let length = SAMPLE_WIDTH + text::width(&label, FONT_SIZE) + GAP;
            match lines.last_mut() {
                Some((line, used)) if *used + length <= width - GAP => {
                    line.push((label, *used));
                    *used += length;
                }
                _ => lines.push((vec![(label, 0.0)], length)),
            }
        }
        let placed = lines.into_iter().enumerate().flat_map(|(index, (line, used))| {
            let (indent, y) = ((width - used + GAP) / 2.0, LINE_HEIGHT * (index as f64 + 0.5));
            line.into_iter().map(move |(label, x)| (label, (indent + x, y)))
        });
        placed.collect()
    }

    pub(super) fn draw(&self, canvas: &Canvas, corner: Pixel, width: f64) -> Drawn {
        for (entry, (label, offset)) in self.entries.iter().zip(self.layout(width)) {
            let (left, y, look) = (corner.0 + offset.0, corner.1 + offset.1, entry.look);
            let right = left + SAMPLE_WIDTH - 4.0;
            if entry.has_bar {
                canvas.rectangle([(left + 4.0, y - 5.0), (right, y + 5.0)], look.colour)?;
            }
            if entry.has_line {
                look.draw_line(canvas, &[(left, y), (right, y)])?;
            }
            if entry.has_marker {
                canvas.marker(look.marker, (left.midpoint(right), y), 3.4, look.colour.rgb().to_rgba())?;
            }
            canvas.text(&label, (left + SAMPLE_WIDTH, y), HPos::Left, &plain_font())?;
        }
        Ok(())
    }
}
