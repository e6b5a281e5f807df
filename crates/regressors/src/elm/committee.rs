//! Ridge fits on several layers, each with its own penalty, averaged by how well they predict held-out rows.

use elm_features::Layer;
use hq_solver::Design;

use super::hidden::Hidden;
use super::inputs::Inputs;
use super::ridge::Ridge;
use super::rows::Rows;
use super::trust::{HeldOut, Trust};
use crate::columns::ColumnSummary;
use crate::{Error, LinearModel, TuningCurve};

/// Penalties tried, three to a decade.
const PENALTIES: i32 = 34;

/// What stands beside the nodes, and how the penalty sees them.
#[derive(Clone, Copy, Debug)]
pub(super) enum Features {
    /// The inputs follow the nodes, and all of them together are penalised as all the nodes are.
    WithShortcuts,
    Nodes,
    StandardisedNodes,
}

impl Features {
    pub(super) fn design(self, inputs: Inputs, layer: &Layer) -> Result<Hidden<'_>, Error> {
        Hidden::with_shortcuts(
            inputs.warped,
            matches!(self, Self::WithShortcuts).then_some(inputs.scaled),
            layer,
        )
    }

    /// What multiplies each coefficient inside a penalty.
    pub(super) fn penalty_scales(self, design: &dyn Design, layer: &Layer, rows: &Rows) -> Vec<f64> {
        if let Self::StandardisedNodes = self {
            return ColumnSummary::new(design, &rows.targets()).scales;
        }
        let mut scales = vec![(layer.inputs() as f64 / layer.nodes() as f64).sqrt(); design.ncols()];
        scales[..layer.nodes()].fill(1.0);
        scales
    }
}

/// The ridge fits on one layer.
pub(super) struct Member {
    pub(super) ridge: Ridge,
    pub(super) scales: Vec<f64>,
    /// From the strongest on.
    pub(super) penalties: Vec<f64>,
    /// Under each penalty.
    pub(super) path: Vec<HeldOut>,
    pub(super) errors: Vec<f64>,
    pub(super) chosen: usize,
}

impl Member {
    /// Fits under the given `weights`, which may hide rows that the trust does not.
    pub(super) fn fit(
        design: &dyn Design,
        scales: Vec<f64>,
        rows: &Rows,
        trust: &Trust,
        weights: &[f64],
    ) -> Result<Self, Error> {
        Ok(Self::score(Ridge::new(design, rows, weights, &scales)?, design, scales, rows, trust, weights))
    }

    /// Chooses the penalty on `rows`, which are among those that `ridge` was fitted to.
    pub(super) fn score(
        ridge: Ridge,
        design: &dyn Design,
        scales: Vec<f64>,
        rows: &Rows,
        trust: &Trust,
        weights: &[f64],
    ) -> Self {
        let strongest = 10.0 * design.ncols() as f64;
        let penalties: Vec<f64> =
            (0..PENALTIES).map(|k| strongest * 10f64.powf(-f64::from(k) / 3.0)).collect();
        let path = ridge.held_out(design, rows, weights, &penalties);
        let errors: Vec<f64> = path.iter().map(|held_out| trust.error(rows, &held_out.residuals)).collect();
        Self { chosen: least(&errors), ridge, scales, penalties, path, errors }
    }

    pub(super) fn l2(&self) -> f64 {
        self.penalties[self.chosen]
    }

    pub(super) fn model(&self) -> LinearModel {
        self.ridge.model(self.l2())
    }

    pub(super) fn held_out(&self) -> &HeldOut {
        &self.path[self.chosen]
    }
}

/// The first place of the least value.
fn least(values: &[f64]) -> usize {
    (0..values.len()).min_by(|&a, &b| values[a].total_cmp(&values[b])).unwrap_or_default()
}

pub(super) struct Committee {
    pub(super) members: Vec<Member>,
}

/// How far leave-one-out errors flatter layers whose metrics were learned from the same rows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flattery {
    /// How many penalties stronger the best one is for rows that the metric has not seen.
    pub(super) steps: usize,
    /// The error on such rows over the error on the others.
    pub(super) factor: f64,
}

impl Flattery {
    pub(super) const NONE: Self = Self { steps: 0, factor: 1.0 };
}

impl Committee {
    /// Member k does not see the rows `hidden[k]`, if there is such a list.
    pub(super) fn fit(
        layers: &[Layer],
        features: Features,
        inputs: &Inputs,
        rows: &Rows,
        trust: &Trust,
        hidden: &[Vec<usize>],
    ) -> Result<Self, Error> {
        let work = layers.iter().map(|layer| (rows.len() + layer.nodes()) * layer.nodes().pow(2)).sum();
        let members = vecmath::tasks::map(layers.iter().enumerate(), work, |(k, layer)| {
            let mut weights = trust.weights.clone();
            hidden.get(k).into_iter().flatten().for_each(|&row| weights[row] = 0.0);
            let design = features.design(inputs.clone(), layer)?;
            Member::fit(&design, features.penalty_scales(&design, layer, rows), rows, trust, &weights)
        });
        Ok(Self { members: members.into_iter().collect::<Result<_, _>>()? })
    }

