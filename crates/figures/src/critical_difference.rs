//! Demšar's diagram of mean ranks.

use plotters::style::text_anchor::HPos;

use crate::canvas::{Canvas, Drawn, FONT_SIZE, plain_font};
use crate::{Colour, DrawError, Figure, text};

const AXIS_LENGTH: f64 = 400.0;
const AXIS_Y: f64 = 76.0;
const GROUP_SPACING: f64 = 8.0;
const LABEL_SPACING: f64 = 20.0;

/// Draws each method at its mean rank, best on the left. A bar joins methods whose ranks lie within the
/// `critical_difference`, so that the test cannot tell them apart. Ranks that are not finite are left out.
pub fn critical_difference_diagram(
    mean_ranks: impl IntoIterator<Item = (impl AsRef<str>, f64)>,
    critical_difference: f64,
) -> Result<Figure, DrawError> {
    let mut methods: Vec<(String, f64)> = (mean_ranks.into_iter().filter(|(_, rank)| rank.is_finite()))
        .map(|(name, rank)| {
            (format!("{} ({})", text::fitted(name.as_ref(), FONT_SIZE, 320.0), text::number(rank)), rank)
        })
        .collect();
    methods.sort_by(|a, b| a.1.total_cmp(&b.1));
    let ranks: Vec<f64> = methods.iter().map(|method| method.1).collect();
    let widest = methods.iter().map(|method| text::width(&method.0, FONT_SIZE)).fold(0.0, f64::max);
    let diagram = Diagram {
        groups: groups(&ranks, critical_difference),
        last_rank: methods.len().max(2),
        margin: widest + 30.0,
        methods,
        critical_difference,
    };
    let size = (AXIS_LENGTH + 2.0 * diagram.margin, diagram.label_y(ranks.len().div_ceil(2)));
    Figure::drawn("Critical-difference diagram", size, |canvas| {
        diagram.draw_axis(canvas)?;
        diagram.draw_methods(canvas)
    })
}

/// The lowest and highest rank of each longest run of sorted `ranks` that spans at most `reach`.
fn groups(ranks: &[f64], reach: f64) -> Vec<(f64, f64)> {
    let mut groups = Vec::new();
    let mut covered = 0;
    for (first, &low) in ranks.iter().enumerate() {
        let end = ranks.partition_point(|&rank| rank - low <= reach);
        if end > covered && end > first + 1 {
            groups.push((low, ranks[end - 1]));
            covered = end;
        }
    }
    groups
}

struct Diagram {
    methods: Vec<(String, f64)>,
    groups: Vec<(f64, f64)>,
    critical_difference: f64,
    last_rank: usize,
    margin: f64,
}

impl Diagram {
    /// With few data sets the critical difference is longer than the axis, which then shrinks to make room.
    fn x(&self, rank: f64) -> f64 {
        let span = (self.last_rank as f64 - 1.0).max(self.critical_difference);
        self.margin + AXIS_LENGTH * ((rank - 1.0) / span).clamp(0.0, 1.0)
    }

    fn label_y(&self, line: usize) -> f64 {
        AXIS_Y + 24.0 + GROUP_SPACING * self.groups.len() as f64 + LABEL_SPACING * line as f64
    }

    fn draw_axis(&self, canvas: &Canvas) -> Drawn {
        let (left, right) = (self.x(1.0), self.x(self.last_rank as f64));
        canvas.line(&[(left, AXIS_Y), (right, AXIS_Y)], Colour::Black, 1.2)?;
        for rank in (1..=self.last_rank).step_by(self.last_rank.div_ceil(16)) {
            let x = self.x(rank as f64);
            canvas.line(&[(x, AXIS_Y), (x, AXIS_Y - 6.0)], Colour::Black, 1.2)?;
            canvas.text(&rank.to_string(), (x, AXIS_Y - 15.0), HPos::Center, &plain_font())?;
        }
        canvas.text("mean rank (1 is best)", (left, AXIS_Y - 33.0), HPos::Left, &plain_font())?;
        if self.critical_difference.is_finite() {
            let end = self.x(1.0 + self.critical_difference);
            canvas.line(&[(left, 24.0), (end, 24.0)], Colour::Vermilion, 4.0)?;
            let label = format!("critical difference = {}", text::number(self.critical_difference));
            canvas.text(&label, (left, 12.0), HPos::Left, &plain_font())?;
        }
        Ok(())
    }

    fn draw_methods(&self, canvas: &Canvas) -> Drawn {
        let count = self.methods.len();
        for (place, (label, rank)) in self.methods.iter().enumerate() {
            // The outermost methods take the top lines, so that no two leaders cross.
            let (line, end, outward, anchor) = if place < count.div_ceil(2) {
                (place, self.x(1.0), -1.0, HPos::Right)
            } else {
                (count - 1 - place, self.x(self.last_rank as f64), 1.0, HPos::Left)
            };
            let (x, y) = (self.x(*rank), self.label_y(line));
            canvas.line(&[(x, AXIS_Y), (x, y), (end + 12.0 * outward, y)], Colour::Blue, 1.2)?;
            canvas.text(label, (end + 17.0 * outward, y), anchor, &plain_font())?;
        }
        for (level, &(low, high)) in self.groups.iter().enumerate() {
            let y = AXIS_Y + 12.0 + GROUP_SPACING * level as f64;
            canvas.line(&[(self.x(low) - 2.0, y), (self.x(high) + 2.0, y)], Colour::Black, 4.0)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::groups;

    #[test]
    fn only_the_longest_runs_are_joined() {
        assert_eq!(groups(&[1.1, 2.4, 2.5, 4.0], 1.4832), [(1.1, 2.5)]);
        assert_eq!(groups(&[1.0, 2.5, 2.6, 3.7], 1.55), [(1.0, 2.5), (2.5, 3.7)]);
        assert_eq!(groups(&[1.0, 2.0, 3.0], 0.5), []);
    }
}
