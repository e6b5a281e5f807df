//! One set of rows under one set of settings, and the calls to the solver that every stage of a fit makes.

use std::sync::OnceLock;

use hq_solver::{Coefficients, Design, Penalty, Problem, Scale, Solution, Solver, Start, Stopping};
use losses::Loss;

use super::Linear;
use crate::Error;
use crate::columns::ColumnSummary;
use crate::data::Targets;
use crate::sample::Sample;

pub(super) struct Task<'a> {
    pub(super) settings: &'a Linear,
    pub(super) design: &'a dyn Design,
    pub(super) targets: Targets<'a>,
    /// Set by the stage that first needs them. A plain convex fit needs neither.
    pub(super) centres: Option<Vec<f64>>,
    columns: OnceLock<ColumnSummary>,
    sample: OnceLock<Sample>,
}

impl<'a> Task<'a> {
    pub(super) fn new(settings: &'a Linear, design: &'a dyn Design, targets: Targets<'a>) -> Self {
        Self { settings, design, targets, centres: None, columns: OnceLock::new(), sample: OnceLock::new() }
    }

    /// The same task on the sample's rows, perhaps with other weights.
    pub(super) fn on_sample<'s>(&'s self, weights: Option<&'s [f64]>) -> Task<'s> {
        let sample = self.sample();
        let targets = Targets { weights: weights.or(sample.targets().weights), ..sample.targets() };
        Task { centres: self.centres.clone(), ..Task::new(self.settings, &sample.data.x, targets) }
    }

    /// Centres the columns on the sample's medians, which hold where nearly half of the rows are wild.
    pub(super) fn centre_robustly(&mut self) -> Result<(), Error> {
        self.problem()?.check_design()?;
        self.centres = Some(self.sample().columns.iter().map(|profile| profile.median).collect());
        Ok(())
    }

    pub(super) fn sample(&self) -> &Sample {
        self.sample.get_or_init(|| Sample::new(self.design, &self.targets))
    }

    pub(super) fn columns(&self) -> Result<&ColumnSummary, Error> {
        if self.columns.get().is_none() && self.centres.is_none() {
            self.problem()?.check_design()?;
        }
        Ok(self.columns.get_or_init(|| ColumnSummary::new(self.design, &self.targets)))
    }

    /// The number of coefficients, the intercept included.
    pub(super) fn parameters(&self) -> usize {
        self.design.ncols() + usize::from(self.settings.intercept)
    }

    pub(super) fn problem(&self) -> Result<Problem<'_>, Error> {
        let problem = self.targets.problem(self.design)?.intercept(self.settings.intercept);
        Ok(self.centres.as_ref().map_or(Ok(problem), |centres| problem.column_centres(centres))?)
    }

    /// What multiplies each slope inside the penalty, if anything does.
    pub(super) fn penalty_scales(&self) -> Result<Option<&[f64]>, Error> {
        Ok(if self.settings.standardize { Some(&self.columns()?.scales) } else { None })
    }

    pub(super) fn penalised_problem(&self) -> Result<Problem<'_>, Error> {
        let problem = self.problem()?;
        Ok(self.penalty_scales()?.map_or(Ok(problem), |scales| problem.column_scales(scales))?)
    }

    /// An unpenalised fit that only leads to a later one, so its last iterate serves even if it has not converged.
    pub(super) fn approach(
        &self,
        loss: &dyn Loss,
        scale: Scale,
        start: Start<'_>,
        tolerance: f64,
    ) -> Result<Solution, Error> {
        let stopping = Stopping::Converged { tolerance, max_iterations: 200 };
        let solver = Solver { scale, start, stopping, ..Solver::new(loss) };
        Ok(solver.solve(&self.problem()?, Penalty::NONE).or_else(hq_solver::Error::last_iterate)?)
    }

    /// The residuals times their root precisions.
    pub(super) fn residuals(&self, coefficients: &Coefficients) -> Result<Vec<f64>, Error> {
        Ok(self.targets.weighed(self.problem()?.residuals(coefficients)?))
    }
}
