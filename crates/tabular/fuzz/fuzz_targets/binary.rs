//! The guards around the libraries for xlsx, Parquet and NumPy. Seed it with `tests/files`.
#![no_main]

libfuzzer_sys::fuzz_target!(
    // The fuzzer's own hook would abort at panics that the reader catches.
    init: std::panic::set_hook(Box::new(|_| {})),
    |file: &[u8]| {
    if [&b"PK"[..], b"PAR1", b"\x93NUMPY"].iter().any(|magic| file.starts_with(magic)) {
        tabular_fuzz::read(file, &tabular::Options::default());
    }
});
