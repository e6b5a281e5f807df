//! Nested cross-validation. Scaling, corruption and tuning all happen inside a fold's training rows.

use datasets::{Corruption, Dataset};
use faer::Mat;
use stats::{Folding, Metric, Split};

use crate::holdout::Holdout;
use crate::methods::{Task, Tunable, Tuned, Validation};
use crate::spread::Spread;
use crate::{Context, Effort, Error};

/// How methods are trained and scored.
#[derive(Clone, Copy)]
pub(super) struct Protocol {
    pub(super) methods: &'static [&'static dyn Tunable],
    /// Chooses settings, and scores the test rows.
    pub(super) metric: Metric,
    /// Whether the target is brought to [−1, 1], as the features always are.
    pub(super) scales_target: bool,
    /// What happens to which share of the training targets. Test rows stay clean.
    pub(super) outliers: Option<(Corruption, f64)>,
    /// How often the rows are dealt to the folds, outside a quick run.
    pub(super) repeats: usize,
}

/// One method on one split.
pub(super) struct Trial {
    pub(super) error: f64,
    pub(super) setting: String,
    pub(super) failures: usize,
}

/// Every method on every split of one data set.
pub(super) struct Trials {
    /// For each method, its name and its trial on each split.
    pub(super) by_method: Vec<(&'static str, Vec<Trial>)>,
}

impl Trials {
    /// Each method's error over the splits.
    pub(super) fn errors(&self) -> Vec<Spread> {
        let spread = |(_, trials): &(_, Vec<Trial>)| Spread::of(trials.iter().map(|trial| trial.error));
        self.by_method.iter().map(spread).collect()
    }
}

/// The fixed amount of work that an effort allows.
struct Caps {
    folds: usize,
    training_rows: Option<usize>,
    validation: Validation,
}

impl Caps {
    fn of(effort: Effort) -> Self {
        match effort {
            Effort::Quick => Self { folds: 3, training_rows: Some(200), validation: Validation::Holdout },
            Effort::Full => Self { folds: 10, training_rows: Some(2000), validation: Validation::Holdout },
            Effort::Exhaustive => Self { folds: 10, training_rows: None, validation: Validation::Folds(10) },
        }
    }
}

impl Protocol {
    /// The splits and the caps, in words for a table's caption.
    pub(super) fn describe(&self, context: &Context) -> String {
        let Caps { folds, training_rows, validation } = Caps::of(context.effort);
        let splits = folds * context.sized(1, self.repeats);
        let rows = training_rows
            .map_or("all training rows".to_owned(), |cap| format!("at most {cap} training rows"));
        let tuning = match validation {
            Validation::Holdout => "one holdout of a fifth of them (--exhaustive lifts both caps)".to_owned(),
            Validation::Folds(folds) => format!("{folds} inner folds"),
        };
        format!(
            "Mean and standard deviation over {splits} splits of {folds}-fold cross-validation. In each, every method \
             sees {rows} and is tuned on {tuning}."
        )
    }

    pub(super) fn run(&self, context: &Context, data: &Dataset) -> Result<Trials, Error> {
        let caps = Caps::of(context.effort);
        let mut splits = Vec::new();
        for repeat in 0..context.sized(1, self.repeats) {
            let folding = Folding::Shuffled { seed: context.seed_of(repeat) };
            splits.extend(folding.folds(data.rows(), caps.folds)?.iter());
        }
        let jobs = self
            .methods
            .iter()
            .flat_map(|&method| splits.iter().enumerate().map(move |split| (method, split)));
        let trials = vecmath::tasks::map(jobs, usize::MAX, |(method, (index, split))| {
            self.trial(method, data, split, &caps, context.seed_of(self.repeats + index))
        });
        let mut trials = trials.into_iter();
        let of_method = |method: &&dyn Tunable| {
            Ok((method.name(), trials.by_ref().take(splits.len()).collect::<Result<_, Error>>()?))
        };
        Ok(Trials { by_method: self.methods.iter().map(of_method).collect::<Result<_, Error>>()? })
    }

