//! Numbers as text, and text made to fit.

/// A value to four significant digits, as the tables show it. Whole numbers keep every digit; NaN is a dash.
pub fn number(value: f64) -> String {
    let size = value.abs();
    let text = match size {
        _ if size.is_nan() => "–".to_owned(),
        0.0 => return "0".to_owned(),
        f64::INFINITY => if value > 0.0 { "∞" } else { "-∞" }.to_owned(),
        ..1e15 if size.fract() == 0.0 => format!("{value}"),
        1e-4..1e9 => format!("{value:.*}", (3.0 - size.log10().floor()).max(0.0) as usize),
        _ => format!("{value:.3e}"),
    };
    text.replace('-', "−")
}

/// The label of a tick whose last digit stands for 10^`exponent`, in `plain` or scientific notation.
pub(crate) fn tick_label(value: f64, exponent: i32, plain: bool) -> String {
    let text = if value == 0.0 {
        "0".to_owned()
    } else if plain {
        format!("{value:.*}", (-exponent).max(0) as usize)
    } else {
        let leading = (value.abs().log10() + 1e-13).floor() as i32;
        format!("{value:.*e}", (leading - exponent).max(0) as usize)
    };
    text.replace('-', "−")
}

/// A generous guess at the width of `text`, since the reader's browser chooses the font.
pub(crate) fn width(text: &str, font_size: f64) -> f64 {
    font_size * text.chars().map(ems).sum::<f64>()
}

fn ems(letter: char) -> f64 {
    match letter {
        ' ' | '.' | ',' | 'i' | 'l' | 'j' | 't' | 'f' | 'r' | '(' | ')' => 0.38,
        'm' | 'w' | 'M' | 'W' | '%' | '\u{2E80}'.. => 1.0,
        'A'..='Z' => 0.72,
        _ => 0.62,
    }
}

/// `text`, cut short with an ellipsis if it is wider than `room`.
pub(crate) fn fitted(text: &str, font_size: f64, room: f64) -> String {
    if width(text, font_size) <= room {
        return text.to_owned();
    }
    let mut used = 1.0;
    let fits = |letter: &char| {
        used += ems(*letter);
        used * font_size <= room
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

/// `text` with a space for each character that XML cannot hold, even escaped.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{FFFE}' | '\u{FFFF}'), " ")
}
