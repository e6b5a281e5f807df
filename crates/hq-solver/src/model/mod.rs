//! The quadratic model g·d + ½ dᵀBd of the loss and the ridge, and its exact minimum under the L1 penalty.

mod active_set;
mod precision;
mod spectrum;
pub(crate) mod sweeps;
mod triangle;

pub(crate) use precision::Precision;
pub(crate) use triangle::Triangle;

use faer::{ColRef, Mat};

use self::spectrum::Spectrum;
use crate::rows::{Rows, Weighting};
use crate::{Error, Penalty};

/// Added to a Gram matrix's diagonal, as a share of it, so that dependent columns can still be factored.
const JITTER: f64 = 1e-13;
/// The norm given to a column that no weighted row uses. Being far above its pivot, it shows it to be dependent.
const EMPTY: f64 = 1e-145;
/// The squared condition number up to which a factor of a Gram matrix is right to a few digits.
const GRAM_CONDITION: f64 = 1e11;
/// The same for single precision, and the least share of a column's square that must be its own.
const SINGLE_CONDITION: f64 = 1e7;
const SINGLE_PIVOT: f64 = 1e-4;

/// The penalty on each parameter: l1[j]·|θⱼ| + ½·l2[j]·θⱼ².
#[derive(Clone, Debug, Default)]
pub(crate) struct Penalties {
    pub(crate) l1: Vec<f64>,
    pub(crate) l2: Vec<f64>,
    /// Whether there is an L1 part.
    pub(crate) sparse: bool,
}

impl Penalties {
    /// The penalty on `scales[j]`·θⱼ.
    pub(crate) fn new(penalty: Penalty, scales: &[f64]) -> Self {
        Self {
            l1: scales.iter().map(|scale| (penalty.l1 * scale).min(f64::MAX)).collect(),
            l2: scales.iter().map(|scale| penalty.l2 * scale * scale).collect(),
            sparse: penalty.l1 > 0.0,
        }
    }
}

pub(crate) struct Model {
    /// The parameters that the model covers, in the factor's order.
    parameters: Vec<usize>,
    /// The roots of B's diagonal, likewise.
    norms: Vec<f64>,
    /// The size of each column's round-off, likewise: a column that varies less than this is a constant.
    noise: Vec<f64>,
    factor: Triangle,
    /// How many leading parameters were nonzero or unpenalised at the last minimum.
    active: usize,
    /// If B is singular, the factor is of B in this basis.
    spectrum: Option<Spectrum>,
    pub(crate) precision: Precision,
}

impl Model {
    /// Builds the model at `precision` or, if that cannot be factored, at a better one.
    pub(crate) fn new(
        rows: &Rows<'_>,
        weighting: Weighting<'_>,
        penalties: &Penalties,
        precision: Precision,
    ) -> Result<Self, Error> {
        let parameters = weighting.parameters.to_vec();
        let k = parameters.len();
        let ridge: Vec<f64> = parameters.iter().map(|&j| penalties.l2[j]).collect();
        let precision = precision.suited_to(rows.len(), k);
        let stride = precision.stride(rows.len(), k);
        let factor = if precision == Precision::Exact {
            let roots: Vec<f64> = ridge.iter().map(|l2| l2.sqrt()).collect();
            let factor = rows.qr_factor(weighting);
            if roots.iter().any(|&root| root > 0.0) {
                factor.merged(Triangle::diagonal(&roots))
            } else {
                factor
            }
        } else {
            let mut gram = match precision {
                Precision::Single => rows.gram::<f32>(weighting, stride),
                _ => rows.gram::<f64>(weighting, stride),
            };
            for (entry, l2) in gram.iter_mut().step_by(k + 1).zip(&ridge) {
                *entry = ((*entry + l2) * (1.0 + JITTER)).max(f64::MIN_POSITIVE);
            }
            match (Triangle::cholesky(gram, k), precision) {
                (Some(factor), Precision::Single) if survives_single_precision(&factor) => factor,
                (_, Precision::Single) => return Self::new(rows, weighting, penalties, Precision::Sampled),
                (Some(factor), _) => factor,
                (None, _) => return Self::new(rows, weighting, penalties, Precision::Exact),
            }
        };
        let mut norms = factor.column_norms();
        if !vecmath::sum(&norms).is_finite() {
            return Err(Error::Overflow);
        }
        vecmath::map_in_place(&mut norms, |norm| norm.max(EMPTY));
        let level = if parameters.first() == Some(&0) { factor.as_matrix()[(0, 0)].abs() } else { 0.0 };
        let centre = |j: usize| j.checked_sub(1).map_or(0.0, |column| rows.centres[column].abs());
        let noise = parameters.iter().map(|&j| 8.0 * f64::EPSILON * centre(j) * level).collect();
        let mut model = Self { parameters, norms, noise, factor, active: k, spectrum: None, precision };
        if precision == Precision::Exact && !penalties.sparse {
            model.drop_null_space(rows.len())?;
        }
        Ok(model)
    }

