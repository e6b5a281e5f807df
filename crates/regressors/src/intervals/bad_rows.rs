//! Telling wrong values from the tails of the noise.
//!
//! Count the residuals in each octave of distance from their median. For noise of one kind, however skewed or
//! heavy-tailed, the counts rise to one peak and then keep falling. Wrong values make a valley and a second hill.
//! Without a valley nothing is set aside, so no fixed threshold clips an honest tail.

use vecmath::NORMAL_MAD;

use super::Sample;
use crate::columns::median;

/// Distances are counted in cells, this many to an octave.
const CELLS_PER_OCTAVE: usize = 4;
/// The last cell takes all that lies further out.
const CELLS: usize = 12 * CELLS_PER_OCTAVE;
/// Where the first cell begins, in robust standard deviations.
const FIRST_EDGE: f64 = 1.4;
/// A valley is at most this high beside the peak.
const VALLEY_HEIGHT: f64 = 0.6;
/// The log-likelihood ratio by which a hill must stand above the heaviest tail that counts as noise, t⁻².
const EVIDENCE: f64 = 5.0;
/// No cut is closer than this many standard deviations of the good rows on its side.
const NEAREST_CUT: f64 = 2.6;
/// Where more than this share would go, it is not clear which rows are the good ones.
const MOST_BAD: f64 = 0.45;
/// Each search finds one hill: near or far, above or below.
const SEARCHES: usize = 6;

/// The residuals that count as noise.
#[derive(Clone, Copy, Debug)]
pub(super) struct GoodRange {
    lower: f64,
    upper: f64,
}

impl GoodRange {
    pub(super) fn find(sample: &Sample, noise_reach: f64) -> Self {
        let mut range = Self { lower: f64::NEG_INFINITY, upper: f64::INFINITY };
        let least_good = (1.0 - MOST_BAD) * vecmath::sum(&sample.weights);
        for _ in 0..SEARCHES {
            let (values, weights) = range.within(sample);
            let middle = median(values, Some(weights));
            let sizes: Vec<f64> = values.iter().map(|value| (value - middle).abs()).collect();
            let deviation = (median(&sizes, Some(weights)) / NORMAL_MAD).max(f64::MIN_POSITIVE);
            let first_edge = noise_reach.max(FIRST_EDGE * deviation);
            // Wrong values on both sides may be too few to show on either alone.
            let cuts =
                [(true, false), (false, true), (true, true)].into_iter().filter_map(|(below, above)| {
                    let on_side = |row: &usize| if values[*row] < middle { below } else { above };
                    let side = (0..values.len()).filter(on_side).map(|row| (sizes[row], weights[row]));
                    let (evidence, cut) = Distances::new(side, first_edge).cut()?;
                    let lower = if below { range.lower.max(middle - cut) } else { range.lower };
                    let upper = if above { range.upper.min(middle + cut) } else { range.upper };
                    let narrower = Self { lower, upper };
                    (vecmath::sum(narrower.within(sample).1) >= least_good).then_some((evidence, narrower))
                });
            let Some((_, narrower)) = cuts.max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            range = narrower;
        }
        range
    }

    pub(super) fn contains(self, value: f64) -> bool {
        (self.lower..=self.upper).contains(&value)
    }

    /// Whether there is a cut below, and above.
    pub(super) fn cut_sides(self) -> [bool; 2] {
        [self.lower.is_finite(), self.upper.is_finite()]
    }

    fn within(self, sample: &Sample) -> (&[f64], &[f64]) {
        let start = sample.values.partition_point(|&value| value < self.lower);
        let end = sample.values.partition_point(|&value| value <= self.upper);
        (&sample.values[start..end], &sample.weights[start..end])
    }
}

/// Distances from the median, in units of the first edge.
struct Distances {
    first_edge: f64,
    distances: Vec<f64>,
    weights: Vec<f64>,
    /// The weight closer than each edge.
    closer: [f64; CELLS + 1],
}

