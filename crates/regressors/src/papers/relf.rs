//! RELF: linear regression under a sum of losses (its Algorithm 1).

use hq_solver::{Step, Stopping};
use losses::{Ensemble, Quantity};

use crate::{Data, Error, Fit, Linear, LinearModel, Predictor, Regressor, ScaleRule, StartRule, Strength};

/// The RELF regressor. Its `loss_weights` are the paper's λ, and its `trace` the cost after each iteration.
///
/// The fit minimises the plain sum of the members. As in the paper, λ is only read off at the end.
#[derive(Clone, Debug)]
pub struct Relf {
    /// The members. `None` is Welsch, L1-L2 and Huber, each with a constant of 1.
    pub loss: Option<Ensemble>,
    /// What residuals are divided by. The paper does not divide, so that its fit depends on the target's units.
    pub scale: ScaleRule,
    /// Where the fit starts.
    pub start: StartRule,
    /// The α of Eq. 17, which keeps the weighted system invertible. Columns count as standardised.
    pub alpha: f64,
    /// Whether there is an intercept.
    pub intercept: bool,
    /// How the solver moves.
    pub step: Step,
    /// When the solver stops.
    pub stopping: Stopping,
}

/// RELF with the MAD scale, so that the target's units do not matter, run to convergence from Huber's fit.
pub fn relf() -> Relf {
    Relf {
        loss: None,
        scale: ScaleRule::Mad,
        start: StartRule::Huber,
        alpha: 1e-8,
        intercept: true,
        step: Step::default(),
        stopping: Stopping::default(),
    }
}

impl Relf {
    /// As the paper runs it: raw residuals, and 30 reweightings from least squares.
    #[must_use]
    pub fn as_printed(self) -> Self {
        Self {
            scale: ScaleRule::Fixed(1.0),
            start: StartRule::LeastSquares,
            step: Step::Multiplicative,
            stopping: Stopping::steps(30),
            ..self
        }
    }
}

impl Regressor for Relf {
    type Model = LinearModel;

    fn fit(&self, data: &Data<'_>) -> Result<Fit<LinearModel>, Error> {
        crate::error::require(
            (0.0..f64::INFINITY).contains(&self.alpha),
            "alpha",
            self.alpha,
            "finite and at least 0",
        )?;
        let Self { scale, start, intercept, step, stopping, .. } = *self;
        let loss = self.loss.clone().map_or_else(losses::relf::ensemble, Ok)?;
        let l2 = Strength::Fixed(self.alpha / data.rows.observations());
        let mut fit =
            Linear { scale, start, l2, intercept, step, stopping, ..Linear::with_loss(loss) }.fit(data)?;

        // λₖ = Σᵢ δₖ(eᵢ), divided by the sum over k.
        let mut u = fit.model.predict(data.x)?;
        for (row, value) in u.iter_mut().enumerate() {
            *value = (data.y()[row] - *value) * data.rows.root_precision(row) / fit.training.scale;
        }
        let mut deltas = vec![0.0; u.len()];
        for (member, (_, lambda)) in fit.training.loss.members().iter().zip(&mut fit.training.loss_weights) {
            member.loss().map(Quantity::Weight, &u, &mut deltas);
            *lambda *=
                deltas.iter().enumerate().map(|(row, delta)| data.rows.weight(row) * delta).sum::<f64>();
        }
        let total: f64 = fit.training.loss_weights.iter().map(|(_, lambda)| lambda).sum();
        fit.training.loss_weights.iter_mut().for_each(|(_, lambda)| *lambda /= total);
        Ok(fit)
    }
}
