//! ARFF's declarations and rows, and through them cells of each kind: numbers, categories and dates.
#![no_main]

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    let declared = b"@relation r\n@attribute a real\n@attribute b {x,'y z'}\n@attribute c date\n@data\n";
    for start in [&declared[..], b"@relation r\n@attribute "] {
        tabular_fuzz::read(&[start, body].concat(), &tabular::Options::default());
    }
});
