//! Numbers and lists as they stand in a sentence.

/// A value to `digits` significant digits, without trailing zeros. NaN is a dash.
pub(crate) fn significant(value: f64, digits: usize) -> String {
    let scientific = format!("{value:.*e}", digits - 1);
    match scientific.parse::<f64>() {
        _ if value.is_nan() => "-".to_owned(),
        _ if value == 0.0 => "0".to_owned(),
        // A whole number keeps its digits, since rounding it would save no room.
        Ok(rounded) if (10_f64.powi(digits as i32)..1e9).contains(&rounded.abs()) => format!("{value:.0}"),
        Ok(rounded) if (1e-4..1e9).contains(&rounded.abs()) => rounded.to_string(),
        Ok(rounded) if rounded.is_finite() => format!("{rounded:e}"),
        _ => scientific,
    }
}

pub(crate) fn p_value(p: f64) -> String {
    if p < 1e-16 { "<1e-16".to_owned() } else { significant(p, 2) }
}

pub(crate) fn percent(share: f64) -> String {
    format!("{}%", significant(100.0 * share, 2))
}

/// "1 row", "2 rows".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first `most` items, and how many more there are.
pub(crate) fn listed(items: impl IntoIterator<Item = impl ToString>, most: usize) -> String {
    let mut items = items.into_iter();
    let shown = Vec::from_iter(items.by_ref().take(most).map(|item| item.to_string())).join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

#[cfg(test)]
mod tests {
    use super::significant;

    #[test]
    fn numbers_keep_their_leading_digits() {
        let values = [0.0, -1.23456, 0.99996, 123456.7, 0.00012341, 1.5e-7, -2.5e300, f64::MAX, f64::NAN];
        let expected = ["0", "-1.235", "1", "123457", "0.0001234", "1.5e-7", "-2.5e300", "1.798e308", "-"];
        assert_eq!(values.map(|value| significant(value, 4)), expected);
    }
}
