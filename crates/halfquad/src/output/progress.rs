//! One line on standard error that says what is going on. It shows only on a terminal.

use std::io::Read;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub(crate) struct Progress(ProgressBar);

impl Progress {
    /// The line is cleared when this is dropped.
    pub(crate) fn new() -> Self {
        let bar = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(120));
        }
        Self(bar)
    }

    /// Work of unknown length.
    pub(crate) fn stage(&self, message: impl Into<String>) {
        self.show(message.into(), "{spinner} {msg} {elapsed}", 0);
    }

    /// Work that ends after this many calls of [`step`](Self::step).
    pub(crate) fn steps(&self, message: impl Into<String>, count: usize) {
        self.show(message.into(), "{msg} {bar:30} {pos}/{len} {elapsed}", count as u64);
    }

    pub(crate) fn step(&self) {
        self.0.inc(1);
    }

    /// Follows the reading of `length` bytes, or of an unknown number if that is 0.
    pub(crate) fn reading<R: Read>(&self, input: R, length: u64) -> impl Read + use<R> {
        let template =
            if length > 0 { "{msg} {bar:30} {bytes}/{total_bytes}" } else { "{spinner} {msg} {bytes}" };
        self.show("Reading".to_owned(), template, length);
        self.0.wrap_read(input)
    }

    /// Clears the line while `write` may use the terminal.
    pub(crate) fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        self.0.suspend(write)
    }

    fn show(&self, message: String, template: &str, length: u64) {
        self.0.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
        self.0.set_length(length);
        self.0.set_position(0);
        self.0.set_message(message);
    }
}
