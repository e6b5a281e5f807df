//! The files and the summary of one fit, delivered together.

use anyhow::Result;

use super::{Destination, Draft, terminal};
use crate::summary::Summary;

/// A text that is made as it is written, so that a long one is never held whole.
type Pieces<'a> = Box<dyn Iterator<Item = String> + 'a>;

#[derive(Default)]
pub(crate) struct Results<'a>(Vec<(&'a Destination, Pieces<'a>)>);

impl<'a> Results<'a> {
    pub(crate) fn add(
        &mut self,
        destination: &'a Destination,
        pieces: impl IntoIterator<Item = String> + 'a,
    ) {
        self.0.push((destination, Box::new(pieces.into_iter())));
    }

    /// No file is replaced until all are written. Standard output comes last, since its reader may leave early.
    pub(crate) fn deliver(self, summary: &Summary, as_json: bool) -> Result<()> {
        let (printed, files): (Vec<_>, Vec<_>) =
            self.0.into_iter().partition(|(place, _)| place.is_standard_output());
        let drafts: Vec<Draft<'_>> =
            files.into_iter().map(|(file, pieces)| file.draft_of(pieces)).collect::<Result<_>>()?;
        drafts.into_iter().try_for_each(Draft::commit)?;

        // Notes must reach a user who has sent the summary elsewhere, but not show twice on one screen.
        if as_json || !printed.is_empty() || !terminal::has_one_stream() {
            summary.notes.iter().for_each(|note| terminal::remark("note", note));
        }
        match printed.into_iter().next() {
            Some((output, pieces)) => output.draft_of(pieces)?.commit()?,
            None if as_json => terminal::print_json(&summary.json())?,
            None => terminal::print(&summary.text())?,
        }
        Ok(())
    }
}
