//! One row of cells, in buffers that the next row uses again.

use std::ops::Range;

use crate::cell::Cell;

#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    /// Where the row starts in the file, from 1.
    pub(crate) line: usize,
    /// The text that the slots point into.
    pub(crate) bytes: Vec<u8>,
    pub(crate) slots: Vec<Slot>,
}

#[derive(Clone, Debug)]
pub(crate) enum Slot {
    Text(Range<u32>),
    #[cfg(feature = "xlsx")]
    Typed(Cell<'static>),
}

impl Row {
    pub(crate) fn clear(&mut self) {
        self.bytes.clear();
        self.slots.clear();
    }

    /// Makes a cell of the bytes from `start` on.
    pub(crate) fn end_cell(&mut self, start: usize) {
        self.slots.push(Slot::Text(start as u32..self.bytes.len() as u32));
    }

    pub(crate) fn push_text(&mut self, text: &[u8]) {
        let start = self.bytes.len();
        self.bytes.extend_from_slice(text);
        self.end_cell(start);
    }

    /// The number of cells, of which a blank line has none.
    pub(crate) fn len(&self) -> usize {
        self.slots.len()
    }

    pub(crate) fn cells(&self) -> impl DoubleEndedIterator<Item = Cell<'_>> + ExactSizeIterator {
        self.slots.iter().map(|slot| match slot {
            Slot::Text(range) => Cell::Text(&self.bytes[range.start as usize..range.end as usize]),
            #[cfg(feature = "xlsx")]
            Slot::Typed(cell) => *cell,
        })
    }

    /// The number of cells that are not empty.
    pub(crate) fn filled(&self) -> usize {
        self.cells().filter(|cell| !cell.is_empty()).count()
    }

    /// The number of cells up to the last that is not empty.
    pub(crate) fn extent(&self) -> usize {
        self.cells().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    /// Whether the row starts with `#`, other than as a spreadsheet's `#N/A` or `#DIV/0!` does.
    pub(crate) fn is_comment(&self) -> bool {
        match self.cells().next() {
            Some(Cell::Text(text @ [b'#', ..])) => {
                text != b"#N/A" && !text.ends_with(b"!") && !text.ends_with(b"?")
            }
            _ => false,
        }
    }
}
