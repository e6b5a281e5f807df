//! A loss of your own, from its formulas to a critical-difference diagram against L1-ACELM.
//!
//! `cargo run --release --example own_loss -- DIR > ranks.svg` compares on the benchmark files in `DIR`, and
//! without `DIR` on synthetic data. In another crate it needs `losses` with the feature `battery`.

#![expect(clippy::print_stdout, clippy::print_stderr, reason = "this is a command")]

use std::path::PathBuf;

use anyhow::Result;
use datasets::{Corruption, Dataset, Function, Loader, Noise, Reading, catalogue};
use losses::{Ensemble, Loss, Shape, Squared};
use regressors::{Data, Elm, LayerKind, Linear, Predictor, Regressor, papers};
use stats::{Better, Comparison, Metric, ScoreTable, Split};

/// ρ = (c²/2)·arctan(u²/c²), which is least squares near zero and levels off beyond c.
#[derive(Debug)]
struct Arctan {
    c: f64,
}

impl Loss for Arctan {
    fn rho(&self, u: f64) -> f64 {
        0.5 * self.c.powi(2) * (u / self.c).powi(2).atan()
    }
    fn weight(&self, u: f64) -> f64 {
        1.0 / (1.0 + (u / self.c).powi(4))
    }
    fn psi_prime(&self, u: f64) -> f64 {
        self.weight(u) * (4.0 * self.weight(u) - 3.0)
    }
    fn shape(&self) -> Shape {
        Shape::bounded_by(self.c.powi(2) * std::f64::consts::FRAC_PI_4)
    }
}

const ARCTAN: Arctan = Arctan { c: 2.5 };

/// The paper's 30 random nodes, read out under any loss.
fn elm_under(loss: Ensemble) -> Elm {
    Elm { layer: LayerKind::Uniform, nodes: Some(30), readout: Linear::with_loss(loss), ..Elm::default() }
}

fn test_error(regressor: &impl Regressor, train: &Dataset, test: &Dataset) -> Result<f64> {
    let fit = regressor.fit(&Data::from_rows(&train.features, &train.targets)?)?;
    let predictions = fit.model.predict(Data::from_rows(&test.features, &test.targets)?.x())?;
    Ok(Metric::Mae.score(&test.targets, &predictions)?)
}

/// Ranks the methods by their error on clean rows, after training with a tenth of the targets wrong.
fn compare(folder: Option<PathBuf>) -> Result<Comparison> {
    losses::battery::check(&ARCTAN)?;
    let sets: Vec<Dataset> = match folder.map(|folder| Loader::new().folder(folder)) {
        Some(loader) => catalogue::L1_ACELM.iter().map(|set| loader.load(set)).collect::<Result<_, _>>()?,
        None => Function::ALL
            .into_iter()
            .flat_map(|function| Noise::ALL.map(|noise| function.sample(400, noise, Reading::Stated, 0)))
            .collect(),
    };
    let own = elm_under(Ensemble::of("arctan", 1.0, ARCTAN)?);
    let plain = elm_under(Ensemble::of("squared", 1.0, Squared)?);
    // Its γ, σ and τ are left to cross-validation on the training rows.
    let l1_acelm = papers::l1_acelm(None, None, None);
    let mut table = ScoreTable::new(["arctan ELM", "least-squares ELM", "L1-ACELM"])?;
    for set in sets {
        let split = Split::shuffled(set.rows(), 0.2, 0)?;
        let (mut train, test) = (set.subset(&split.train), set.subset(&split.test));
        Corruption::AddDeviations(5.0).apply(&mut train.targets, 0.1, 0)?;
        let errors = [
            test_error(&own, &train, &test)?,
            test_error(&plain, &train, &test)?,
            test_error(&l1_acelm, &train, &test)?,
        ];
        eprintln!("{}: {errors:.3?}", set.name);
        table.push(&set.name, &errors)?;
    }
    Ok(Comparison::new(&table, Better::Lower, 0.05)?)
}

fn diagram(comparison: &Comparison) -> Result<figures::Figure> {
    let ranks = comparison.methods.iter().zip(comparison.mean_ranks.iter().copied());
    Ok(figures::critical_difference_diagram(ranks, comparison.critical_difference)?)
}

fn main() -> Result<()> {
    println!("{}", diagram(&compare(std::env::args_os().nth(1).map(PathBuf::from))?)?.svg());
    Ok(())
}

#[test]
fn the_new_loss_ranks_clearly_above_least_squares() -> Result<()> {
    let comparison = compare(None)?;
    assert!(comparison.mean_ranks[0] + comparison.critical_difference < comparison.mean_ranks[1]);
    assert!(diagram(&comparison)?.svg().contains("arctan ELM"));
    Ok(())
}