/// The edges between which a hill's inner valley lies, and the hill itself.
#[derive(Clone, Copy)]
struct Hill {
    valley: usize,
    start: usize,
    end: usize,
}

fn edge(index: usize) -> f64 {
    (index as f64 / CELLS_PER_OCTAVE as f64).exp2()
}

impl Distances {
    fn new(side: impl Iterator<Item = (f64, f64)>, first_edge: f64) -> Self {
        let (distances, weights): (Vec<f64>, Vec<f64>) =
            side.map(|(size, weight)| (size / first_edge, weight)).unzip();
        let mut closer = [0.0; CELLS + 1];
        for (distance, weight) in distances.iter().zip(&weights) {
            let next_edge = (distance.log2() * CELLS_PER_OCTAVE as f64 + 1.0) as usize;
            closer[next_edge.min(CELLS)] += weight;
        }
        (1..=CELLS).for_each(|index| closer[index] += closer[index - 1]);
        Self { first_edge, distances, weights, closer }
    }

    fn between(&self, start: usize, end: usize) -> f64 {
        self.closer[end] - self.closer[start]
    }

    /// The evidence for the clearest hill, and the distance at which to cut it off.
    fn cut(&self) -> Option<(f64, f64)> {
        // The two octaves below the first edge hold about two thirds of what is closer than it.
        let peak = self.closer[0] / (3 * CELLS_PER_OCTAVE) as f64;
        let tails: [f64; CELLS + 1] = std::array::from_fn(|index| edge(index).powi(-2));
        let ends = (3..=CELLS).filter(|&end| self.between(end - 1, end) > 0.0);
        let hills = ends.flat_map(|end| {
            (2..end).flat_map(move |start| (0..start - 1).map(move |valley| Hill { valley, start, end }))
        });
        let (evidence, hill) = hills
            .filter_map(|hill| Some((self.evidence(hill, peak, &tails)?, hill)))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .filter(|best| best.0 >= EVIDENCE)?;
        Some((evidence, self.first_edge * self.foot(hill.start)))
    }

    /// The binomial log-likelihood ratio of how the rows fall to valley and hill, against a tail of t⁻².
    fn evidence(&self, Hill { valley, start, end }: Hill, peak: f64, tails: &[f64]) -> Option<f64> {
        let (low, high) = (self.between(valley, start), self.between(start, end));
        let height = low / (start - valley) as f64;
        if height > VALLEY_HEIGHT * peak || height > high / (end - start) as f64 {
            return None;
        }
        let term = |count: f64, from: usize, to: usize| {
            let expected = (low + high) * (tails[from] - tails[to]) / (tails[valley] - tails[end]);
            if count > 0.0 { count * (count / expected).ln() } else { 0.0 }
        };
        Some(term(low, valley, start) + term(high, start, end))
    }

    /// Where the density falls to twice that of the valley's floor, so that as many good rows lie beyond as bad
    /// rows just within.
    fn foot(&self, start: usize) -> f64 {
        let density = |from: usize| (self.between(from, start) + 1.0) / (edge(start) - edge(from));
        let floor = (0..start).map(density).fold(f64::INFINITY, f64::min);
        let excess = |index: usize| self.closer[index] - 2.0 * floor * edge(index);
        let foot = (0..=start).max_by(|&a, &b| excess(a).total_cmp(&excess(b))).unwrap_or(start);
        // One cell more, since the last good row is no bound on the next.
        let foot = edge(foot + 1);
        let good = |(&distance, &weight): (&f64, &f64)| if distance < foot { weight } else { 0.0 };
        let good: Vec<f64> = self.distances.iter().zip(&self.weights).map(good).collect();
        let deviation = vecmath::weighted_quantile(&self.distances, &good, 0.683).unwrap_or_default();
        foot.max(NEAREST_CUT * deviation).min(edge(start))
    }
}
