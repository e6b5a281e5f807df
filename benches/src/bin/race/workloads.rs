//! The fifteen jobs: their data, and the estimator that does each.

use anyhow::Result;
use benches::synthetic::{Recipe, Table};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use regressors::{Elm, LayerKind, Linear, ScaleRule, Strength, losses};

/// Huber's constant.
const C: f64 = 1.345;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Job {
    /// Huber's loss with the MAD scale.
    Huber,
    /// The bisquare MM-estimate.
    Mm,
    /// Huber's loss at scale 1, under a twentieth of the lasso that zeroes all slopes.
    SparseHuber,
    /// The same for least squares.
    Lasso,
    /// Ten folds of 100 lassos.
    TunedLasso,
    /// A weak lasso on sigmoids of one input, which are nearly dependent.
    LassoOnSigmoids,
    /// A uniform layer of this many nodes, under this loss and a weak ridge.
    Elm(usize, &'static str),
}

#[derive(Clone, Copy)]
pub(crate) struct Workload {
    pub(crate) name: &'static str,
    pub(crate) job: Job,
    pub(crate) rows: usize,
    pub(crate) columns: usize,
}

pub(crate) const WORKLOADS: [Workload; 15] = [
    Workload::new("huber_small", Job::Huber, 500, 10),
    Workload::new("huber_mid", Job::Huber, 100_000, 20),
    Workload::new("huber_tall", Job::Huber, 1_000_000, 50),
    Workload::new("huber_wide", Job::Huber, 20_000, 500),
    Workload::new("mm_small", Job::Mm, 500, 10),
    Workload::new("mm_mid", Job::Mm, 20_000, 20),
    Workload::new("mm_large", Job::Mm, 200_000, 20),
    Workload::new("l1huber_tall", Job::SparseHuber, 10_000, 200),
    Workload::new("l1huber_wide", Job::SparseHuber, 500, 5000),
    Workload::new("lasso_tall", Job::Lasso, 10_000, 200),
    Workload::new("lasso_wide", Job::Lasso, 500, 5000),
    Workload::new("lasso_cv", Job::TunedLasso, 10_000, 200),
    Workload::new("lasso_elm", Job::LassoOnSigmoids, 1600, 100),
    Workload::new("elm_ridge", Job::Elm(500, "squared"), 100_000, 20),
    Workload::new("elm_huber", Job::Elm(300, "huber"), 20_000, 20),
];

impl Workload {
    const fn new(name: &'static str, job: Job, rows: usize, columns: usize) -> Self {
        Self { name, job, rows, columns }
    }

    /// The same job with each size multiplied by a random factor from ½ to 2.
    pub(crate) fn reshaped(self, seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed ^ (self.rows * self.columns + self.name.len()) as u64);
        let mut vary = |size: usize| (size as f64 * rng.random_range(-1.0..1.0f64).exp2()) as usize;
        let job = if let Job::Elm(nodes, loss) = self.job { Job::Elm(vary(nodes), loss) } else { self.job };
        Self { job, rows: vary(self.rows), columns: vary(self.columns), ..self }
    }

    /// Under a lasso, `nonzeros` of the columns have a slope.
    pub(crate) fn draw(&self, nonzeros: usize, seed: u64) -> Result<Table> {
        let dense = Recipe::dense(self.rows, self.columns);
        Ok(match self.job {
            Job::Huber => dense.draw(seed),
            Job::Mm => Recipe { bad_leverage: 0.05, ..dense }.draw(seed),
            Job::SparseHuber | Job::Lasso | Job::TunedLasso => {
                Recipe { nonzeros: nonzeros.min(self.columns), ..dense }.draw(seed)
            }
            Job::LassoOnSigmoids => Table::sigmoids_of_sinc(self.rows, self.columns, seed)?,
            Job::Elm(..) => Recipe { curved: true, ..dense }.draw(seed),
        })
    }

    /// The linear fit, or the ELM's readout. Tolerances are the defaults.
    pub(crate) fn linear(&self, table: &Table) -> Result<Linear> {
        let plain = |loss: &str| -> Result<Linear> {
            Ok(Linear { standardize: false, ..Linear::with_loss(losses::parse(loss, 0.5)?) })
        };
        let twentieth =
            |loss: &dyn losses::Loss| -> Result<Strength> { Ok(Strength::Fixed(0.05 * table.l1_max(loss)?)) };
        Ok(match self.job {
            Job::Huber => plain("huber")?,
            Job::Mm => plain("bisquare")?,
            Job::SparseHuber => {
                let l1 = twentieth(&losses::Huber::new(C)?)?;
                Linear { l1, scale: ScaleRule::Fixed(1.0), ..plain("huber")? }
            }
            Job::Lasso => Linear { l1: twentieth(&losses::Squared)?, ..plain("squared")? },
            Job::TunedLasso => Linear { l1: Strength::CrossValidated, ..plain("squared")? },
            Job::LassoOnSigmoids => Linear { l1: Strength::Fixed(1e-5), ..plain("squared")? },
            Job::Elm(_, loss) => Linear { l2: Strength::Fixed(1e-6), ..plain(loss)? },
        })
    }

    /// The command's flags for the same fit.
    pub(crate) fn flags(&self, linear: &Linear) -> String {
        let loss = linear.loss.iter().flat_map(|loss| loss.members()).map(|member| member.name());
        let mut flags = format!("--no-standardize --loss {}", Vec::from_iter(loss).join("+"));
        for (name, strength) in [("l1", linear.l1), ("l2", linear.l2)] {
            match strength {
                Strength::Automatic => {}
                Strength::Fixed(value) => flags += &format!(" --{name} {value}"),
                Strength::CrossValidated => flags += &format!(" --{name} cv"),
            }
        }
        if let ScaleRule::Fixed(scale) = linear.scale {
            flags += &format!(" --scale {scale}");
        }
        if let Job::Elm(nodes, _) = self.job {
            flags += &format!(" --model elm --layer uniform --nodes {nodes}");
        }
        flags
    }

    pub(crate) fn elm(&self, readout: &Linear) -> Option<Elm> {
        let Job::Elm(nodes, _) = self.job else { return None };
        Some(Elm {
            layer: LayerKind::Uniform,
            nodes: Some(nodes),
            activation: None,
            readout: readout.clone(),
        })
    }
}
