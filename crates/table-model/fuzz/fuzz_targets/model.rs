//! The model loader, and the use of whatever it accepts.
#![no_main]

#[path = "../../tests/models/exercise.rs"]
mod exercise;

libfuzzer_sys::fuzz_target!(|file: &[u8]| exercise::exercise(file));
