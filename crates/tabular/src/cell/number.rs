//! Numbers in the spellings of different countries.

use unicode_normalization::UnicodeNormalization;

use crate::DecimalMark::{self, Comma, Point};

/// What a number's spelling says about the decimal mark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Spelling {
    /// Nothing, as in `12`.
    Neutral,
    /// It is a number with this mark only, as `1,5` and `1.234.567` are with the comma.
    Shows(DecimalMark),
    /// It is like `1,234`: the value given if this is the decimal mark, and a thousand times that if not.
    Either(DecimalMark),
}

/// The finite number that a cell spells.
// Kept out of the bulk scanner, whose one remaining call of the library's parser is then inlined.
#[inline(never)]
pub(crate) fn parse(cell: &[u8]) -> Option<(f64, Spelling)> {
    plain(cell).or_else(|| local(cell.trim_ascii()))
}

/// The number, as programs write it, with which `text` starts, and its length.
#[inline(always)]
pub(crate) fn leading(text: &[u8]) -> Option<((f64, Spelling), usize)> {
    // Signs are as good as random, so they are taken off and put on without a branch.
    let is_negative = *text.first()? == b'-';
    let unsigned = &text[usize::from(is_negative)..];
    if !matches!(unsigned.first()?, b'0'..=b'9' | b'.') {
        return None;
    }
    let (size, length) =
        fast_float2::parse_partial::<f64, _>(unsigned).ok().filter(|(size, _)| size.is_finite())?;
    let digits = &unsigned[..length];
    let spelling = match digits.iter().position(|&byte| byte == b'.') {
        None => Spelling::Neutral,
        Some(point @ 1..=3)
            if length == point + 4 && digits[0] != b'0' && is_digits(&digits[point + 1..]) =>
        {
            Spelling::Either(Point)
        }
        Some(_) => Spelling::Shows(Point),
    };
    let number = f64::from_bits(size.to_bits() | u64::from(is_negative) << 63);
    Some(((number, spelling), usize::from(is_negative) + length))
}

#[inline]
fn plain(text: &[u8]) -> Option<(f64, Spelling)> {
    leading(text).filter(|&(_, length)| length == text.len()).map(|(number, _)| number)
}

/// A number with a decimal comma, grouped digits, wide digits or an accountant's minus.
fn local(text: &[u8]) -> Option<(f64, Spelling)> {
    if text.len() > 400 || text.first()?.is_ascii_alphabetic() {
        return None;
    }
    if !text.is_ascii() {
        let narrow =
            String::from_utf8_lossy(text).nfkc().collect::<String>().replace('−', "-").replace('’', "'");
        return narrow.is_ascii().then(|| local(narrow.trim().as_bytes()))?;
    }
    let (sign, digits) = match text {
        [b'-', digits @ ..] | [digits @ .., b'-'] | [b'(', digits @ .., b')'] => (-1.0, digits),
        [b'+', digits @ ..] | digits => (1.0, digits),
    };
    if !matches!(digits.first()?, b'0'..=b'9' | b'.' | b',') {
        return None;
    }
    let (number, spelling) = match (with_mark(digits, Point), with_mark(digits, Comma)) {
        (Some(reading @ (_, Spelling::Either(_))), _) | (_, Some(reading)) | (Some(reading), None) => reading,
        (None, None) => return None,
    };
    Some((sign * number, spelling))
}

/// Reads unsigned `text` on the assumption that `mark` is its decimal mark.
fn with_mark(text: &[u8], mark: DecimalMark) -> Option<(f64, Spelling)> {
    let (decimal, other) = if mark == Point { (b'.', b',') } else { (b',', b'.') };
    let (whole, fraction) =
        text.split_at(text.iter().position(|&byte| byte == decimal).unwrap_or(text.len()));
    let grouper = whole.iter().copied().find(|&byte| byte == other || byte == b' ' || byte == b'\'');
    if grouper.is_some_and(|grouper| !is_grouped(whole, grouper)) {
        return None;
    }
    let mut bare = Vec::with_capacity(text.len());
    bare.extend(whole.iter().filter(|&&byte| Some(byte) != grouper));
    if let [_, decimals @ ..] = fraction {
        bare.push(b'.');
        bare.extend(decimals);
    }
    let (number, spelling) = plain(&bare)?;
    let spelling = match spelling {
        _ if grouper == Some(other) => Spelling::Shows(mark),
        Spelling::Neutral => Spelling::Neutral,
        Spelling::Shows(_) => Spelling::Shows(mark),
        Spelling::Either(_) => Spelling::Either(mark),
    };
    Some((number, spelling))
}

/// Whether the digits stand in threes, or as in India's `12,34,567`.
fn is_grouped(whole: &[u8], grouper: u8) -> bool {
    let groups: Vec<&[u8]> = whole.split(|&byte| byte == grouper).collect();
    let [first, middle @ .., last] = groups.as_slice() else { return false };
    let in_groups_of =
        |size| (1..=size).contains(&first.len()) && middle.iter().all(|group| group.len() == size);
    groups.iter().all(|group| is_digits(group))
        && !first.starts_with(b"0")
        && last.len() == 3
        && (in_groups_of(3) || (grouper == b',' && in_groups_of(2)))
}

fn is_digits(text: &[u8]) -> bool {
    text.iter().all(u8::is_ascii_digit)
}

/// The unit of an amount like `12 kg`, `5%` or `$1,200`.
pub(crate) fn unit(text: &str) -> Option<&str> {
    let unsigned = text.trim_start_matches(['-', '+']);
    let (amount, unit) = match unsigned.trim_start_matches(['$', '€', '£', '¥', '₹']) {
        amount if amount.len() < unsigned.len() => (amount, &unsigned[..unsigned.len() - amount.len()]),
        _ => text.split_at(text.find(|letter: char| {
            !letter.is_ascii_digit() && !letter.is_whitespace() && !"+-.,'".contains(letter)
        })?),
    };
    parse(amount.as_bytes()).map(|_| unit)
}
