//! Learning where nodes should point, how steep they should be, and where they should lie.
//!
//! Four chains each draw a small layer, fit it, and take the metric of their next layer from the fit's gradients.
//! Each chain is blind to one quarter of the rows, which therefore show what its metric is really worth.

use elm_features::{Activation, Adaptive, Layer, Metric};
use faer::{ColRef, Mat};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use stats::Folding;

use super::committee::{Committee, Features, Flattery};
use super::inputs::{InputMaps, Inputs};
use super::study::Study;
use crate::Error;
use crate::columns::spread_evenly;

pub(super) const CHAINS: usize = 4;
/// The most nodes in a layer that a chain learns on.
const PILOT_NODES: usize = 130;
/// Between one chain's gain and the next's.
const GAIN_RATIO: f64 = 1.5;
const FEWEST_ROUNDS: usize = 4;
const MOST_ROUNDS: usize = 10;
/// Rounds go on while each leaves less than this share of the error.
const PROGRESS: f64 = 0.9;
/// Entries of the gradients from which a metric is taken.
const GRADIENT_ENTRIES: usize = 60_000;

pub(super) struct Chains {
    features: Features,
    activation: Activation,
    rng: ChaCha8Rng,
    metrics: Vec<Metric>,
    /// The rows that each chain is blind to. With very few rows there are no such lists.
    pub(super) unseen: Vec<Vec<usize>>,
    pub(super) gain: f64,
    /// Large for rows that have been hard to fit.
    difficulty: Vec<f64>,
    pub(super) rounds: usize,
}

impl Chains {
    /// Targets share the `seed`, and so their folds, but each has its own `stream` of layers.
    pub(super) fn new(
        study: &Study,
        features: Features,
        activation: Activation,
        seed: u64,
        stream: usize,
    ) -> Result<Self, Error> {
        let (rows, inputs) = study.inputs.warped.shape();
        let mut unseen = Vec::new();
        if rows >= 3 * CHAINS {
            unseen.extend(Folding::Shuffled { seed }.folds(rows, CHAINS)?.iter().map(|split| split.test));
        }
        let (mut rng, metrics) = (ChaCha8Rng::seed_from_u64(seed), vec![Metric::even(inputs); CHAINS]);
        rng.set_stream(1 + stream as u64);
        Ok(Self {
            features,
            activation,
            rng,
            metrics,
            unseen,
            gain: 1.0,
            difficulty: vec![0.0; rows],
            rounds: 0,
        })
    }

    fn pilot_nodes(study: &Study) -> usize {
        study.rows.len().clamp(30, PILOT_NODES)
    }

    /// Finds the gross outliers with stiff fits, before anything is learned from them.
    pub(super) fn screen(&mut self, study: &mut Study) -> Result<(), Error> {
        for _ in 0..2 {
            self.note_difficulty(study);
            let layer = self.draw(study, 0, 0.7, Self::pilot_nodes(study) / 2)?;
            let held_out = study.fit(&[layer], self.features, &[])?.held_out();
            study.judge(held_out)?;
        }
        Ok(())
    }

    /// Whether the inputs as `other` maps them are clearly easier to fit on than as the study has them.
    pub(super) fn prefers(&mut self, study: &Study, other: &InputMaps) -> Result<bool, Error> {
        let (rows, trust, seeds) = (&study.rows, &study.trust, [self.rng.random(), self.rng.random()]);
        let error = |inputs: &Inputs| {
            let recipe = |gain: f64| Adaptive {
                points: inputs.warped.as_ref(),
                emphasis: &trust.weights,
                metric: &self.metrics[0],
                gain,
                activation: self.activation,
            };
            let nodes = Self::pilot_nodes(study);
            let layers = [recipe(0.7).draw(nodes, seeds[0])?, recipe(1.6).draw(nodes, seeds[1])?];
            let held_out = Committee::fit(&layers, self.features, inputs, rows, trust, &[])?.held_out();
            Ok::<f64, Error>(trust.error(rows, &held_out.residuals))
        };
        Ok(error(&other.apply(study.data.x.as_ref()))? < 0.98 * error(&study.inputs)?)
    }

    /// Runs the rounds.
    pub(super) fn learn(&mut self, study: &mut Study) -> Result<(), Error> {
        loop {
            let left = self.round(study)?;
            self.rounds += 1;
            if self.rounds >= MOST_ROUNDS
                || self.rounds >= FEWEST_ROUNDS && (left.is_nan() || left > PROGRESS)
            {
                return Ok(());
            }
        }
    }

