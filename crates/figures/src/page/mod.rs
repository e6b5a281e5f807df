//! One HTML file that holds its own styles and figures, and no script.

mod table;

use maud::{DOCTYPE, Markup, PreEscaped, html};

pub use table::{Cell, Table, Verdict};

use crate::Figure;

/// A page with fewer sections needs no list of contents.
const SECTIONS_FOR_CONTENTS: usize = 4;

/// A page under construction, filled from top to bottom.
#[derive(Debug, Clone)]
pub struct Page {
    title: String,
    sections: Vec<String>,
    blocks: Vec<Markup>,
}

impl Page {
    /// An empty page.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), sections: Vec::new(), blocks: Vec::new() }
    }

    /// Starts a section, which the contents list and [`Cell::section_link`] can reach.
    pub fn section(&mut self, title: &str) -> &mut Self {
        self.sections.push(title.to_owned());
        self.add(html! { h2 id=(anchor(title)) { (title) } })
    }

    /// Starts a part of the current section.
    pub fn subsection(&mut self, title: &str) -> &mut Self {
        self.add(html! { h3 id=(anchor(title)) { (title) } })
    }

    /// Adds a paragraph.
    pub fn paragraph(&mut self, text: impl Into<Cell>) -> &mut Self {
        self.add(html! { p { (text.into().markup) } })
    }

    /// Adds a paragraph that stands out, for what the reader must not miss.
    pub fn note(&mut self, text: impl Into<Cell>) -> &mut Self {
        self.add(html! { p.note { (text.into().markup) } })
    }

    /// Adds a list with bullets.
    pub fn list(&mut self, items: impl IntoIterator<Item = impl Into<Cell>>) -> &mut Self {
        self.add(html! { ul { @for item in items { li { (item.into().markup) } } } })
    }

    /// Adds a summary of names and their values.
    pub fn facts(
        &mut self,
        facts: impl IntoIterator<Item = (impl AsRef<str>, impl Into<Cell>)>,
    ) -> &mut Self {
        self.add(html! {
            dl { @for (name, value) in facts { dt { (name.as_ref()) } dd { (value.into().markup) } } }
        })
    }

    /// Adds a table.
    pub fn table(&mut self, table: &Table) -> &mut Self {
        self.add(table.markup())
    }

    /// Adds a table that stays folded under `summary` until the reader opens it.
    pub fn folded_table(&mut self, summary: impl Into<Cell>, table: &Table) -> &mut Self {
        self.add(html! { details { summary { (summary.into().markup) } (table.markup()) } })
    }

    /// Adds a figure. Consecutive figures stand side by side where the window has room.
    pub fn figure(&mut self, figure: &Figure, caption: impl Into<Cell>) -> &mut Self {
        self.add(html! { figure { (PreEscaped(figure.svg())) figcaption { (caption.into().markup) } } })
    }

    /// Adds all of `other` but its title, so that parts can be written in another order than they are read.
    pub fn append(&mut self, other: Self) -> &mut Self {
        self.sections.extend(other.sections);
        self.blocks.extend(other.blocks);
        self
    }

    fn add(&mut self, block: Markup) -> &mut Self {
        self.blocks.push(block);
        self
    }

    /// The content of the HTML file.
    pub fn html(&self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (self.title) }
                    style { (PreEscaped(include_str!("style.css"))) }
                }
                body {
                    h1 { (self.title) }
                    @if self.sections.len() >= SECTIONS_FOR_CONTENTS {
                        nav { @for title in &self.sections { a href={ "#" (anchor(title)) } { (title) } " " } }
                    }
                    main { @for block in &self.blocks { (block) "\n" } }
                }
            }
        };
        page.into_string()
    }
}

fn anchor(title: &str) -> String {
    title.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "-")
}
