//! From the settings and the data to the layers that the outputs are fitted on.

use elm_features::{Activation, Layer};

use super::adapt::{CHAINS, Chains};
use super::committee::{Features, Flattery};
use super::distinct::Distinct;
use super::inputs::InputMaps;
use super::network::Network;
use super::study::Study;
use super::{Elm, LayerKind};
use crate::{Data, Error};

/// With more inputs than this, or than rows, shortcuts would cost more than the nodes and add nothing to them.
const MOST_SHORTCUTS: usize = 256;
/// The size of each layer that is fitted apart. A fit's time grows with its square.
const MOST_MEMBER_NODES: usize = 450;
/// The size of the one layer that is fitted where the rows are too many to study.
const JOINT_NODES: usize = 1000;

pub(super) struct Plan {
    pub(super) maps: InputMaps,
    pub(super) features: Features,
    /// One, or one for each chain, to be fitted apart and averaged.
    pub(super) layers: Vec<Layer>,
}

/// What drawing the layers has shown about one output.
pub(super) struct Lesson {
    pub(super) study: Study,
    pub(super) audit: Audit,
    pub(super) parameters: Vec<(&'static str, f64)>,
}

/// How to learn the [`Flattery`] of the last fit.
pub(super) enum Audit {
    Known(Flattery),
    /// From the rows that each layer's metric has not seen.
    Unseen(Vec<Vec<usize>>),
}

impl Plan {
    /// `outputs` are the same rows with each target, and there is at least one.
    pub(super) fn new(elm: &Elm, outputs: &[Data<'_>]) -> Result<(Self, Vec<Lesson>), Error> {
        let distinct: Vec<Distinct> = outputs.iter().map(Distinct::new).collect();
        match elm.layer {
            LayerKind::Adaptive if outputs[0].x.ncols() > 0 => Self::adaptive(elm, distinct),
            _ => Self::uniform(elm, distinct),
        }
    }

    fn uniform(elm: &Elm, distinct: Vec<Distinct>) -> Result<(Self, Vec<Lesson>), Error> {
        let first = distinct[0].data.as_data();
        let (maps, layer) = (InputMaps::new(&first, 0.0), elm.uniform_layer(&first)?);
        let lesson = |distinct: Distinct| {
            Ok(Lesson {
                study: Study::new(distinct, &maps, elm.readout.intercept)?,
                audit: Audit::Known(Flattery::NONE),
                parameters: Vec::new(),
            })
        };
        let lessons = distinct.into_iter().map(lesson).collect::<Result<_, Error>>()?;
        let features = if elm.readout.standardize { Features::StandardisedNodes } else { Features::Nodes };
        Ok((Self { maps, features, layers: vec![layer] }, lessons))
    }

    fn adaptive(elm: &Elm, distinct: Vec<Distinct>) -> Result<(Self, Vec<Lesson>), Error> {
        let first = distinct[0].data.as_data();
        let (rows, inputs) = first.x.shape();
        let features =
            if inputs <= MOST_SHORTCUTS.min(rows) { Features::WithShortcuts } else { Features::Nodes };
        let (mut maps, plain) = (InputMaps::new(&first, 0.5), InputMaps::new(&first, 0.0));
        let activation = elm.activation.unwrap_or(Activation::Tanh);
        let outputs = distinct.len();
        let mut learned: Vec<(Study, Chains)> = Vec::new();
        let mut learn = |distinct: Distinct, learned: &mut Vec<(Study, Chains)>| {
            let mut study = Study::new(distinct, &maps, elm.readout.intercept)?;
            let mut chains = Chains::new(&study, features, activation, elm.readout.seed, learned.len())?;
            chains.screen(&mut study)?;
            // Ranks even out skewed inputs, but bend a target that is smooth in the inputs as they are.
            if learned.is_empty() && chains.prefers(&study, &plain)? {
                maps = plain.clone();
                study.inputs = maps.apply(study.data.x.as_ref());
            }
            chains.learn(&mut study)?;
            learned.push((study, chains));
            Ok::<(), Error>(())
        };
        distinct.into_iter().try_for_each(|distinct| learn(distinct, &mut learned))?;
        // A quantile also moves where only the spread of the targets does.
        if elm.readout.loss.as_ref().is_some_and(|loss| !losses::Loss::shape(loss).symmetric) {
            for output in 0..outputs {
                let study = &learned[output].0;
                let sizes: Vec<f64> =
                    study.held_out.residuals.iter().map(|residual| residual.abs().sqrt()).collect();
                learn(Distinct::new(&study.data.as_data().with_targets(&sizes)?), &mut learned)?;
            }
        }

        let are_apart = elm.nodes.is_none()
            && elm.has_default_readout()
            && learned.iter().all(|(study, _)| study.is_whole());
        let nodes = elm.nodes.unwrap_or(match (are_apart, elm.has_default_readout()) {
            (true, _) => CHAINS * (3 * rows / 2).clamp(60, MOST_MEMBER_NODES),
            (false, true) => JOINT_NODES,
            (false, false) => (2 * rows).clamp(100, 400),
        });
        let mut layers = draw(&mut learned, nodes)?;
        if !are_apart {
            layers = vec![join(&layers)?];
        }
        learned.truncate(outputs);
        let lesson = |(study, mut chains): (Study, Chains)| {
            let parameters = vec![("gain", chains.gain), ("rounds", chains.rounds as f64)];
            let audit =
                if are_apart { Audit::Unseen(chains.unseen) } else { Audit::Known(chains.audit(&study)?) };
            Ok(Lesson { study, audit, parameters })
        };
        let lessons = learned.into_iter().map(lesson).collect::<Result<_, Error>>()?;
        Ok((Self { maps, features, layers }, lessons))
    }

    pub(super) fn network(&self) -> Result<Network, Error> {
        Ok(self.maps.network(join(&self.layers)?, matches!(self.features, Features::WithShortcuts)))
    }
}

/// One layer for each chain, with `nodes` in all, dealt evenly to the chains of every target.
fn draw(learned: &mut [(Study, Chains)], nodes: usize) -> Result<Vec<Layer>, Error> {
    let (targets, parts) = (learned.len(), CHAINS * learned.len());
    let of_chain = |chain: usize| {
        let part = |(target, (study, chains)): (usize, &mut (Study, Chains))| {
            chains.final_layer(study, chain, (nodes + chain * targets + target) / parts)
        };
        join(&learned.iter_mut().enumerate().map(part).collect::<Result<Vec<Layer>, Error>>()?)
    };
    (0..CHAINS).map(of_chain).collect()
}

fn join(layers: &[Layer]) -> Result<Layer, Error> {
    Ok(layers[1..].iter().try_fold(layers[0].clone(), |all, layer| all.joined(layer))?)
}
