//! Seeded regression problems with wrong targets in them.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use elm_features::{Activation, Layer};
use faer::Mat;
use hq_solver::{Problem, Scale, Solver};
use npyz::{Order, WriteOptions, WriterBuilder};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::StandardNormal;
use regressors::losses::Loss;

/// Inputs and targets.
pub struct Table {
    /// The inputs, by columns.
    pub x: Mat<f64>,
    /// The targets.
    pub y: Vec<f64>,
}

impl Table {
    /// Sigmoids of one input x in [−3, 3] as the columns, and sin(2x)/2x with a little noise as the target.
    pub fn sigmoids_of_sinc(rows: usize, columns: usize, seed: u64) -> Result<Self> {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let inputs = Mat::from_fn(rows, 1, |_, _| rng.random_range(-3.0..3.0));
        let noisy_sinc = |x: &f64| (2.0 * x).sin() / (2.0 * x) + 0.15 * rng.sample::<f64, _>(StandardNormal);
        let y = inputs.col_as_slice(0).iter().map(noisy_sinc).collect();
        Ok(Self { x: Layer::uniform(1, columns, Activation::Sigmoid, seed + 1)?.map(inputs.as_ref())?, y })
    }

    /// Each input, and then the target.
    pub fn columns(&self) -> impl Iterator<Item = &[f64]> {
        (0..self.x.ncols()).map(|j| self.x.col_as_slice(j)).chain([self.y.as_slice()])
    }

    /// Writes it with six decimals, under the names x1, x2, … and y.
    pub fn write_csv(&self, file: impl Write) -> io::Result<()> {
        let mut file = BufWriter::new(file);
        writeln!(file, "{}y", String::from_iter((1..=self.x.ncols()).map(|column| format!("x{column},"))))?;
        for (row, y) in self.x.row_iter().zip(&self.y) {
            row.iter().try_for_each(|value| write!(file, "{value:.6},"))?;
            writeln!(file, "{y:.6}")?;
        }
        file.flush()
    }

    /// Writes it as a NumPy array, with the target last.
    pub fn write_npy(&self, file: impl Write) -> io::Result<()> {
        let shape = [self.y.len() as u64, self.x.ncols() as u64 + 1];
        let options = WriteOptions::new().default_dtype().order(Order::Fortran).shape(&shape);
        let mut writer = options.writer(BufWriter::new(file)).begin_nd()?;
        writer.extend(self.columns().flatten().copied())?;
        writer.finish()
    }

    /// The least lasso that zeroes all slopes under `loss`, at scale 1.
    pub fn l1_max(&self, loss: &dyn Loss) -> Result<f64> {
        let solver = Solver { scale: Scale::Fixed(1.0), ..Solver::new(loss) };
        Ok(solver.l1_max(&Problem::new(&self.x, &self.y)?)?)
    }
}

/// Neighbouring columns correlate by 0.5, the noise is standard normal, and a tenth of the targets are raised by
/// 20 to 50.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub columns: usize,
    /// How many columns have a slope.
    pub nonzeros: usize,
    /// The share of rows whose inputs are wrong.
    pub bad_leverage: f64,
    /// Whether the target also has a curved part.
    pub curved: bool,
}

impl Recipe {
    /// Every column has a slope, and all inputs are right.
    pub const fn dense(rows: usize, columns: usize) -> Self {
        Self { rows, columns, nonzeros: columns, bad_leverage: 0.0, curved: false }
    }

    /// Draws the table.
    pub fn draw(&self, seed: u64) -> Table {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut x = Mat::from_fn(self.rows, self.columns, |_, _| rng.sample::<f64, _>(StandardNormal));
        for j in 1..self.columns {
            (0..self.rows).for_each(|i| x[(i, j)] = 0.5 * x[(i, j - 1)] + 0.75f64.sqrt() * x[(i, j)]);
        }
        let mut slopes = vec![0.0; self.columns];
        for slope in &mut slopes[..self.nonzeros] {
            *slope = rng.random_range(1.0..3.0) * if rng.random() { 1.0 } else { -1.0 };
        }
        slopes.shuffle(&mut rng);
        let mut y: Vec<f64> = (0..self.rows).map(|_| 1.0 + rng.sample::<f64, _>(StandardNormal)).collect();
        (0..self.columns).for_each(|j| vecmath::axpy(&mut y, slopes[j], x.col_as_slice(j)));
        if self.curved {
            (0..self.rows).for_each(|i| y[i] += 3.0 * x[(i, 0)].sin() + x[(i, 1)] * x[(i, 2)]);
        }
        let mut order: Vec<usize> = (0..self.rows).collect();
        order.shuffle(&mut rng);
        order[..self.rows / 10].iter().for_each(|&i| y[i] += rng.random_range(20.0..50.0));
        for &i in order.iter().rev().take((self.bad_leverage * self.rows as f64) as usize) {
            (0..self.columns).for_each(|j| x[(i, j)] += 5.0 * slopes[j].signum());
        }
        Table { x, y }
    }
}
