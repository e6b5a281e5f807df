//! Files that NumPy, pyarrow and openpyxl wrote; `files/make.py` has their values.

#[cfg(feature = "npy")]
mod npy {
    use crate::read;

    const ROWS: &[u8] = include_bytes!("../files/rows.npy");

    #[test]
    fn either_order_and_any_type_of_number() {
        assert_eq!(read(ROWS), "x1=1 3 5; x2=-2 4 6");
        assert_eq!(read(include_bytes!("../files/columns.npy")), "x1=1 3 5; x2=-2 4 6");
        assert!(read(include_bytes!("../files/cube.npy")).contains("3 dimensions"));
    }

    #[test]
    fn rows_come_in_batches() {
        let mut reader = tabular::Reader::new(ROWS, &tabular::Options::default()).unwrap();
        let batches = std::iter::from_fn(|| reader.next_batch(2).unwrap());
        assert_eq!(
            batches.map(|batch| crate::show(&batch)).collect::<Vec<_>>(),
            ["x1=1 3; x2=-2 4", "x1=5; x2=6"]
        );
    }

    #[test]
    fn declared_sizes_are_not_trusted() {
        let with_shape = |shape: &str| {
            let header = format!("{{'descr': '<f8', 'fortran_order': False, 'shape': {shape}, }}");
            read([&ROWS[..10], format!("{header:117}\n").as_bytes(), &ROWS[128..]].concat())
        };
        assert!(with_shape("(400000000, 2)").contains("ends after 6 of 400000000 × 2 values"));
        assert!(with_shape("(4000000000000, 2)").contains("too many cells"));
        assert!(read(b"\x93NUMPY\x02\x00\xff\xff\xff\xff{").contains("header is cut short or too long"));
    }
}

#[cfg(feature = "parquet")]
mod parquet {
    use crate::read;

    const TYPED: &[u8] = include_bytes!("../files/typed.parquet");

    #[test]
    fn logical_types_and_codecs() {
        let expected = "float=1.5 _ 3; unsigned=4000000000 1 2; decimal=-1.25 300.1 _; day@2 _ 19753; \
            moment@1.5 1.5 1.5; list!row 1 \"(a list or record)\" NotANumber; word:b a _";
        assert_eq!(read(TYPED), expected);
        assert_eq!(read(include_bytes!("../files/indexed.parquet")), "y=0.5 1.5");
    }

    #[test]
    fn a_damaged_byte_gives_an_error_or_every_row() {
        for (place, byte) in (5..TYPED.len()).flat_map(|place| [(place, 0), (place, 0x7f)]) {
            let mut file = TYPED.to_vec();
            file[place] = byte;
            if let Ok(table) = tabular::Table::from_reader(file.as_slice(), &tabular::Options::default()) {
                let mut columns = table.columns().iter().filter_map(|column| column.numbers().ok());
                assert!(columns.all(|numbers| numbers.len() == table.rows()));
            }
        }
    }

    #[test]
    fn sizes_in_a_page_header_are_not_trusted() {
        // The first page is a dictionary. Its unpacked size is at byte 7, and its count of values at byte 12.
        assert_eq!([&TYPED[4..7], &TYPED[10..12]], [&[0x15, 0x04, 0x15][..], &[0x4c, 0x15]]);
        for place in [7, 12] {
            let largest = [0xfe, 0xff, 0xff, 0xff, 0x0f];
            let error = read([&TYPED[..place], &largest, &TYPED[place + 1..]].concat());
            assert!(error.contains("too many bytes after decompression"), "{error}");
        }
    }

    #[test]
    fn a_cut_file_is_refused() {
        assert!(read(&TYPED[..TYPED.len() / 2]).starts_with("cannot read this Parquet file"));
    }
}

#[cfg(feature = "xlsx")]
mod xlsx {
    use std::io::{self, Cursor, Read};

    use tabular::{Options, limits};

    use crate::{read, read_with};

    const SALES: &[u8] = include_bytes!("../files/sales.xlsx");

    #[test]
    fn the_table_is_found_behind_notes_and_a_title() {
        assert_eq!(
            read(SALES),
            "day@19753 _ 1.5 0; clock@0.25 _ 0.75 0.5; price=1.234 _ 2.5 _; town:OSLO _ OSLO 7"
        );
    }

    #[test]
    fn a_sheet_can_be_named() {
        let sheet =
            |name: &str| read_with(SALES, &Options { sheet: Some(name.into()), ..Options::default() });
        assert_eq!(sheet("other"), "z=");
        assert_eq!(sheet("x"), r#"there is no sheet "x"; the workbook has ["Notes", "Sales", "Other"]"#);
    }

    #[test]
    fn damage_and_excess_are_refused() {
        assert!(read(&SALES[..SALES.len() / 2]).starts_with("cannot read this xlsx file"));
        assert!(read(include_bytes!("../files/far_corner.xlsx")).starts_with("too many cells"));

        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        archive.start_file("[Content_Types].xml", zip::write::SimpleFileOptions::default()).unwrap();
        io::copy(&mut io::repeat(b' ').take(limits::UNPACKED_BYTES as u64 + 1), &mut archive).unwrap();
        assert!(
            read(archive.finish().unwrap().into_inner()).starts_with("too many bytes after decompression")
        );
    }
}
