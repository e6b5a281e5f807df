//! One sheet of an Excel workbook.

use std::{
    collections::VecDeque,
    fmt::Display,
    io::{self, Cursor, Read},
    ops::Range,
};

use calamine::{DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx};
use jiff::civil::DateTime;

use crate::{
    Error, Options,
    cell::{Cell, date, number},
    grid::{Row, Rows, Slot},
    limits, names,
    text::stream::Stream,
};

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// The filled cells of a sheet, in reading order.
pub(super) struct Sheet {
    cells: VecDeque<Filled>,
    text: Vec<u8>,
    columns: usize,
    /// The row that comes next, from 0.
    row: u32,
}

struct Filled {
    row: u32,
    column: u32,
    /// Text points into [`Sheet::text`].
    slot: Slot,
}

impl Sheet {
    pub(super) fn open(mut stream: Stream, options: &Options) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes)?;
        check_archive(&bytes)?;
        let mut workbook = Xlsx::new(Cursor::new(bytes.as_slice())).map_err(damaged)?;
        if let Some(name) = &options.sheet {
            let sheets = workbook.sheet_names();
            return match names::Index::new(sheets.iter().map(String::as_str)).find(name) {
                Some(place) => Self::load(&mut workbook, &sheets[place], bytes.len()),
                None => Err(Error::NoSuchSheet { name: name.clone(), sheets }),
            };
        }
        let mut first = None;
        for about in workbook.sheets_metadata().to_vec() {
            if about.visible == SheetVisible::Visible && about.typ == SheetType::WorkSheet {
                let sheet = Self::load(&mut workbook, &about.name, bytes.len())?;
                if sheet.holds_a_table() {
                    return Ok(sheet);
                }
                first = first.or((sheet.columns > 0).then_some(sheet));
            }
        }
        first.ok_or(Error::Empty)
    }

    /// A cover sheet or a page of notes has words only, or the odd number among many more words.
    fn holds_a_table(&self) -> bool {
        let is_number = |cell: &&Filled| match &cell.slot {
            Slot::Typed(_) => true,
            Slot::Text(range) => number::parse(self.words(range)).is_some(),
        };
        let numbers = self.cells.iter().filter(is_number).count();
        numbers > 10 || (numbers > 0 && 3 * numbers >= self.cells.len())
    }

    fn words(&self, range: &Range<u32>) -> &[u8] {
        &self.text[range.start as usize..range.end as usize]
    }

    fn load(workbook: &mut Workbook, name: &str, packed: usize) -> Result<Self, Error> {
        let mut reader = workbook.worksheet_cells_reader(name).map_err(damaged)?;
        let (mut cells, mut text) = (Vec::new(), Vec::new());
        while let Some(cell) = reader.next_cell().map_err(damaged)? {
            let mut store = |words: &str| {
                // One shared string may be used any number of times.
                let end = text.len() + words.len();
                limits::check("bytes of text", end, limits::unpacked_bytes(packed).min(u32::MAX as usize))?;
                text.extend(words.as_bytes());
                Ok::<_, Error>(Slot::Text((end - words.len()) as u32..end as u32))
            };
            let slot = match cell.get_value() {
                DataRef::Empty => continue,
                DataRef::Int(number) => Slot::Typed(Cell::Number(*number as f64)),
                DataRef::Float(number) => Slot::Typed(Cell::Number(*number)),
                DataRef::DateTime(moment) => Slot::Typed(time(moment)),
                DataRef::Bool(truth) => store(if *truth { "TRUE" } else { "FALSE" })?,
                DataRef::Error(error) => store(&error.to_string())?,
                DataRef::SharedString(words) => store(words)?,
                DataRef::String(words) | DataRef::DateTimeIso(words) | DataRef::DurationIso(words) => {
                    store(words)?
                }
            };
            let (row, column) = cell.get_position();
            cells.try_reserve(1)?;
            cells.push(Filled { row, column, slot });
        }
        cells.sort_by_key(|cell| (cell.row, cell.column));
        let columns = cells.iter().map(|cell| cell.column as usize + 1).max().unwrap_or(0);
        let rows = cells.last().map_or(0, |cell| cell.row as usize + 1);
        limits::check_shape(rows, columns)?;
        limits::check_implied((rows * columns).saturating_sub(cells.len()))?;
        Ok(Self { cells: cells.into(), text, columns, row: 0 })
    }
}

impl Rows for Sheet {
    fn read(&mut self, row: &mut Row) -> Result<bool, Error> {
        if self.cells.is_empty() {
            return Ok(false);
        }
        row.clear();
        row.line = self.row as usize + 1;
        row.slots.resize(self.columns, Slot::Text(0..0));
        while let Some(Filled { column, slot, .. }) = self.cells.pop_front_if(|cell| cell.row == self.row) {
            row.slots[column as usize] = match slot {
                Slot::Text(range) => {
                    let start = row.bytes.len() as u32;
                    row.bytes.extend(self.words(&range));
                    Slot::Text(start..row.bytes.len() as u32)
                }
                typed => typed,
            };
        }
        self.row += 1;
        Ok(true)
    }
}

/// Unpacks the archive into nothing, since the sizes that it declares may be false.
fn check_archive(bytes: &[u8]) -> Result<(), Error> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.index_for_name("[Content_Types].xml").is_none() {
        return Err(Error::Unsupported(
            "a zip archive that is no xlsx workbook; unpack it, or save it as xlsx or CSV",
        ));
    }
    let mut unpacked = 0;
    for place in 0..archive.len() {
        let room = limits::unpacked_bytes(bytes.len()) - unpacked;
        let mut part = archive.by_index(place).map_err(damaged)?.take(room as u64 + 1);
        unpacked += io::copy(&mut part, &mut io::sink()).map_err(damaged)? as usize;
        limits::check_unpacked(unpacked, bytes.len())?;
    }
    Ok(())
}

fn time(moment: &ExcelDateTime) -> Cell<'static> {
    /// 9999-12-31, after which a sheet shows no date.
    const LAST_DAY: f64 = 2_958_465.0;
    let serial = moment.as_f64();
    if moment.is_duration() || (0.0..1.0).contains(&serial) {
        return Cell::Time(serial);
    }
    if !(1.0..LAST_DAY + 1.0).contains(&serial) {
        return Cell::Number(serial);
    }
    let (year, month, day, hour, minute, second, milli) = moment.to_ymd_hms_milli();
    let nanos = i32::from(milli) * 1_000_000;
    DateTime::new(year as i16, month as i8, day as i8, hour as i8, minute as i8, second as i8, nanos)
        .map_or(Cell::Number(serial), |moment| Cell::Time(date::days(moment, 0)))
}

fn damaged(reason: impl Display) -> Error {
    Error::damaged("xlsx", reason)
}