    /// The chains try different gains, and the next round's lie about the best.
    fn round(&mut self, study: &mut Study) -> Result<f64, Error> {
        self.note_difficulty(study);
        let ratio = if self.rounds == 0 { 2.0 } else { GAIN_RATIO };
        let gains: Vec<f64> =
            (0..CHAINS).map(|chain| self.gain * rung((chain + self.rounds) % CHAINS, ratio)).collect();
        let draw = |(chain, &gain): (usize, &f64)| self.draw(study, chain, gain, Self::pilot_nodes(study));
        let layers: Vec<Layer> = gains.iter().enumerate().map(draw).collect::<Result<_, _>>()?;
        let committee = study.fit(&layers, self.features, &self.unseen)?;
        let mean_log: f64 = gains.iter().zip(committee.shares()).map(|(gain, share)| share * gain.ln()).sum();
        self.gain = mean_log.exp();

        let warped = &study.inputs.warped;
        let rows = spread_evenly(
            &study.rows.targets().counted(),
            (GRADIENT_ENTRIES / warped.ncols()).clamp(64, 2000),
        );
        let points = Mat::from_fn(rows.len(), warped.ncols(), |i, j| warped[(rows[i], j)]);
        let work = CHAINS * rows.len() * Self::pilot_nodes(study) * (warped.ncols() + 8);
        let learned = vecmath::tasks::map(layers.iter().zip(&committee.members), work, |(layer, member)| {
            let coefficients = member.model().coefficients;
            let (of_nodes, of_shortcuts) = coefficients.split_at(layer.nodes());
            let mut gradients = layer.gradients(points.as_ref(), of_nodes)?;
            for mut gradient in gradients.subcols_mut(0, of_shortcuts.len()).row_iter_mut() {
                gradient += ColRef::from_slice(of_shortcuts).transpose();
            }
            Ok((Metric::of_gradients(gradients.as_ref()), gradients))
        });
        let (metrics, gradients): (_, Vec<Mat<f64>>) = learned.into_iter().collect::<Result<_, Error>>()?;
        self.metrics = metrics;
        let pooled = Mat::from_fn(rows.len(), warped.ncols(), |i, j| gradients[i % CHAINS][(i, j)]);
        study.metric = Metric::of_gradients(pooled.as_ref());
        study.judge(committee.held_out())
    }

    fn note_difficulty(&mut self, study: &Study) {
        let mut costs = study.trust.costs(&study.rows, &study.held_out.residuals);
        vecmath::zip_in_place(&mut costs, &study.trust.beliefs, |cost, belief| cost * belief);
        let total = vecmath::sum(&costs).max(f64::MIN_POSITIVE);
        vecmath::zip_in_place(&mut self.difficulty, &costs, |before, cost| 0.6 * before + 0.4 * cost / total);
    }

    /// What the chains' metrics are worth on the rows that they have not seen.
    pub(super) fn audit(&mut self, study: &Study) -> Result<Flattery, Error> {
        let layers = (0..CHAINS).map(|chain| self.draw(study, chain, self.gain, Self::pilot_nodes(study)));
        let layers: Vec<Layer> = layers.collect::<Result<_, _>>()?;
        Ok(study.fit(&layers, self.features, &[])?.flattery(&study.rows, &study.trust, &self.unseen))
    }

    /// A layer from one chain's metric, for the last fit. More nodes can afford to be steeper.
    pub(super) fn final_layer(&mut self, study: &Study, chain: usize, nodes: usize) -> Result<Layer, Error> {
        self.draw(study, chain, self.gain * 1.8 * rung(chain, GAIN_RATIO), nodes)
    }

    /// Half of the nodes lie where the rows do, and half where they are hard to fit.
    fn draw(&mut self, study: &Study, chain: usize, gain: f64, nodes: usize) -> Result<Layer, Error> {
        let (counts, total) = (&study.rows.counts, vecmath::sum(&study.rows.counts));
        let mut emphasis: Vec<f64> =
            counts.iter().zip(&self.difficulty).map(|(count, own)| count / total + own).collect();
        for &row in self.unseen.get(chain).into_iter().flatten() {
            emphasis[row] = 2.0 * counts[row] / total;
        }
        let (points, metric) = (study.inputs.warped.as_ref(), &self.metrics[chain]);
        let recipe = Adaptive { points, emphasis: &emphasis, metric, gain, activation: self.activation };
        Ok(recipe.draw(nodes, self.rng.random())?)
    }
}

/// One of the factors, each `ratio` times the one before, that lie evenly about 1.
fn rung(place: usize, ratio: f64) -> f64 {
    ratio.powf(place as f64 - 0.5 * (CHAINS - 1) as f64)
}
