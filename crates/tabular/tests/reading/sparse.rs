//! ARFF and LIBSVM.

use tabular::Kind;

use crate::{check, expecting, read_with};

const DECLARED: &str = "% about\n@RELATION r\n\n@attribute 'a b' REAL\n@Attribute g{2, 'x, y'}\n@attribute d date 'yyyy-MM-dd'\n@data\n";

#[test]
fn arff_rows_are_dense_or_sparse() {
    for (rows, expected) in [
        ("1.5, 'x, y', 1970-01-02 % why\n%\n?,2,?\n", "a b=1.5 _; g:x, y 2; d@1 _"),
        ("1.5 2 \"1970-01-02\"\n", "a b=1.5; g:2; d@1"),
        ("{2 ?}\n{0 3, 1 'x, y', 2 ?}\n", "a b=0 3; g:2 x, y; d@_ _"),
        ("1,2\n", "line 8: 2 values stand for 3 attributes"),
        ("1,'x\n", "line 8: the quote that opens cell 2 is never closed"),
        ("{3 1}\n", "line 8: a sparse row needs rising numbers of declared attributes, then }"),
    ] {
        check(&[(&format!("{DECLARED}{rows}"), expected)]);
    }
}

#[test]
fn arff_declarations_are_checked() {
    check(&[
        ("@relation r\n@attribute a real\n", "cannot read this ARFF file: it ends before @data"),
        (
            "@relation r\n@attribute a bag\n",
            "line 2: \"bag\" is not numeric, string, date or a list of levels",
        ),
    ]);
}

#[test]
fn libsvm_leaves_out_zeros_and_puts_the_label_last() {
    check(&[
        ("# made\n3\n+1 qid:4 3:2 1:.5 # why\n", "x1=0 0.5; x2=0 0; x3=0 2; label=3 1"),
        ("1 0:5 1:6\n", "x0=5; x1=6; label=1"),
        ("1 1:2\n2 1:x\n", "line 2: \"1:x\" is not index:value"),
        ("1 1:2 1:3\n", "line 1: index 1 occurs twice"),
    ]);
    assert_eq!(read_with("1 1:2\n", &expecting(&[("x2", Kind::Numbers)])), "x1=2; x2=0; label=1");
}
