//! Numbers, dates and categories, with each line as a cell of each kind.
#![no_main]

use tabular::{Kind, Options, Separator};

libfuzzer_sys::fuzz_target!(|cells: &[u8]| {
    for kind in [None, Some(Kind::Numbers), Some(Kind::Times), Some(Kind::Categories)] {
        let kinds = kind.map(|kind| ("a".to_owned(), kind)).into_iter().collect();
        let options = Options { kinds, separator: Some(Separator::Bar), ..Options::default() };
        tabular_fuzz::read(&[b"a\n", cells].concat(), &options);
    }
});
