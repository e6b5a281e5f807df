//! Layers that are drawn to suit the data.

use faer::{Mat, MatRef};
use rand::distr::weighted::WeightedIndex;
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::{Exp1, StandardNormal};

use crate::error::check_count;
use crate::layer::check_nodes;
use crate::{Activation, Error, Layer, Metric};

/// The share of the nodes that are narrow, and the most inputs that one of them reads.
const NARROW_SHARE: f64 = 0.33;
const NARROW_INPUTS: usize = 3;
/// The standard deviation of the logarithm of a node's steepness.
const STEEPNESS_SPREAD: f64 = 0.5;
/// Points on which the spread of a node's weighted input is measured.
const PROBES: usize = 256;

/// The recipe of a layer whose nodes are each centred on one of the data's points.
///
/// Most nodes read all inputs, along a direction from the metric. The others read one to three, chosen by their
/// importance, as a tree's splits would.
#[derive(Clone, Copy, Debug)]
pub struct Adaptive<'a> {
    /// The points, one a row, with columns of about unit spread.
    pub points: MatRef<'a, f64>,
    /// How likely each point is to be a node's centre, up to a common factor.
    pub emphasis: &'a [f64],
    /// Where the nodes point.
    pub metric: &'a Metric,
    /// The typical standard deviation of a node's weighted input over the points. A larger gain makes steeper nodes.
    pub gain: f64,
    /// The nodes' function.
    pub activation: Activation,
}

impl Adaptive<'_> {
    /// Draws the layer. Weights are rounded to four digits, which costs nothing and keeps a saved layer short.
    pub fn draw(&self, nodes: usize, seed: u64) -> Result<Layer, Error> {
        check_nodes(nodes)?;
        check_count("inputs", self.points.ncols(), self.metric.inputs())?;
        check_count("emphases", self.emphasis.len(), self.points.nrows())?;
        let centres = WeightedIndex::new(self.emphasis).map_err(|_| Error::NoCentre)?;
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut weights = self.directions(nodes, &mut rng);
        let mut biases = Vec::with_capacity(nodes);
        for mut weights in weights.col_iter_mut() {
            weights *= self.gain * (STEEPNESS_SPREAD * rng.sample::<f64, _>(StandardNormal)).exp();
            let places = 10f64.powf((3.0 - weights.norm_max().log10().floor()).clamp(0.0, 15.0));
            let round = |value: f64| (value * places).round() / places + 0.0;
            weights.as_mut().iter_mut().for_each(|weight| *weight = round(*weight));
            biases.push(round(-(self.points.row(rng.sample(&centres)) * weights.as_ref())));
        }
        Layer::new(weights.as_ref(), &biases, self.activation)
    }

    /// Weights whose weighted inputs have a spread of about 1.
    fn directions(&self, nodes: usize, rng: &mut impl Rng) -> Mat<f64> {
        let (rows, inputs) = self.points.shape();
        let varies = |&j: &usize| self.points.col(j).iter().any(|&value| value != self.points[(0, j)]);
        let varying: Vec<usize> = (0..inputs).filter(varies).collect();
        let narrow = (nodes as f64 * NARROW_SHARE) as usize;
        let (mut weights, wide) = (Mat::zeros(inputs, nodes), self.metric.draw(nodes - narrow, rng));
        for &j in &varying {
            weights.row_mut(j).subcols_mut(narrow, nodes - narrow).copy_from(wide.row(j));
        }
        let importances = self.metric.importances();
        for node in 0..narrow {
            // The first to arrive in an exponential race are a weighted sample without replacement.
            let mut race: Vec<(f64, usize)> =
                varying.iter().map(|&j| (rng.sample::<f64, _>(Exp1) / importances[j], j)).collect();
            race.sort_by(|a, b| a.0.total_cmp(&b.0));
            for &(_, j) in race.iter().take(rng.random_range(1..=NARROW_INPUTS)) {
                weights[(j, node)] = rng.sample(StandardNormal);
            }
        }

        let count = rows.min(PROBES);
        let probes = Mat::from_fn(count, inputs, |i, j| self.points[(i * rows / count, j)]) * &weights;
        let variance = |node: usize| {
            let (values, count) = (probes.col(node), count as f64);
            // The floor serves an input that varies in few rows.
            let floor = 0.01 * weights.col(node).squared_norm_l2() + f64::MIN_POSITIVE;
            (values.squared_norm_l2() / count - (values.sum() / count).powi(2)).max(floor)
        };
        let variances: Vec<f64> = (0..nodes).map(variance).collect();
        let of_wide = vecmath::sum(&variances[narrow..]) / (nodes - narrow) as f64;
        for (node, mut weights) in weights.col_iter_mut().enumerate() {
            weights /= if node < narrow { variances[node] } else { of_wide }.sqrt();
        }
        weights
    }
}
