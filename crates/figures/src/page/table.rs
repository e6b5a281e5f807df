//! Tables, and the pieces of text that fill them.

use maud::{Markup, html};

use super::anchor;
use crate::number;

/// What a badge says of a claim. Each has its own symbol, so colour is never the only sign.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    /// It holds.
    Good,
    /// It holds in part, or under a condition.
    Mixed,
    /// It does not hold.
    Bad,
    /// It was not judged.
    Neutral,
}

/// The content of a table cell, a paragraph or a caption. Strings and numbers convert with `into`.
#[derive(Debug, Clone)]
#[must_use]
pub struct Cell {
    pub(super) markup: Markup,
    is_number: bool,
}

impl Cell {
    fn words(markup: Markup) -> Self {
        Self { markup, is_number: false }
    }

    /// A number that the caller has formatted; it is aligned as numbers are.
    pub fn numeric(text: &str) -> Self {
        Self { markup: html! { (text) }, is_number: true }
    }

    /// A measured value, followed by the published one in grey brackets. NaN stands for a missing one.
    pub fn beside(measured: f64, published: f64) -> Self {
        let markup =
            html! { (number(measured)) " " span.published title="published" { "(" (number(published)) ")" } };
        Self { markup, is_number: true }
    }

    /// A coloured badge.
    pub fn badge(verdict: Verdict, text: &str) -> Self {
        let (class, symbol) = match verdict {
            Verdict::Good => ("good", "✓"),
            Verdict::Mixed => ("mixed", "≈"),
            Verdict::Bad => ("bad", "✗"),
            Verdict::Neutral => ("neutral", "–"),
        };
        Self::words(html! { span class={ "badge " (class) } { (symbol) " " (text) } })
    }

    /// A command, a path or a digest.
    pub fn code(text: &str) -> Self {
        Self::words(html! { code { (text) } })
    }

    /// A link to a file beside the page. The address is always relative, so it cannot run a script.
    pub fn file_link(text: &str, file: &str) -> Self {
        Self::words(html! { a href={ "./" (file) } { (text) } })
    }

    /// A link to the section or subsection with this `title`.
    pub fn section_link(text: &str, title: &str) -> Self {
        Self::words(html! { a href={ "#" (anchor(title)) } { (text) } })
    }

    /// The same in bold, as for the best score in a row.
    pub fn strong(self) -> Self {
        Self { markup: html! { strong { (self.markup) } }, ..self }
    }

    /// This, then `next`.
    pub fn then(self, next: impl Into<Self>) -> Self {
        Self { markup: html! { (self.markup) (next.into().markup) }, ..self }
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::words(html! { (text) })
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<&String> for Cell {
    fn from(text: &String) -> Self {
        text.as_str().into()
    }
}

impl From<f64> for Cell {
    fn from(value: f64) -> Self {
        Self::numeric(&number(value))
    }
}

impl From<usize> for Cell {
    fn from(count: usize) -> Self {
        Self::numeric(&count.to_string())
    }
}

/// A table under construction. A column that holds a number is aligned to the right.
#[derive(Debug, Clone)]
pub struct Table {
    headings: Vec<String>,
    rows: Vec<Vec<Cell>>,
}

impl Table {
    /// A table with these column headings and no rows yet.
    pub fn new(headings: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { headings: headings.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    /// Adds a row.
    pub fn row(&mut self, cells: impl IntoIterator<Item = Cell>) -> &mut Self {
        self.rows.push(cells.into_iter().collect());
        self
    }

    pub(super) fn markup(&self) -> Markup {
        let holds_number =
            |column: usize| self.rows.iter().filter_map(|row| row.get(column)).any(|cell| cell.is_number);
        let numeric: Vec<bool> = (0..self.headings.len()).map(holds_number).collect();
        let class = |column: usize| (numeric.get(column) == Some(&true)).then_some("number");
        html! {
            div.scrolls { table {
                thead { tr {
                    @for (column, heading) in self.headings.iter().enumerate() {
                        th scope="col" class=[class(column)] { (heading) }
                    }
                } }
                tbody { @for row in &self.rows {
                    tr { @for (column, cell) in row.iter().enumerate() { td class=[class(column)] { (cell.markup) } } }
                } }
            } }
        }
    }
}
