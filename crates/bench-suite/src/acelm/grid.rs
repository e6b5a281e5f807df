//! The paper's procedure for one block of a table: search the grid on the training rows, refit, and score.

use regressors::papers::{self, Method, PaperElm, Parameters};
use regressors::{ElmModel, Folding, Tuning};
use stats::Metric;

use super::METRICS;
use crate::holdout::{Holdout, as_data};
use crate::spread::Spread;
use crate::{Context, Error, Published};

/// A machine as published, with the whole grid. The seed draws its layer and its folds.
pub(super) fn machine(method: Method, seed: u64) -> PaperElm {
    let tuning = Tuning { folding: Folding::Shuffled { seed }, ..Tuning::default() };
    PaperElm { method, seed, tuning, ..papers::elm() }.as_published()
}

/// The same with three folds, and a few of the grid's points: σ = ¼ or 1, and τ = 0.3, 0.5 or 0.7.
pub(super) fn on_small_grid(machine: PaperElm, log2_gammas: &[i32]) -> PaperElm {
    PaperElm {
        gamma: log2_gammas.iter().map(|&exponent| 2_f64.powi(exponent)).collect(),
        sigma: vec![0.25, 1.0],
        tau: vec![0.3, 0.5, 0.7],
        tuning: Tuning { folds: 3, ..machine.tuning },
        ..machine
    }
}

/// The outcome of one search.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub(super) at: Parameters,
    /// One for each point and fold.
    pub(super) fits: usize,
    pub(super) failures: usize,
}

impl Choice {
    pub(super) fn on(train: &datasets::Dataset, machine: &PaperElm) -> Result<Self, Error> {
        if machine.method == Method::Elm {
            return Ok(Self { at: Parameters { gamma: 1.0, sigma: 1.0, tau: 0.5 }, fits: 0, failures: 0 });
        }
        let search = machine.search(&as_data(train)?)?;
        let fits = search.points.len() * machine.tuning.folds;
        Ok(Self { at: search.chosen(), fits, failures: search.scores.failures })
    }
}

/// One row of a table. The scores of a fit that failed are NaN.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) method: Method,
    pub(super) choice: Choice,
    pub(super) model: Option<ElmModel>,
    /// On the test rows of the split that was searched, in the order of [`METRICS`].
    pub(super) scores: [f64; 4],
    /// Their standard deviations over further splits, at the same parameters.
    pub(super) spreads: [f64; 4],
    /// How many of the fits on all training rows failed, those of the further splits included.
    pub(super) failed_refits: usize,
    pub(super) printed_at: Parameters,
    pub(super) printed_scores: [f64; 4],
    /// Our test RMSE at the printed parameters.
    pub(super) rmse_at_printed: f64,
}

/// The four methods on one data set under one noise.
#[derive(Clone, Debug)]
pub(super) struct Block {
    /// The leading cells of its rows in the published table.
    pub(super) key: [String; 2],
    pub(super) name: String,
    pub(super) entries: Vec<Entry>,
}

impl Block {
    /// `draw` makes the data of a seed.
    pub(super) fn measure(
        context: &Context,
        published: &Published,
        key: [&str; 2],
        name: &str,
        draw: impl Fn(u64) -> Result<Holdout, Error> + Sync,
    ) -> Result<Self, Error> {
        let draw = |repeat: usize| draw(context.seed_of(repeat))?.capped(context.sized(Some(200), None));
        let holdouts: Vec<Holdout> = (0..=further_splits(context)).map(draw).collect::<Result<_, _>>()?;
        let entry = |method: Method| {
            let printed = |column: &str| published.number(&[key[0], key[1], method.name()], column);
            let [gamma, sigma] = [printed("log2_gamma")?, printed("log2_sigma")?].map(f64::exp2);
            let [rmse, mae, sse_sst, ssr_sst] = METRICS.map(|(_, column)| printed(column));
            let printed_at = Parameters { gamma, sigma, tau: printed("tau")? };
            Entry::measure(context, method, &holdouts, printed_at, [rmse?, mae?, sse_sst?, ssr_sst?])
        };
        let entries = Method::ALL.into_iter().map(entry).collect::<Result<_, _>>()?;
        Ok(Self { key: key.map(str::to_owned), name: name.to_owned(), entries })
    }

