//! All rank tests of a table of scores.

use benches::synthetic::Recipe;
use criterion::{BenchmarkId, Criterion};
use stats::{Better, Comparison, ScoreTable};

pub(crate) fn add(criterion: &mut Criterion) {
    for (data_sets, methods) in [(10, 4), (100, 20)] {
        let mut table =
            ScoreTable::new((0..methods).map(|method| method.to_string())).expect("the names differ");
        for scores in Recipe::dense(data_sets, methods).draw(0).x.row_iter() {
            table.push("", &Vec::from_iter(scores.iter().copied())).expect("the row is complete");
        }
        criterion.bench_with_input(
            BenchmarkId::new("rank tests", format!("{data_sets}x{methods}")),
            &table,
            |bencher, table| {
                bencher.iter(|| Comparison::new(table, Better::Lower, 0.05).expect("the table is complete"));
            },
        );
    }
}
