//! When two spellings are the same name.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

/// The form in which names and categories are compared: Unicode's NFKC in lower case, with single spaces
/// for any spaces or underscores between words, plain apostrophes and dashes, and no closing full stop.
pub fn fold(text: &str) -> String {
    // A column of identifiers has a text for every row, and nearly always in ASCII.
    let lower = if text.is_ascii() {
        text.to_ascii_lowercase()
    } else {
        text.nfkc().collect::<String>().to_lowercase()
    };
    let plain = lower.chars().map(|letter| match letter {
        '‘' | '’' => '\'',
        '–' => '-',
        '_' => ' ',

        other => other,
    });
    let mut folded = single_spaced(plain.collect());
    if folded.strip_suffix('.').is_some_and(|rest| rest.ends_with(char::is_alphabetic)) {
        folded.pop();
    }
    folded
}

/// The form in which names and categories are shown.
pub(crate) fn tidy(text: &str) -> String {
    single_spaced(if text.is_ascii() { text.to_owned() } else { text.nfc().collect() })
}

fn single_spaced(text: String) -> String {
    if text.contains(char::is_whitespace) {
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    } else {
        text
    }
}

/// The name of the column at `index` in a file that gives it none.
pub(crate) fn positional(index: usize) -> String {
    format!("x{}", index + 1)
}

/// The index in a name like `x12`.
pub(crate) fn position_in(name: &str) -> Option<usize> {
    name.strip_prefix(['x', 'X'])?.parse().ok()
}

/// Finds names in a list.
#[derive(Clone, Debug)]
pub(crate) struct Index {
    exact: HashMap<String, usize>,
    /// `None` where several names fold alike, as `t` and `T` do.
    folded: HashMap<String, Option<usize>>,
}

impl Index {
    pub(crate) fn new<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let (mut exact, mut folded) = (HashMap::new(), HashMap::new());
        for (place, name) in names.into_iter().enumerate() {
            exact.entry(name.to_owned()).or_insert(place);
            folded.entry(fold(name)).and_modify(|found| *found = None).or_insert(Some(place));
        }
        Self { exact, folded }
    }

    pub(crate) fn find(&self, name: &str) -> Option<usize> {
        self.exact.get(name.trim()).copied().or_else(|| *self.folded.get(&fold(name))?)
    }
}

/// The first of `names` that is most like `name`.
pub(crate) fn nearest<'a>(name: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    // Edit distance is quadratic, and the start of a name is enough for a hint.
    let start = |text: &str| fold(text).chars().take(64).collect::<String>();
    let wanted = start(name);
    names
        .map(|other| (1.0 - strsim::normalized_damerau_levenshtein(&wanted, &start(other)), other))
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, other)| other)
}
