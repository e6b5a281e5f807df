//! Every feature at a small and a large size. `cargo bench -- NAME` runs those whose names contain NAME.

mod elm;
mod files;
mod linear;
mod losses;
mod ranks;
mod solver;

use std::time::Duration;

use benches::synthetic::Table;
use criterion::Criterion;
use regressors::Data;

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(600))
        .configure_from_args();
    for add in [losses::add, solver::add, linear::add, elm::add, ranks::add, files::add] {
        add(&mut criterion);
    }
    criterion.final_summary();
}

fn data(table: &Table) -> Data<'_> {
    Data::new(table.x.as_ref(), &table.y).expect("the table is sound")
}

fn loss(name: &str) -> regressors::losses::Ensemble {
    regressors::losses::parse(name, 0.5).expect("the loss exists")
}