    fn drop_null_space(&mut self, rows: usize) -> Result<(), Error> {
        let cutoff = rows.max(self.parameters.len()) as f64 * f64::EPSILON;
        let units = self.units(cutoff);
        // The estimate of 1/σ² can fall short, hence the margin.
        if self.factor.amplification(&units) * cutoff * cutoff < 1e-4 {
            return Ok(());
        }
        let (spectrum, values) = Spectrum::new(&self.factor, units, cutoff)?;
        (self.factor, self.spectrum) = (Triangle::diagonal(&values), Some(spectrum));
        Ok(())
    }

    /// The column norms, raised where that makes a column's round-off `resolution` of its unit.
    fn units(&self, resolution: f64) -> Vec<f64> {
        self.norms.iter().zip(&self.noise).map(|(norm, noise)| norm.max(noise / resolution)).collect()
    }

    pub(crate) fn parameters(&self) -> &[usize] {
        &self.parameters
    }

    /// What building it again would cost, in passes over the rows.
    pub(crate) fn cost(&self, rows: &Rows<'_>) -> f64 {
        let k = self.parameters.len();
        let share = self.precision.cost() / self.precision.stride(rows.len(), k) as f64;
        share * (k * (k + 16)) as f64 / (12 * (rows.ncols() + 8)) as f64
    }

    /// The parameters at the model's minimum, or `None` if the search for it cycles. `gradient` includes the ridge.
    ///
    /// `typical` is the size of a residual, which sets the round-off in the gradient.
    pub(crate) fn minimise(
        &mut self,
        theta: &[f64],
        gradient: &[f64],
        penalties: &Penalties,
        typical: f64,
    ) -> Option<Vec<f64>> {
        if penalties.sparse {
            return active_set::minimise(self, theta, gradient, &penalties.l1, typical);
        }
        let mut step = self.gradient_in_basis(gradient);
        self.factor.solve_transposed(step.len(), &mut step);
        self.factor.solve(&mut step);
        if let Some(spectrum) = &self.spectrum {
            step = spectrum.steps_from_basis(ColRef::from_slice(&step).as_mat()).col_as_slice(0).to_vec();
        }
        let mut target = theta.to_vec();
        self.parameters.iter().zip(step).for_each(|(&j, step)| target[j] -= step);
        Some(target)
    }

    /// The squared condition number of the columns in use, with each scaled to unit length.
    pub(crate) fn condition(&self) -> f64 {
        match &self.spectrum {
            Some(_) => self.factor.amplification(&vec![1.0; self.factor.size()]),
            None if self.precision == Precision::Exact => {
                self.factor.amplification(&self.norms[..self.active])
            }
            None => self.factor.amplification(&self.units(GRAM_CONDITION.sqrt().recip())[..self.active]),
        }
    }

    /// The precision that the columns in use call for, if this one is too low.
    pub(crate) fn precision_needed(&self, condition: f64) -> Option<Precision> {
        match self.precision {
            _ if condition < GRAM_CONDITION => None,
            Precision::Single | Precision::Sampled => Some(Precision::Gram),
            Precision::Gram => Some(Precision::Exact),
            Precision::Exact => None,
        }
    }

    /// The size of the terms that add up to a fitted value, in B's norm. Its round-off is ε times this.
    pub(crate) fn magnitude(&self, theta: &[f64]) -> f64 {
        self.parameters
            .iter()
            .zip(&self.norms)
            .map(|(&j, norm)| (theta[j] * norm).powi(2))
            .sum::<f64>()
            .sqrt()
    }

