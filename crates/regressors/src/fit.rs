//! What every estimator does, and what it reports.

use hq_solver::{Penalty, Solution, StopReason};
use losses::{Ensemble, Loss, Quantity};

use crate::inference::Estimator;
use crate::{Data, Error, Model, Predictor};

/// An estimator: settings that turn data into a model.
pub trait Regressor: Sync {
    /// The kind of model.
    type Model: Predictor;

    /// Fits the model. Any scaling and tuning see only these rows.
    fn fit(&self, data: &Data<'_>) -> Result<Fit<Self::Model>, Error>;
}

/// A model and how it came about.
#[derive(Clone, Debug)]
pub struct Fit<M> {
    /// The model, which is all that prediction needs.
    pub model: M,
    /// The record of the fit.
    pub training: Training,
}

impl<M: Into<Model>> Fit<M> {
    /// Forgets the model's kind.
    pub fn into_any(self) -> Fit<Model> {
        Fit { model: self.model.into(), training: self.training }
    }
}

/// The record of one fit.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Training {
    /// The loss that was minimised, as a function of residual / `scale`.
    pub loss: Ensemble,
    /// Each member's name and λ: given, learned or, for RELF, read off the fit.
    pub loss_weights: Vec<(String, f64)>,
    /// The residual scale, in the target's units.
    pub scale: f64,
    /// The penalty that was given or chosen.
    pub penalty: Penalty,
    /// Other settings that were given or chosen, by name, such as a paper's γ.
    pub parameters: Vec<(&'static str, f64)>,
    /// The final objective.
    pub objective: f64,
    /// The objective at the start of the last stage and after each of its iterations.
    pub trace: Vec<f64>,
    /// Why the solver stopped.
    pub stop: StopReason,
    /// The scores behind each tuned setting.
    pub tuning: Vec<TuningCurve>,
    /// Each row's residual from a fit that did not see it, where the estimator gets those at no cost.
    pub held_out_residuals: Option<Vec<f64>>,
    /// Each row's own residual scale, where the estimator has found that some exceed `scale`.
    pub row_scales: Option<Vec<f64>>,
    /// What a user should know about this fit.
    pub notes: Vec<Note>,
    pub(crate) estimator: Estimator,
}

impl Training {
    pub(crate) fn new(loss: Ensemble, penalty: Penalty, solution: Solution) -> Self {
        let Solution { scale, objective, trace, stop, collinear, .. } = solution;
        Self {
            loss_weights: loss
                .members()
                .iter()
                .map(|member| (member.name().to_owned(), member.coefficient()))
                .collect(),
            notes: Vec::from_iter((!collinear.is_empty()).then_some(Note::Collinear { columns: collinear })),
            parameters: Vec::new(),
            tuning: Vec::new(),
            held_out_residuals: None,
            row_scales: None,
            estimator: Estimator::default(),
            loss,
            scale,
            penalty,
            objective,
            trace,
            stop,
        }
    }

    /// The say that the loss gives residuals of `u` scales, from 0 to 1.
    pub(crate) fn trust(&self, u: &[f64]) -> Vec<f64> {
        // A corner's weight has no bound, and a dead zone's is zero, so their full say is taken within one scale.
        let at = if self.loss.rounded(1.0).is_some() { 1.0 } else { f64::MIN_POSITIVE };
        let (mut weights, mut outside) = (vec![0.0; u.len()], [0.0; 256]);
        for (u, weights) in u.chunks(outside.len()).zip(weights.chunks_mut(outside.len())) {
            vecmath::map(u, &mut outside, move |u| u.abs().max(at).copysign(u));
            self.loss.map(Quantity::Weight, &outside, weights);
        }
        let full = self.loss.weight(at).max(self.loss.weight(-at));
        vecmath::map_in_place(&mut weights, move |weight| (weight / full).min(1.0));
        weights
    }

    /// The solver's iterations in the last stage.
    pub fn iterations(&self) -> usize {
        self.trace.len().saturating_sub(1)
    }
}

/// Held-out error against one setting.
#[derive(Clone, Debug, PartialEq)]
pub struct TuningCurve {
    /// The setting's name.
    pub parameter: &'static str,
    /// The values tried.
    pub values: Vec<f64>,
    /// The error at each. It is infinite where a fit failed.
    pub errors: Vec<f64>,
    /// The standard error of each.
    pub standard_errors: Vec<f64>,
    /// The place of the value chosen.
    pub chosen: usize,
}

/// Something about a fit that its numbers do not say. Columns are counted from 0.
#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    /// These columns are constant or combinations of each other, and got the solution of least norm.
    Collinear {
        /// The columns.
        columns: Vec<usize>,
    },
    /// There are no more rows than columns, so a ridge penalty was chosen by cross-validation.
    PenalisedBecauseWide,
    /// A free fit can pass through more than half of the rows, so their median residual says little of the noise.
    FewRowsForMad,
    /// Many targets share a value, as ratings and counts do, so the scale was kept above the step between values.
    TiedTargets {
        /// That step.
        step: f64,
    },
    /// So many targets are zero that the scale was kept above a typical other target.
    MostlyZeros {
        /// The share of zeros.
        share: f64,
    },
    /// Large residuals lie together: the model misfits there. They were judged against their neighbours.
    Misfit {
        /// How many rows would otherwise have been flagged.
        rows: usize,
    },
    /// The fit follows the typical target, so its total differs from the targets' total.
    TotalsDiffer {
        /// The sum of the fitted values over the sum of the targets.
        ratio: f64,
    },
    /// Every row in which this column is set (for an indicator: every row of its category) is an outlier.
    OnlyOutliers {
        /// The column.
        column: usize,
    },
}
