//! Models that earlier releases saved. Files in `tests/saved` are added, and never changed.

use std::fs;
use std::path::{Path, PathBuf};

use regressors::{Elm, Folding, Intervals, Regressor};
use table_model::{Design, Learner, Selection, TableModel};
use tabular::{Options, Table};

use crate::exercise::{NEW_ROWS, read};

const TRAINING_ROWS: &str = include_str!("../saved/training.csv");

pub(crate) fn files() -> Vec<PathBuf> {
    let entries =
        |folder: &Path| Vec::from_iter(fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()));
    let versions = entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saved"));
    let mut files =
        Vec::from_iter(versions.iter().filter(|path| path.is_dir()).flat_map(|version| entries(version)));
    files.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
    files.sort();
    assert!(files.len() >= 9);
    files
}

fn open(path: &Path) -> TableModel {
    TableModel::from_json(fs::File::open(path).unwrap()).unwrap_or_else(|error| panic!("{path:?}: {error}"))
}

/// Each row's prediction and its bounds at 90%.
fn predict(model: &TableModel) -> Vec<[f64; 3]> {
    let predictions = model.predict_with_bounds(read(model, NEW_ROWS).unwrap(), 0.9).unwrap();
    let rows = predictions.values.into_iter().zip(predictions.bounds.unwrap());
    rows.map(|(value, (lower, upper))| [value, lower, upper]).collect()
}

#[test]
fn each_predicts_what_it_did_when_it_was_saved() {
    for path in files() {
        let then = Table::from_path(path.with_extension("csv"), &Options::default()).unwrap();
        let now = predict(&open(&path));
        assert_eq!(now.len(), then.rows());
        for (place, name) in ["prediction", "lower", "upper"].into_iter().enumerate() {
            for (now, then) in
                now.iter().map(|row| row[place]).zip(then.column(name).unwrap().numbers().unwrap())
            {
                // Processors without fused multiply-add may round otherwise.
                assert!(
                    (now - then).abs() < 1e-9 || now.is_nan() && then.is_nan(),
                    "{path:?}: {now} was {then}"
                );
            }
        }
    }
}

#[test]
fn each_online_model_can_be_continued() {
    let learners = Vec::from_iter(
        files()
            .iter()
            .map(|path| open(path))
            .filter_map(|model| Some((read(&model, TRAINING_ROWS).unwrap(), Learner::resume(model).ok()?))),
    );
    assert!(learners.len() >= 4);
    for (table, mut learner) in learners {
        let rows = learner.rows() + table.rows() as u64;
        learner.update(table).unwrap();
        assert_eq!(learner.rows(), rows);
        // The first new row's true value.
        assert!((predict(&learner.model().unwrap().0)[0][0] - 16.0).abs() < 0.5);
    }
}

#[test]
fn a_reloaded_model_predicts_the_same_bits() {
    let table = Table::from_reader(TRAINING_ROWS.as_bytes(), &Options::default()).unwrap();
    let (design, elm) = (Design::new(table, &Selection::default()).unwrap(), Elm::default());
    let data = design.data().unwrap();
    let fit = elm.fit(&data).unwrap();
    let intervals = Intervals::new(&elm, &data, &fit.training, Folding::Contiguous).unwrap();
    let model = TableModel::new(design.schema().clone(), fit.model.into(), Some(intervals)).unwrap();
    let reloaded = TableModel::from_json(model.to_json().unwrap().as_bytes()).unwrap();
    let bits = |model: &TableModel| Vec::from_iter(predict(model).concat().into_iter().map(f64::to_bits));
    assert_eq!(bits(&reloaded), bits(&model));
}
