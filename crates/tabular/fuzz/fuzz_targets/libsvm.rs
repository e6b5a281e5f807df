//! LIBSVM's rows.
#![no_main]

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    tabular_fuzz::read(&[b"1 1:2\n", body].concat(), &tabular::Options::default());
});
