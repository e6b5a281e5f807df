//! Telling wrong values from the tails of the noise.
//!
//! Count the residuals in each octave of distance from their median. For noise of one kind, however skewed or
//! heavy-tailed, the counts rise to one peak and then keep falling. Wrong values make a valley and a second hill.
//! Without a valley nothing is set aside, so no fixed threshold clips an honest tail.

use std::ops::Range;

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
            let distances =
                |rows: Range<usize>| Distances::new(&sizes[rows.clone()], &weights[rows], first_edge);
            let split = values.partition_point(|&value| value < middle);
            let (below, above) = (distances(0..split), distances(split..values.len()));
            let (lower, upper) =
                (|cut: f64| range.lower.max(middle - cut), |cut: f64| range.upper.min(middle + cut));
            let cuts = [
                below.cut(&[&below]).map(|(evidence, cut)| (evidence, Self { lower: lower(cut), ..range })),
                above.cut(&[&above]).map(|(evidence, cut)| (evidence, Self { upper: upper(cut), ..range })),
                // Wrong values on both sides may be too few to show on either alone.
                distances(0..values.len())
                    .cut(&[&below, &above])
                    .map(|(evidence, cut)| (evidence, Self { lower: lower(cut), upper: upper(cut) })),
            ];
            let cuts =
                cuts.into_iter().flatten().filter(|cut| vecmath::sum(cut.1.within(sample).1) >= least_good);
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
struct Distances<'a> {
    first_edge: f64,
    distances: Vec<f64>,
    weights: &'a [f64],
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

impl<'a> Distances<'a> {
    fn new(sizes: &[f64], weights: &'a [f64], first_edge: f64) -> Self {
        let distances: Vec<f64> = sizes.iter().map(|size| size / first_edge).collect();
        let mut closer = [0.0; CELLS + 1];
        for (distance, weight) in distances.iter().zip(weights) {
            let next_edge = (distance.log2() * CELLS_PER_OCTAVE as f64 + 1.0) as usize;
            closer[next_edge.min(CELLS)] += weight;
        }
        (1..=CELLS).for_each(|index| closer[index] += closer[index - 1]);
        Self { first_edge, distances, weights, closer }
    }

    fn between(&self, start: usize, end: usize) -> f64 {
        self.closer[end] - self.closer[start]
    }

    /// The weight in a cell, on average between two edges.
    fn height(&self, start: usize, end: usize) -> f64 {
        self.between(start, end) / (end - start) as f64
    }

    fn is_valley(&self, start: usize, end: usize) -> bool {
        // The two octaves below the first edge hold the peak, and about two thirds of all that is closer.
        self.height(start, end) <= VALLEY_HEIGHT * self.closer[0] / (3 * CELLS_PER_OCTAVE) as f64
    }

    /// The evidence for the clearest hill beyond a valley that all `sides` have, and the distance at which to cut.
    fn cut(&self, sides: &[&Self]) -> Option<(f64, f64)> {
        let tails: [f64; CELLS + 1] = std::array::from_fn(|index| edge(index).powi(-2));
        let valleys = (2..CELLS).flat_map(|start| (0..start - 1).map(move |valley| (valley, start)));
        let (evidence, hill) = valleys
            .filter(|&(valley, start)| sides.iter().all(|side| side.is_valley(valley, start)))
            .flat_map(|(valley, start)| (start + 1..=CELLS).map(move |end| Hill { valley, start, end }))
            .filter(|hill| self.between(hill.end - 1, hill.end) > 0.0)
            .filter(|hill| self.height(hill.valley, hill.start) <= self.height(hill.start, hill.end))
            .map(|hill| (self.evidence(hill, &tails), hill))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .filter(|best| best.0 >= EVIDENCE)?;
        Some((evidence, self.first_edge * self.foot(hill)))
    }

    /// The binomial log-likelihood ratio of how the rows fall to valley and hill, against a tail of t⁻².
    fn evidence(&self, Hill { valley, start, end }: Hill, tails: &[f64]) -> f64 {
        let term = |from: usize, to: usize| {
            let expected =
                self.between(valley, end) * (tails[from] - tails[to]) / (tails[valley] - tails[end]);
            let count = self.between(from, to);
            if count > 0.0 { count * (count / expected).ln() } else { 0.0 }
        };
        term(valley, start) + term(start, end)
    }

    /// The cut that loses about as many good rows as it lets in bad ones. Bad rows that are spread evenly reach
    /// into the noise, so it comes at twice the density of the valley's floor. Before a clump it comes at the floor.
    fn foot(&self, Hill { start, end, .. }: Hill) -> f64 {
        let density = |from: usize, to: usize| (self.between(from, to) + 1.0) / (edge(to) - edge(from));
        let floor = (0..start).map(|from| density(from, start)).fold(f64::INFINITY, f64::min);
        let least = floor * (1.0 + (floor / density(start, end)).powi(2).min(1.0));
        let excess = |index: usize| self.closer[index] - least * edge(index);
        let foot = (0..=start).max_by(|&a, &b| excess(a).total_cmp(&excess(b))).unwrap_or(start);
        // One cell more, since the last good row is no bound on the next.
        let foot = edge(foot + 1);
        let good = |(&distance, &weight): (&f64, &f64)| if distance < foot { weight } else { 0.0 };
        let good: Vec<f64> = self.distances.iter().zip(self.weights).map(good).collect();
        let deviation = vecmath::weighted_quantile(&self.distances, &good, 0.683).unwrap_or_default();
        foot.max(NEAREST_CUT * deviation).min(edge(start))
    }
}
