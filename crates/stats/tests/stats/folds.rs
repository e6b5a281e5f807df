use stats::{Folding, Split, SplitError};

fn folds(folding: Folding, rows: usize, count: usize) -> Vec<Split> {
    folding.folds(rows, count).unwrap().iter().collect()
}

#[test]
fn every_row_is_tested_once_and_never_trained_on_then() {
    for folding in [Folding::Shuffled { seed: 3 }, Folding::Contiguous] {
        for (rows, count) in [(2, 2), (23, 5), (23, 23), (100, 10)] {
            let mut tested = Vec::new();
            for Split { train, test } in folds(folding, rows, count) {
                assert!(test.len().abs_diff(rows / count) <= 1 && test.is_sorted());
                assert_eq!(train, (0..rows).filter(|row| !test.contains(row)).collect::<Vec<_>>());
                tested.extend(test);
            }
            assert_eq!(tested.is_sorted(), folding == Folding::Contiguous || rows == 2 && tested[0] == 0);
            tested.sort_unstable();
            assert_eq!(tested, (0..rows).collect::<Vec<_>>());
        }
    }
}

#[test]
fn time_ordered_folds_train_on_the_past_only() {
    let split =
        |start: usize, end: usize| Split { train: (0..start).collect(), test: (start..end).collect() };
    assert_eq!(folds(Folding::TimeOrdered, 10, 3), [split(3, 6), split(6, 8), split(8, 10)]);
    assert_eq!(Split::time_ordered(100, 0.07), Ok(split(93, 100)));
}

#[test]
fn the_seed_decides_the_shuffle() {
    let dealt = |seed: u64| (folds(Folding::Shuffled { seed }, 50, 5), Split::shuffled(50, 0.2, seed));
    assert_eq!(dealt(1), dealt(1));
    assert!(dealt(1).0 != dealt(2).0 && dealt(1).1 != dealt(2).1);
}

#[test]
fn holdouts_have_the_sizes_of_l1_acelm_table_3() {
    for (train, test) in [(404, 102), (7485, 1872), (59, 15), (1600, 401), (400, 100)] {
        let split = Split::shuffled(train + test, 0.2, 0).unwrap();
        assert_eq!((split.train.len(), split.test.len()), (train, test));
    }
}

#[test]
fn empty_sides_are_refused() {
    assert_eq!(Folding::Contiguous.folds(9, 1), Err(SplitError::TooFewFolds(1)));
    assert_eq!(
        Folding::TimeOrdered.folds(5, 5),
        Err(SplitError::TooFewRows { rows: 5, folds: 5, needed: 6 })
    );
    for share in [0.0, -0.5, 0.99, 1.0, f64::NAN, f64::INFINITY] {
        assert!(Split::shuffled(10, share, 0).is_err());
    }
}