    fn trial(
        &self,
        method: &dyn Tunable,
        data: &Dataset,
        split: &Split,
        caps: &Caps,
        seed: u64,
    ) -> Result<Trial, Error> {
        let mut holdout = Holdout::of(data, split, seed).capped(caps.training_rows)?;
        if let Some((corruption, share)) = self.outliers {
            holdout = holdout.corrupted(corruption, share)?;
        }
        let Holdout { train, test, .. } = holdout;
        let target_span = |data: &Dataset| {
            if self.scales_target { Span::of(data.targets.iter().copied()) } else { Span::UNIT }
        };
        let span = target_span(&train);
        let task = Task {
            x: scaled_features(&train, &train),
            y: train.targets.iter().map(|&target| span.shrink(target)).collect(),
            queries: scaled_features(&test, &train),
            seed,
        };
        let Tuned { predictions, setting, failures } = method
            .tuned(&task, caps.validation, self.metric)
            .map_err(|cause| Error::Method { method: method.name(), data: data.name.clone(), cause })?;
        let predictions: Vec<f64> = predictions.into_iter().map(|value| span.restore(value)).collect();
        // The whole set's range is only the unit of the reported error, the same for every split.
        let error = self.metric.score(&test.targets, &predictions)? / target_span(data).half_width;
        Ok(Trial { error, setting, failures })
    }
}

/// The features of `data`, under the map that takes those of `train` to [−1, 1].
pub(super) fn scaled_features(data: &Dataset, train: &Dataset) -> Mat<f64> {
    let span = |column: usize| Span::of((0..train.rows()).map(|row| train.row(row)[column]));
    let spans: Vec<Span> = (0..train.columns()).map(span).collect();
    Mat::from_fn(data.rows(), data.columns(), |row, column| spans[column].shrink(data.row(row)[column]))
}

/// The range of some values, as a map to [−1, 1].
struct Span {
    middle: f64,
    half_width: f64,
}

impl Span {
    const UNIT: Self = Self { middle: 0.0, half_width: 1.0 };

    fn of(values: impl Iterator<Item = f64>) -> Self {
        let (low, high) =
            values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        Self { middle: low.midpoint(high), half_width: if high > low { (high - low) / 2.0 } else { 1.0 } }
    }

    fn shrink(&self, value: f64) -> f64 {
        (value - self.middle) / self.half_width
    }

    fn restore(&self, value: f64) -> f64 {
        self.middle + value * self.half_width
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::methods::Svr;

    #[test]
    fn test_rows_influence_no_choice_and_no_other_prediction() {
        let outliers = Some((Corruption::AddDeviations(5.0), 0.1));
        let protocol =
            Protocol { methods: &[], metric: Metric::Mae, scales_target: false, outliers, repeats: 1 };
        let caps = Caps { training_rows: Some(50), ..Caps::of(Effort::Full) };
        let split = Split::shuffled(81, 0.2, 0).unwrap();
        // Far above every prediction, raising the test targets raises the MAE by just as much.
        let raised_by = |rise: f64| {
            let mut data = datasets::toy_line(0);
            split.test.iter().for_each(|&row| data.targets[row] += rise);
            protocol.trial(&Svr, &data, &split, &caps, 1).unwrap()
        };
        let (low, high) = (raised_by(1e3), raised_by(1e6));
        assert_eq!(low.setting, high.setting);
        assert!((high.error - low.error - 999e3).abs() < 1e-6);
    }

    #[test]
    fn features_are_scaled_by_the_training_rows_alone() {
        let data = datasets::toy_line(0);
        let scaled = scaled_features(&data, &data.subset(&[40, 50, 60]));
        assert_eq!([0, 40, 60, 80].map(|row| scaled[(row, 0)]), [-5.0, -1.0, 1.0, 3.0]);
    }
}
