//! Online learning over named columns.

use regressors::{Linear, Online};
use table_model::{Learner, Selection, TableModel};
use tabular::{Options, Table};

use crate::exercise::read;

/// y = `effect` + 2x, with a little noise.
fn batch(town: &str, effect: f64, rows: u32) -> Table {
    let line = |row: u32| {
        let x = f64::from(row % 17);
        format!("{town},{x},{}\n", effect + 2.0 * x + 0.01 * f64::from(row * row).sin())
    };
    let text = format!("town,x,y\n{}Nowhere,,1\n", String::from_iter((0..rows).map(line)));
    Table::from_reader(text.as_bytes(), &Options::default()).unwrap()
}

#[test]
fn categories_join_as_they_appear_in_complete_rows() {
    let start = |inputs: usize| Online::linear(&Linear::default(), inputs);
    let mut learner = Learner::new(batch("Oslo", 1.0, 200), &Selection::default(), start).unwrap();
    learner.update(batch("Bergen", 5.0, 100)).unwrap();
    let saved = learner.model().unwrap().0.to_json().unwrap();

    let mut learner = Learner::resume(TableModel::from_json(saved.as_bytes()).unwrap()).unwrap();
    learner.update(batch("Alta", -3.0, 100)).unwrap();
    assert_eq!(learner.schema().terms(), ["town=Bergen", "town=Alta", "x"]);
    let (model, _) = learner.model().unwrap();
    let values =
        model.predict(read(&model, "town,x\nOslo,1\nBergen,1\nAlta,1\nNowhere,1\n").unwrap()).unwrap().values;
    assert!(
        values.iter().zip([3.0, 7.0, -1.0]).all(|(value, truth)| (value - truth).abs() < 0.01),
        "{values:?}"
    );
    assert!(values[3].is_nan());
}
