//! Weka's ARFF: declared attributes, then dense or sparse rows.

use super::{Heading, Source};
use crate::{
    Error, Kind,
    cell::Cell,
    error::excerpt,
    grid::Row,
    limits,
    text::{Lines, words},
    typing::Draft,
};

const QUOTES: &[u8] = b"'\"";

pub(super) fn starts(head: &[u8]) -> bool {
    super::significant_lines(head, b'%').next().and_then(|line| after_keyword(line, "@relation")).is_some()
}

pub(super) struct Arff<'a> {
    lines: Lines<'a>,
    headings: Vec<Heading>,
    /// What a sparse row means by leaving each attribute out: 0, or the first level.
    defaults: Vec<Vec<u8>>,
}

impl<'a> Arff<'a> {
    pub(super) fn open(lines: Lines<'a>) -> Result<Self, Error> {
        let mut file = Self { lines, headings: Vec::new(), defaults: Vec::new() };
        let (mut line, mut row) = (Vec::new(), Row::default());
        while file.next_line(&mut line, &mut row)? {
            let line = line.trim_ascii();
            if let Some(declaration) = after_keyword(line, "@attribute") {
                file.declare(declaration, &mut row)?;
            } else if after_keyword(line, "@data").is_some() {
                return if file.headings.is_empty() { Err(Error::Empty) } else { Ok(file) };
            } else if after_keyword(line, "@relation").is_none() {
                return Err(Error::syntax(row.line, "expected @attribute or @data"));
            }
        }
        Err(Error::damaged("ARFF", "it ends before @data"))
    }

    /// Reads past comments and blank lines, and readies `row` for the line's words.
    fn next_line(&mut self, line: &mut Vec<u8>, row: &mut Row) -> Result<bool, Error> {
        while self.lines.read(line)? {
            if !matches!(line.trim_ascii(), [] | [b'%', ..]) {
                row.clear();
                row.line = self.lines.number();
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn declare(&mut self, declaration: &[u8], row: &mut Row) -> Result<(), Error> {
        let rest = words::take(declaration, QUOTES, |byte| byte.is_ascii_whitespace() || byte == b'{', row)?;
        let is_any = |types: &[&str]| types.iter().any(|name| after_keyword(rest, name).is_some());
        let kind = if let [b'{', levels @ ..] = rest {
            words::take(levels, QUOTES, |byte| byte == b',' || byte == b'}', row)?;
            Kind::Categories
        } else if is_any(&["numeric", "real", "integer"]) {
            Kind::Numbers
        } else if is_any(&["string"]) {
            Kind::Categories
        } else if is_any(&["date"]) {
            Kind::Times
        } else {
            let found = excerpt(&String::from_utf8_lossy(rest));
            return Err(Error::syntax(
                row.line,
                format!("{found:?} is not numeric, string, date or a list of levels"),
            ));
        };
        let mut words = row.cells().map(Cell::text);
        self.headings.push(Heading::new(&words.next().unwrap_or_default(), Some(kind)));
        self.defaults.push(words.next().unwrap_or("0".into()).as_bytes().to_vec());
        limits::check_shape(0, self.headings.len())
    }

    /// `1.5, 'a b', ?`, where spaces alone may also separate.
    fn push_dense(&self, mut rest: &[u8], row: &mut Row, draft: &mut Draft) -> Result<(), Error> {
        let has_commas = rest.contains(&b',') || self.headings.len() == 1;
        let ends = |byte: u8| byte == b',' || byte == b'%' || (!has_commas && byte.is_ascii_whitespace());
        while !matches!(rest, [] | [b'%', ..]) && row.len() <= limits::COLUMNS {
            rest = words::take(rest, QUOTES, ends, row)?;
            rest = rest.strip_prefix(b",").unwrap_or(rest).trim_ascii_start();
        }
        if row.len() != self.headings.len() {
            let reason = format!("{} values stand for {} attributes", row.len(), self.headings.len());
            return Err(Error::syntax(row.line, reason));
        }
        draft.push_row(row.cells())
    }

    /// `0 1.5, 3 'a b'}`, with attributes counted from 0.
    fn push_sparse(&self, mut rest: &[u8], row: &mut Row, draft: &mut Draft) -> Result<(), Error> {
        let mut places: Vec<usize> = Vec::new();
        while !rest.starts_with(b"}") {
            let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
            let place = String::from_utf8_lossy(&rest[..digits]).parse().ok();
            let place = place.filter(|place| *place < self.headings.len() && places.last() < Some(place));
            places.push(place.ok_or_else(|| {
                Error::syntax(row.line, "a sparse row needs rising numbers of declared attributes, then }")
            })?);
            rest = words::take(&rest[digits..], QUOTES, |byte| byte == b',' || byte == b'}', row)?;
            rest = rest.strip_prefix(b",").unwrap_or(rest).trim_ascii_start();
        }
        let mut given = places.into_iter().zip(row.cells()).peekable();
        draft.push_row(self.defaults.iter().enumerate().map(|(place, default)| {
            given.next_if(|(next, _)| *next == place).map_or(Cell::Text(default), |(_, cell)| cell)
        }))
    }
}

impl Source for Arff<'_> {
    fn headings(&self) -> &[Heading] {
        &self.headings
    }

    fn fill(&mut self, draft: &mut Draft, rows: usize) -> Result<(), Error> {
        let (mut line, mut row, mut implied) = (Vec::new(), Row::default(), 0);
        while draft.rows() < rows && self.next_line(&mut line, &mut row)? {
            match line.trim_ascii() {
                [b'{', entries @ ..] => self.push_sparse(entries.trim_ascii_start(), &mut row, draft),
                values => self.push_dense(values, &mut row, draft),
            }
            .map_err(|error| error.at_line(row.line))?;
            implied += self.headings.len() - row.len();
            limits::check_implied(implied)?;
        }
        Ok(())
    }
}

/// What follows `keyword`, if `line` starts with it in any letter case.
fn after_keyword<'a>(line: &'a [u8], keyword: &str) -> Option<&'a [u8]> {
    let (start, rest) = line.split_at_checked(keyword.len())?;
    (start.eq_ignore_ascii_case(keyword.as_bytes()) && !rest.first().is_some_and(u8::is_ascii_alphanumeric))
        .then_some(rest)
}
