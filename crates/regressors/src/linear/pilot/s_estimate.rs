//! The S-estimate: the fit whose residuals have the least M-scale, which up to half of the rows cannot move far.
//!
//! The search is fast-S (Salibián-Barrera and Yohai, 2006). Many starts get two steps each, the best few run to
//! convergence on the sample, and the best of those on all rows.

use std::f64::consts::SQRT_2;
use std::sync::Arc;

use hq_solver::{Coefficients, Penalty, Scale, Solution, Solver, Start, Step, Stopping};
use losses::{Bisquare, Ensemble, Loss, MScale, Squared, Welsch};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::rare::RareColumns;
use super::subsets::Subsets;
use super::{Pilot, central};
use crate::Error;
use crate::linear::task::Task;

/// Subsets are drawn in this many independent streams, and this many of each are kept.
const STREAMS: usize = 4;
const KEPT: usize = 6;
const FINALISTS: usize = 5;

/// The equation of the scale, on one set of rows.
#[derive(Clone, Copy)]
struct Search<'a> {
    task: &'a Task<'a>,
    chi: &'a dyn Loss,
    level: f64,
}

/// Where a stream of the search gets its starts.
enum Source {
    Central(Vec<f64>),
    Random(u64),
}

pub(super) fn fit(task: &Task<'_>) -> Result<Pilot, Error> {
    let chi = defining_loss(task.settings.loss.as_ref())?;
    let subsets = Subsets::new(task);
    let freedom = 1.0 - subsets.rank() as f64 / task.targets.observations();
    let solution = if freedom <= 0.0 {
        task.approach(&Squared, Scale::Mad, Start::Zero, 1e-6)?
    } else {
        // Σρ = (n − k)/2 of ρ's bound, and a hair more, so that exactly (n − k)/2 wild rows leave the scale finite.
        let level = 0.500_000_5 * freedom * chi.shape().bound.unwrap_or(1.0);
        Search { task, chi: &*chi, level }.run(&subsets)?
    };
    Ok(Pilot {
        coefficients: solution.coefficients,
        scale: solution.scale,
        penalty: Penalty::NONE,
        chi: Some(chi),
    })
}

/// The member of the final loss's family that makes the scale σ on normal noise: Welsch's, or else the bisquare.
fn defining_loss(last: Option<&Ensemble>) -> Result<Arc<dyn Loss>, Error> {
    let has_gaussian_weight = |loss: &Ensemble| {
        let fall = |u: f64| (loss.weight(u) / loss.weight(0.0)).ln();
        (fall(-2.0) / fall(1.0) - 4.0).abs() < 1e-9
    };
    Ok(if last.is_some_and(has_gaussian_weight) {
        Arc::new(Welsch::new(0.577_350_2 * SQRT_2)?)
    } else {
        Arc::new(Bisquare::new(1.547_64)?)
    })
}

impl Search<'_> {
    fn run(self, subsets: &Subsets<'_>) -> Result<Solution, Error> {
        let (sample, small) = (self.task.sample(), self.task.on_sample(None));
        let on_sample = Search { task: &small, ..self };
        let k = self.task.parameters();
        let step_work = sample.len() * k * (k + 32);

        // A small problem can afford more than the usual 500 subsets. In a very wide one they are all contaminated.
        let subset_work = sample.len() * (k + 8) + k.pow(3);
        let count = (2_000_000 / subset_work.max(1)).clamp(500, 1000).min(120_000_000 / subset_work.max(1));
        let sources = central::weightings(self.task)?.into_iter().map(Source::Central);
        let sources = sources.chain((0..STREAMS as u64).map(Source::Random));
        let improved = vecmath::tasks::map(sources, 20 * step_work + count * subset_work, |source| {
            let starts = match source {
                Source::Central(weights) => Vec::from_iter(central::start(self.task, &weights).ok()),
                Source::Random(stream) => {
                    let mut rng = ChaCha8Rng::seed_from_u64(self.task.settings.seed);
                    rng.set_stream(stream);
                    let scale = MScale { loss: self.chi, level: self.level, weights: small.targets.weights };
                    subsets.best(count / STREAMS, KEPT.min(count / (16 * STREAMS)), scale, &mut rng)
                }
            };
            // A subset of wild rows can give a fit whose residuals overflow.
            starts.iter().filter_map(|start| on_sample.step(start, 2).ok()).collect::<Vec<Solution>>()
        });
        let mut candidates: Vec<Solution> = improved.into_iter().flatten().collect();
        candidates.sort_by(|a, b| a.scale.total_cmp(&b.scale));
        candidates.truncate(FINALISTS);

        let rare = RareColumns::new(&small, sample);
        let finalists = vecmath::tasks::map(candidates, 20 * step_work, |candidate| {
            on_sample.converge(candidate, &rare, 1e-3)
        });
        // One at a time, since each holds vectors of all rows.
        let on_all_rows = |finalist: Solution| {
            if sample.is_whole { Ok(finalist) } else { self.step(&finalist.coefficients, 0) }
        };
        let finalists: Vec<Solution> =
            finalists.into_iter().map(|finalist| on_all_rows(finalist?)).collect::<Result<_, Error>>()?;
        let best = finalists.into_iter().min_by(|a, b| a.scale.total_cmp(&b.scale));
        self.converge(best.ok_or(hq_solver::Error::Overflow)?, &RareColumns::new(self.task, sample), 1e-5)
    }

    /// Reweights `count` times, which never raises the scale.
    fn step(&self, start: &Coefficients, count: usize) -> Result<Solution, Error> {
        let solver = Solver {
            loss: self.chi,
            scale: Scale::MeanLoss(self.level),
            step: Step::Multiplicative,
            stopping: Stopping::steps(count),
            start: Start::Given(start),
        };
        Ok(solver.solve(&self.task.problem()?, Penalty::NONE)?)
    }

    fn converge(&self, mut from: Solution, rare: &RareColumns, tolerance: f64) -> Result<Solution, Error> {
        rare.refit(self.task, &mut from.coefficients, self.chi, from.scale)?;
        self.task.approach(self.chi, Scale::MeanLoss(self.level), Start::Given(&from.coefficients), tolerance)
    }
}
