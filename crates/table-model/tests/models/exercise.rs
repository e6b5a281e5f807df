//! What must hold for any bytes. The fuzz target runs this too.

use serde::Deserialize;
use table_model::{Learner, TableModel};
use tabular::{Options, Table};

/// The rows that the saved models predict.
pub(crate) const NEW_ROWS: &str = include_str!("../saved/new.csv");

/// A model file whose checksum is not looked at, as if its editor had renewed it.
#[derive(Deserialize)]
struct Unsealed {
    model: TableModel,
}

pub(crate) fn read(model: &TableModel, rows: &str) -> Result<Table, tabular::Error> {
    Table::from_reader(rows.as_bytes(), &model.schema().reading_options(Options::default()))
}

/// Loading gives an error, or a model that can be used and saved again without a panic.
pub(crate) fn exercise(file: &[u8]) {
    let sealed = TableModel::from_json(file);
    let Ok(Unsealed { model }) =
        sealed.map(|model| Unsealed { model }).or_else(|_| serde_json::from_slice(file))
    else {
        return;
    };
    if let Ok(saved) = model.to_json() {
        TableModel::from_json(saved.as_bytes()).expect("what was saved opens");
    }
    let Ok(table) = read(&model, NEW_ROWS) else { return };
    if let Ok(predictions) = model.predict_with_bounds(table.clone(), 0.9) {
        let finite = predictions.values.iter().filter(|value| value.is_finite()).count();
        assert_eq!(
            (predictions.values.len(), finite),
            (table.rows(), table.rows() - predictions.census.dropped)
        );
        assert!(!predictions.bounds.iter().flatten().any(|(lower, upper)| lower > upper));
    }
    if let Ok(mut learner) = Learner::resume(model) {
        let _ = learner.update(table).and_then(|()| learner.model());
    }
}