    /// Each method's rank under the metric at this place of [`METRICS`].
    pub(super) fn ranks(&self, metric: usize) -> Vec<f64> {
        crate::ranking::ranks(
            self.entries.iter().map(|entry| entry.scores[metric]),
            METRICS[metric].0.better(),
        )
    }
}

impl Entry {
    fn measure(
        context: &Context,
        method: Method,
        holdouts: &[Holdout],
        printed_at: Parameters,
        printed_scores: [f64; 4],
    ) -> Result<Self, Error> {
        let (first, whole) = (&holdouts[0], machine(method, holdouts[0].seed));
        let quick = on_small_grid(whole.clone(), &[-30, -20, -10, -5, 0, 10]);
        let choice = Choice::on(&first.train, context.sized(&quick, &whole))?;

        let refits = vecmath::tasks::map(holdouts, usize::MAX, |holdout| {
            let Ok(fit) = holdout.fit(&machine(method, holdout.seed).at(choice.at)) else { return Ok(None) };
            let [rmse, mae, sse_sst, ssr_sst] = METRICS.map(|(metric, _)| holdout.score(&fit.model, metric));
            Ok(Some((fit.model, [rmse?, mae?, sse_sst?, ssr_sst?])))
        });
        let mut refits: Vec<Option<(ElmModel, [f64; 4])>> =
            refits.into_iter().collect::<Result<_, Error>>()?;
        let failed_refits = refits.iter().filter(|refit| refit.is_none()).count();
        let (model, scores) = refits.remove(0).unzip();
        let spread = |metric: usize| Spread::of(refits.iter().flatten().map(|(_, scores)| scores[metric])).sd;
        Ok(Self {
            method,
            choice,
            model,
            scores: scores.unwrap_or([f64::NAN; 4]),
            spreads: std::array::from_fn(spread),
            failed_refits,
            printed_at,
            printed_scores,
            rmse_at_printed: first.error_of(&whole.at(printed_at), Metric::Rmse)?,
        })
    }

    /// Our RMSE over the printed one.
    pub(super) fn ratio(&self) -> f64 {
        self.scores[0] / self.printed_scores[0]
    }
}

fn further_splits(context: &Context) -> usize {
    context.sized(3, 20)
}

/// The procedure in words.
pub(super) fn describe(context: &Context) -> String {
    let search = context.sized(
        "6 γ × 2 σ × 3 τ, by three-fold cross-validation of the squared error on at most 200 training rows",
        "the paper's whole grid, 101 γ × 5 σ × 9 τ, by ten-fold cross-validation of the squared error on the \
         training rows",
    );
    format!(
        "All four machines share 30 sigmoid nodes with weights from U(−1, 1). Inputs and target are scaled to [0, 1], \
         errors are in the target's own units, and every fit runs to convergence. Parameters are chosen from {search}. \
         As in the paper, a cell is one 80/20 split. The column sd is the RMSE's standard deviation over {} further \
         splits, each with new noise and a new layer, at the chosen parameters; they enter no cell and no rank.",
        further_splits(context)
    )
}

#[cfg(test)]
mod tests {
    use datasets::{Loader, Reading};

    use super::super::noise::Synthetic;
    use super::*;
    use crate::Effort;

    #[test]
    fn test_rows_influence_no_choice_and_no_model() {
        let context = Context::new(0, Effort::Quick, Loader::new());
        let (published, case) =
            (Published::table("acelm_table2").unwrap(), Synthetic::all(Reading::Stated)[6]);
        let with_test_rows_times = |factor: f64| {
            let draw = |seed| {
                let mut holdout = case.holdout(150, seed)?;
                let test = &mut holdout.test;
                test.targets.iter_mut().chain(&mut test.features).for_each(|value| *value *= factor);
                Ok(holdout)
            };
            Block::measure(&context, &published, case.key(), "", draw).unwrap().entries
        };
        for (plain, changed) in with_test_rows_times(1.0).iter().zip(with_test_rows_times(-3.0)) {
            assert!(plain.model.is_some() && changed.scores[0] > 2.0 * plain.scores[0]);
            assert_eq!((plain.choice.at, &plain.model), (changed.choice.at, &changed.model));
        }
    }
}