    fn errors(&self) -> Vec<f64> {
        self.members.iter().map(|member| member.errors[member.chosen]).collect()
    }

    /// Each member's share. They are even unless the errors differ by more than chance, which falls as 1/√rows.
    pub(super) fn shares(&self) -> Vec<f64> {
        let errors = self.errors();
        let best = errors[least(&errors)].max(f64::MIN_POSITIVE);
        let sharpness = 0.5 * (self.members[0].held_out().residuals.len() as f64).sqrt();
        let odds: Vec<f64> = errors.iter().map(|error| (best / error.max(best)).powf(sharpness)).collect();
        odds.iter().map(|own| own / vecmath::sum(&odds)).collect()
    }

    /// That of the members' average.
    pub(super) fn held_out(&self) -> HeldOut {
        let zeros = vec![0.0; self.members[0].held_out().residuals.len()];
        let mut mean = HeldOut { residuals: zeros.clone(), variances: zeros };
        for (member, share) in self.members.iter().zip(self.shares()) {
            vecmath::axpy(&mut mean.residuals, share, &member.held_out().residuals);
            vecmath::axpy(&mut mean.variances, share, &member.held_out().variances);
        }
        mean
    }

    /// The metric behind member k has not seen the rows `unseen[k]`, and each row is in one such list.
    pub(super) fn flattery(&self, rows: &Rows, trust: &Trust, unseen: &[Vec<usize>]) -> Flattery {
        if unseen.is_empty() {
            return Flattery::NONE;
        }
        let errors = |steps: usize| {
            let (mut of_unseen, mut of_all) = (0.0, 0.0);
            for (member, unseen) in self.members.iter().zip(unseen) {
                let costs = trust.costs(rows, &member.path[member.chosen.saturating_sub(steps)].residuals);
                of_unseen += unseen.iter().map(|&row| costs[row]).sum::<f64>();
                of_all += vecmath::sum(&costs);
            }
            (of_unseen, of_all / unseen.len() as f64)
        };
        let (of_unseen, of_all): (Vec<f64>, Vec<f64>) = (0..PENALTIES as usize).map(errors).unzip();
        let steps = least(&of_unseen);
        Flattery { steps, factor: (of_unseen[steps] / of_all[steps]).max(1.0) }
    }

    pub(super) fn strengthen(&mut self, steps: usize) {
        self.members.iter_mut().for_each(|member| member.chosen = member.chosen.saturating_sub(steps));
    }

    fn mean_of(&self, value: impl Fn(&Member) -> f64) -> f64 {
        self.members.iter().zip(self.shares()).map(|(member, share)| share * value(member)).sum()
    }

    /// How many parameters the members spend, on average.
    pub(super) fn freedom(&self) -> f64 {
        self.mean_of(|member| member.ridge.freedom(member.l2()))
    }

    /// The penalty and its scales under which one fit on all nodes would be about as flexible as the average is.
    pub(super) fn joint_ridge(&self, layers: &[Layer]) -> (f64, Vec<f64>) {
        let (count, own) = (layers.len() as f64, self.members.iter().zip(layers));
        let mut scales: Vec<f64> =
            own.flat_map(|(member, layer)| &member.scales[..layer.nodes()]).copied().collect();
        scales.extend(self.members[0].scales[layers[0].nodes()..].iter().map(|scale| scale / count.sqrt()));
        (count * self.mean_of(|member| member.l2().ln()).exp(), scales)
    }

    /// The search of the best member.
    pub(super) fn curve(&self, rows: &Rows, trust: &Trust) -> TuningCurve {
        let best = &self.members[least(&self.errors())];
        let standard_error = |(held_out, error): (&HeldOut, &f64)| {
            let mean = error / rows.len() as f64;
            vecmath::sum_of(&trust.costs(rows, &held_out.residuals), |cost| (cost - mean).powi(2)).sqrt()
        };
        TuningCurve {
            parameter: "l2",
            values: best.penalties.iter().map(|l2| l2 * self.members.len() as f64).collect(),
            errors: best.errors.clone(),
            standard_errors: best.path.iter().zip(&best.errors).map(standard_error).collect(),
            chosen: best.chosen,
        }
    }

    /// The members' average, on all their nodes in turn and then the shortcuts that they have in common.
    pub(super) fn model(&self, layers: &[Layer]) -> LinearModel {
        let mut mean = LinearModel { intercept: 0.0, coefficients: Vec::new() };
        let mut shortcuts = vec![0.0; self.members[0].scales.len() - layers[0].nodes()];
        for ((member, share), layer) in self.members.iter().zip(self.shares()).zip(layers) {
            let model = member.model();
            let (of_nodes, of_shortcuts) = model.coefficients.split_at(layer.nodes());
            mean.intercept += share * model.intercept;
            mean.coefficients.extend(of_nodes.iter().map(|slope| share * slope));
            vecmath::axpy(&mut shortcuts, share, of_shortcuts);
        }
        mean.coefficients.extend(shortcuts);
        mean
    }
}
