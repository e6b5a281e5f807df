//! The fast way through delimited text, for lines that are each one full row with a number in it.
//!
//! Such lines need no context, so threads can take them in pieces, and a number's parser finds the end of its
//! cell. The first line of any other kind is left for reading row by row, as are all errors.

use std::ops::Range;

use memchr::{memchr, memchr_iter, memchr3, memrchr};
use vecmath::tasks;

use crate::{
    Error,
    cell::number,
    limits,
    text::Lines,
    typing::{Block, Draft},
};

/// The text of one task, whose cells then stay in a core's cache.
const PIECE_BYTES: usize = 128 << 10;

/// The most text that is taken at a time. It starts at one piece, and doubles while the lines stay regular.
const ROUND_BYTES: usize = 2 << 20;

/// Lines that are read row by row after an irregular one, since more are likely.
const PAUSE_LINES: usize = 64;

#[derive(Default)]
pub(super) struct Bulk {
    blocks: Vec<Block>,
    round_bytes: usize,
    resume_at_line: usize,
}

impl Bulk {
    /// Adds regular lines until `draft` has `rows` rows.
    pub(super) fn read(
        &mut self,
        lines: &mut Lines,
        delimiter: u8,
        draft: &mut Draft,
        rows: usize,
    ) -> Result<(), Error> {
        while lines.number() >= self.resume_at_line && draft.rows() < rows {
            self.round_bytes = (2 * self.round_bytes).clamp(PIECE_BYTES, ROUND_BYTES);
            let text = whole_lines(lines.ahead(self.round_bytes)?, rows - draft.rows());
            let (read, count) =
                if draft.takes_blocks() { self.round(text, delimiter, draft)? } else { (0, 0) };
            let is_regular = read > 0 && read == text.len();
            lines.skip(read, count);
            if !is_regular {
                (self.round_bytes, self.resume_at_line) = (0, lines.number() + PAUSE_LINES);
            }
        }
        Ok(())
    }

    /// Returns the bytes and the lines that it took from the start of `text`.
    fn round(&mut self, text: &[u8], delimiter: u8, draft: &mut Draft) -> Result<(usize, usize), Error> {
        let pieces = pieces(text);
        self.blocks.resize_with(pieces.len().max(self.blocks.len()), Block::default);
        let scanner = Scanner { text, delimiter, width: draft.width() };
        let work = pieces.iter().zip(&mut self.blocks);
        let stops = tasks::map(work, text.len(), |(piece, block)| scanner.rows(piece.clone(), block));
        // What follows an irregular line may be the inside of a quoted cell.
        let irregular = stops.iter().zip(&pieces).position(|(stop, piece)| *stop < piece.end);
        let used = irregular.map_or(pieces.len(), |place| place + 1);
        Ok((stops[..used].last().copied().unwrap_or(0), draft.append(&self.blocks[..used], text)?))
    }
}

/// The start of `text` up to its last line feed, or up to the one that ends `most` lines.
fn whole_lines(text: &[u8], most: usize) -> &[u8] {
    let last_wanted = (most < text.len()).then(|| memchr_iter(b'\n', text).nth(most - 1)).flatten();
    &text[..last_wanted.or_else(|| memrchr(b'\n', text)).map_or(0, |end| end + 1)]
}

fn pieces(text: &[u8]) -> Vec<Range<usize>> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    while start < text.len() {
        let least = text.len().min(start + PIECE_BYTES);
        let end = memchr(b'\n', &text[least..]).map_or(text.len(), |more| least + more + 1);
        pieces.push(start..end);
        start = end;
    }
    pieces
}

struct Scanner<'a> {
    text: &'a [u8],
    delimiter: u8,
    width: usize,
}

impl Scanner<'_> {
    /// Fills `shared` with the regular lines at the start of `piece`, and returns where they end.
    fn rows(&self, mut piece: Range<usize>, shared: &mut Block) -> usize {
        // Neighbouring blocks share a cache line, which every cell would take from the other core.
        let mut block = std::mem::take(shared);
        block.clear();
        while !piece.is_empty() {
            let cells = block.cells();
            let Some(next) = self.row(piece.start, &mut block) else {
                block.truncate(cells);
                break;
            };
            piece.start = next;
        }
        *shared = block;
        piece.start
    }

    /// Reads the line at `start` if it is regular, and returns where the next one starts.
    #[inline]
    fn row(&self, mut start: usize, block: &mut Block) -> Option<usize> {
        let mut has_number = false;
        for left in (0..self.width).rev() {
            let end = match number::leading(&self.text[start..]) {
                Some((number, length)) if self.ends_cell(start + length) => {
                    block.push_number(number);
                    has_number = true;
                    start + length
                }
                _ => {
                    let (content, end) = self.cell(start)?;
                    let number = number::parse(&self.text[content.clone()]);
                    has_number |= number.is_some();
                    match number {
                        Some(number) => block.push_number(number),
                        None => block.push_word(content),
                    }
                    end
                }
            };
            start = match self.text[end..] {
                [byte, ..] if left > 0 && byte == self.delimiter => end + 1,
                [b'\n', ..] if left == 0 => end + 1,
                [b'\r', b'\n', ..] if left == 0 => end + 2,
                _ => return None,
            };
        }
        has_number.then_some(start)
    }

    #[inline]
    fn ends_cell(&self, place: usize) -> bool {
        self.text.get(place).is_some_and(|&byte| byte == self.delimiter || byte == b'\n' || byte == b'\r')
    }

    /// The content and the end of a cell that has no quote but those around it.
    fn cell(&self, start: usize) -> Option<(Range<usize>, usize)> {
        let is_quoted = self.text.get(start) == Some(&b'"');
        let (start, closer) = if is_quoted { (start + 1, b'"') } else { (start, self.delimiter) };
        let end = start + memchr3(closer, b'\n', b'\r', &self.text[start..])?;
        let is_simple =
            if is_quoted { self.text[end] == b'"' } else { !self.text[start..end].contains(&b'"') };
        (is_simple && end - start <= limits::CELL_BYTES).then_some((start..end, end + usize::from(is_quoted)))
    }
}
