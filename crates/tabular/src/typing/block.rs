//! Many rows at once, which threads parse by lines and then store by columns.

use std::ops::Range;

use vecmath::tasks;

use super::{Draft, DraftColumn, tag::Tag};
use crate::{
    Error,
    cell::{Cell, MissingCodes, number::Spelling},
};

/// Columns that one task stores: a cache line of each row.
const COLUMNS_A_TASK: usize = 8;

/// Whole rows, one after the other, whose words are still ranges of the text that they came from.
#[derive(Default)]
pub(crate) struct Block {
    /// For a word, its place in `words`.
    values: Vec<f64>,
    tags: Vec<Tag>,
    words: Vec<Range<usize>>,
}

impl Block {
    pub(crate) fn clear(&mut self) {
        self.truncate(0);
        self.words.clear();
    }

    pub(crate) fn cells(&self) -> usize {
        self.tags.len()
    }

    pub(crate) fn truncate(&mut self, cells: usize) {
        self.values.truncate(cells);
        self.tags.truncate(cells);
    }

    #[inline]
    pub(crate) fn push_number(&mut self, (number, spelling): (f64, Spelling)) {
        self.values.push(number);
        self.tags.push(Tag::of(spelling));
    }

    pub(crate) fn push_word(&mut self, range: Range<usize>) {
        self.values.push(self.words.len() as f64);
        self.tags.push(Tag::Text);
        self.words.push(range);
    }
}

impl Draft {
    /// A block does not remember how its numbers were written.
    pub(crate) fn takes_blocks(&self) -> bool {
        self.columns.iter().all(|column| column.as_written.is_none())
    }

    /// Adds the rows of `blocks`, whose words lie in `text`, and counts them.
    pub(crate) fn append(&mut self, blocks: &[Block], text: &[u8]) -> Result<usize, Error> {
        let (width, cells) = (self.columns.len(), blocks.iter().map(Block::cells).sum::<usize>());
        self.reserve(cells / width)?;
        let groups = self.columns.chunks_mut(COLUMNS_A_TASK).zip((0..).step_by(COLUMNS_A_TASK));
        let stored = tasks::map(groups, 8 * cells, |(columns, first)| {
            blocks.iter().try_for_each(|block| {
                let mut columns = columns.iter_mut().zip(first..);
                columns
                    .try_for_each(|(column, place)| column.append(block, place, width, text, &self.missing))
            })
        });
        stored.into_iter().collect::<Result<(), _>>().map(|()| cells / width)
    }
}

impl DraftColumn {
    fn append(
        &mut self,
        block: &Block,
        place: usize,
        width: usize,
        text: &[u8],
        missing: &MissingCodes,
    ) -> Result<(), Error> {
        let cells = (place..block.cells()).step_by(width);
        if block.words.is_empty() && !missing.has_numbers() {
            self.values.extend(cells.clone().map(|cell| block.values[cell]));
            let known = self.tags.len();
            self.tags.extend(cells.map(|cell| block.tags[cell]));
            for tags in self.tags[known..].chunks(u8::MAX.into()) {
                // Counted in bytes, so that it vectorises.
                let count = |wanted: Tag| tags.iter().map(|&tag| u8::from(tag == wanted)).sum::<u8>();
                Tag::NUMBERS.into_iter().for_each(|tag| self.counts[tag as usize] += usize::from(count(tag)));
            }
            return Ok(());
        }
        for cell in cells {
            match (block.values[cell], block.tags[cell]) {
                (word, Tag::Text) => {
                    self.push(Cell::Text(&text[block.words[word as usize].clone()]), missing)?
                }
                (number, tag) => self.store(number, tag, missing)?,
            }
        }
        Ok(())
    }
}