    /// B's largest eigenvalue.
    pub(crate) fn largest_curvature(&self) -> Result<f64, Error> {
        let root = match &self.spectrum {
            Some(spectrum) => spectrum.root(&self.factor),
            None => self.factor.as_matrix().to_owned(),
        };
        Ok(root.singular_values().map_err(|_| Error::Overflow)?.first().map_or(0.0, |value| value * value))
    }

    /// The BFGS update: makes B·`step` equal the `change` in the gradient that the step brought.
    pub(crate) fn learn(&mut self, step: &[f64], change: &[f64]) {
        let mut s = self.gather(step);
        if let Some(spectrum) = &self.spectrum {
            s = spectrum.step_in_basis(&s);
        }
        let mut y = self.gradient_in_basis(change);
        let mut u = self.factor.times(&s);
        let (predicted, observed) = (vecmath::dot(&u, &u), vecmath::dot(&s, &y));
        let bs = self.factor.transposed_times(&u);
        // Powell's damping keeps B positive definite where the loss curves downwards.
        let trust = if observed < 0.2 * predicted { 0.8 * predicted / (predicted - observed) } else { 1.0 };
        vecmath::zip_in_place(&mut y, &bs, |y, bs| trust * y + (1.0 - trust) * bs);
        let observed = observed.max(0.2 * predicted);
        // A change far out of proportion is round-off, or the work of a moving scale.
        let mut whitened = y[..self.active.min(y.len())].to_vec();
        self.factor.solve_transposed(whitened.len(), &mut whitened);
        if predicted.is_normal() && vecmath::dot(&whitened, &whitened) < 50.0 * observed {
            let (predicted, observed) = (predicted.sqrt(), observed.sqrt());
            vecmath::map_in_place(&mut u, |u| u / predicted);
            vecmath::zip_in_place(&mut y, &bs, |y, bs| y / observed - bs / predicted);
            self.factor.add_rank_one(u, &y);
        }
    }

    /// If B is singular: the point of least penalised norm that fits as `theta` does, and the columns involved.
    pub(crate) fn least_norm(&self, theta: &[f64], scales: &[f64]) -> Option<(Vec<f64>, Vec<usize>)> {
        let mut values = ColRef::from_slice(&self.gather(theta)).as_mat().to_owned();
        let involved = self.spectrum.as_ref()?.shorten(&mut values, &self.gather(scales))?;
        let mut shortest = theta.to_vec();
        self.parameters.iter().zip(values.col_as_slice(0)).for_each(|(&j, &value)| shortest[j] = value);
        Some((
            shortest,
            involved.into_iter().filter_map(|place| self.parameters[place].checked_sub(1)).collect(),
        ))
    }

    /// W with WᵀBW = I. If B is singular, W has fewer columns, each of least penalised norm.
    pub(crate) fn inverse_root(&self, scales: &[f64]) -> Mat<f64> {
        let mut root = Mat::identity(self.factor.size(), self.factor.size());
        self.factor.as_matrix().solve_upper_triangular_in_place(&mut root);
        if let Some(spectrum) = &self.spectrum {
            root = spectrum.steps_from_basis(root.as_ref());
            spectrum.shorten(&mut root, &self.gather(scales));
        }
        root
    }

    fn gather(&self, values: &[f64]) -> Vec<f64> {
        self.parameters.iter().map(|&j| values[j]).collect()
    }

    fn gradient_in_basis(&self, gradient: &[f64]) -> Vec<f64> {
        let gathered = self.gather(gradient);
        match &self.spectrum {
            Some(spectrum) => spectrum.gradient_in_basis(&gathered),
            None => gathered,
        }
    }
}

/// Whether no column was lost to underflow, overflow or round-off.
fn survives_single_precision(factor: &Triangle) -> bool {
    let norms = factor.column_norms();
    let is_sound = |(j, norm): (usize, &f64)| {
        (1e-12..1e12).contains(norm) && (factor.as_matrix()[(j, j)] / norm).powi(2) > SINGLE_PIVOT
    };
    norms.iter().enumerate().all(is_sound) && factor.amplification(&norms) < SINGLE_CONDITION
}
