//! One experiment's part of the report. Its files are written as soon as it hands them over.

use std::path::{Path, PathBuf};

use figures::{Cell, Figure, Page};

use super::{Claim, Sheet, write};
use crate::Error;

/// Where an experiment puts its results.
#[derive(Debug)]
pub struct Section {
    /// Its part of the page, for text and for tables that have no file.
    pub page: Page,
    pub(super) title: &'static str,
    pub(super) claims: Vec<Claim>,
    folder: PathBuf,
}

impl Section {
    pub(super) fn new(title: &'static str, folder: &Path) -> Self {
        let mut page = Page::new(title);
        page.section(title);
        Self { page, title, claims: Vec::new(), folder: folder.to_owned() }
    }

    /// Adds a verdict to those that open the report.
    pub fn claim(&mut self, claim: Claim) {
        self.claims.push(claim);
    }

    /// Writes `name`.csv, and returns a link to it.
    pub fn csv(&self, name: &str, sheet: &Sheet) -> Result<Cell, Error> {
        let file = format!("{name}.csv");
        write(&self.folder.join(&file), &sheet.csv()?)?;
        Ok(Cell::file_link(&file, &file))
    }

    /// Writes `name`.csv, and shows the sheet under its caption.
    pub fn table(&mut self, name: &str, caption: &str, sheet: &Sheet) -> Result<(), Error> {
        let link = self.csv(name, sheet)?;
        self.page.paragraph(Cell::from(caption).then(" ").then(link)).table(&sheet.table());
        Ok(())
    }

    /// The same for a long table, which stays folded until the reader opens it.
    pub fn folded_table(&mut self, name: &str, caption: &str, sheet: &Sheet) -> Result<(), Error> {
        let link = self.csv(name, sheet)?;
        self.page.folded_table(Cell::from(caption).then(" ").then(link), &sheet.table());
        Ok(())
    }

    /// Writes `name`.svg, and shows the figure over its caption.
    pub fn figure(&mut self, name: &str, caption: &str, figure: &Figure) -> Result<(), Error> {
        let file = format!("{name}.svg");
        write(&self.folder.join(&file), figure.svg().as_bytes())?;
        self.page.figure(figure, Cell::from(caption).then(" ").then(Cell::file_link(&file, &file)));
        Ok(())
    }
}
