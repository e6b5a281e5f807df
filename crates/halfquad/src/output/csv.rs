//! CSV whose numbers read back exactly, and whose text no spreadsheet runs as a formula.

/// Rows under construction.
#[derive(Default)]
pub(crate) struct Csv {
    text: String,
    in_row: bool,
}

impl Csv {
    /// The shortest digits that give the same bits. NaN is `""`, so that no line is blank.
    pub(crate) fn number(&mut self, value: f64) -> &mut Self {
        if value.is_nan() { self.cell("\"\"") } else { self.cell(zmij::Buffer::new().format(value)) }
    }

    pub(crate) fn text(&mut self, text: &str) -> &mut Self {
        let guard = if is_formula(text) { "'" } else { "" };
        // Some spreadsheets split at semicolons or tabs, which would start a new cell within this one.
        if !guard.is_empty() || text.contains(['"', ',', ';', '\t', '\n', '\r']) {
            self.cell(&format!("\"{guard}{}\"", text.replace('"', "\"\"")))
        } else {
            self.cell(text)
        }
    }

    pub(crate) fn texts(&mut self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> &mut Self {
        texts.into_iter().fold(self, |csv, text| csv.text(text.as_ref()))
    }

    pub(crate) fn end_row(&mut self) {
        self.text.push('\n');
        self.in_row = false;
    }

    /// The rows since the last call.
    pub(crate) fn take(&mut self) -> String {
        std::mem::take(&mut self.text)
    }

    fn cell(&mut self, cell: &str) -> &mut Self {
        if std::mem::replace(&mut self.in_row, true) {
            self.text.push(',');
        }
        self.text.push_str(cell);
        self
    }
}

fn is_formula(text: &str) -> bool {
    let text = text.trim_start();
    match text.strip_prefix(['+', '-']) {
        Some(size) => {
            text.parse::<f64>().is_err()
                && !size.chars().all(|letter| letter.is_ascii_digit() || ".,".contains(letter))
        }
        None => text.starts_with(['=', '@']),
    }
}
