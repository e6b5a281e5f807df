//! Linear fits, on a user's columns or on a hidden layer's.

mod model;
mod settings;

use hq_solver::{Design, Penalty, Scale, Solver, Start};
use losses::{Ensemble, Huber};

pub use self::model::LinearModel;
pub use self::settings::{Linear, ScaleRule, StartRule, Strength};
use crate::columns::ColumnSummary;
use crate::data::Targets;
use crate::{Data, Error, Fit, Regressor, Training};

impl Regressor for Linear {
    type Model = LinearModel;

    fn fit(&self, data: &Data<'_>) -> Result<Fit<LinearModel>, Error> {
        self.fit_design(&data.x, &data.rows)
    }
}

impl Linear {
    pub(crate) fn fit_design(
        &self,
        design: &dyn Design,
        targets: &Targets<'_>,
    ) -> Result<Fit<LinearModel>, Error> {
        let loss = self.loss.clone().map_or_else(|| Ensemble::of("huber", 1.0, Huber::default()), Ok)?;
        let fixed = |strength: Strength| if let Strength::Fixed(value) = strength { value } else { 0.0 };
        let penalty = Penalty { l1: fixed(self.l1), l2: fixed(self.l2) };
        let columns = ColumnSummary::new(design, targets);
        let mut problem =
            targets.problem(design)?.intercept(self.intercept).column_centres(&columns.medians)?;
        if self.standardize {
            problem = problem.column_scales(&columns.scales)?;
        }
        let scale = if let ScaleRule::Fixed(scale) = self.scale { Scale::Fixed(scale) } else { Scale::Mad };
        let solver =
            Solver { loss: &loss, scale, step: self.step, stopping: self.stopping, start: Start::Automatic };
        let solution = solver.solve(&problem, penalty)?;
        Ok(Fit {
            model: solution.coefficients.clone().into(),
            training: Training::new(loss, penalty, solution),
        })
    }
}
