//! The ways in: one fit, a path of fits, and where a path begins.

use losses::{Loss, Squared};

use crate::descent::Descent;
use crate::error::Range;
use crate::reduce::{Condensed, RowSpace};
use crate::rows::Rows;
use crate::{Coefficients, Error, Penalty, Problem, Products, Scale, Solution, Start, Step, Stopping};

/// A loss and the way to minimise it. Change fields with `Solver { step, ..Solver::new(&loss) }`.
#[derive(Clone, Copy, Debug)]
pub struct Solver<'a> {
    /// The loss ρ.
    pub loss: &'a dyn Loss,
    /// The residual scale s.
    pub scale: Scale,
    /// How one iteration moves.
    pub step: Step,
    /// When the loop ends.
    pub stopping: Stopping,
    /// Where it begins.
    pub start: Start<'a>,
}

impl<'a> Solver<'a> {
    /// The accelerated solver with the MAD scale, run to convergence.
    pub fn new(loss: &'a dyn Loss) -> Self {
        Self {
            loss,
            scale: Scale::Mad,
            step: Step::Accelerated,
            stopping: Stopping::default(),
            start: Start::Automatic,
        }
    }

    /// Minimises the objective.
    pub fn solve(&self, problem: &Problem<'_>, penalty: Penalty) -> Result<Solution, Error> {
        self.path(problem, &[penalty])?.swap_remove(0)
    }

    /// Minimises the objective under each penalty in turn, from the solution and the factorisation of the one
    /// before. Strong penalties should come first. A fit that fails does not stop the others.
    pub fn path(
        &self,
        problem: &Problem<'_>,
        penalties: &[Penalty],
    ) -> Result<Vec<Result<Solution, Error>>, Error> {
        self.check(penalties)?;
        let rows = Rows::new(*problem)?;
        if RowSpace::pays(&rows, penalties) && self.step != Step::Proximal {
            return RowSpace::new(&rows)?.path(self, penalties);
        }
        if Condensed::pays(&rows, self, penalties.len())
            && let Some(condensed) = Condensed::new(&rows)
        {
            return condensed.path(self, penalties);
        }
        let Some(&first) = penalties.first() else { return Ok(Vec::new()) };
        let mut descent = self.begin(&rows, first)?;
        Ok(penalties.iter().map(|&penalty| descent.run(penalty)).collect())
    }

    /// What paths of this many `fits` on most of `problem`'s rows can share, if anything: only least squares can.
    pub fn products(&self, problem: &Problem<'_>, fits: usize) -> Result<Option<Products>, Error> {
        let rows = Rows::new(*problem)?;
        Ok(Condensed::pays(&rows, self, fits).then(|| Products::new(&rows)))
    }

    /// The smallest `l1` at which all slopes are zero.
    pub fn l1_max(&self, problem: &Problem<'_>) -> Result<f64, Error> {
        self.check(&[])?;
        let rows = Rows::new(*problem)?;
        let all_zero = Penalty::l1(f64::MAX);
        let mut descent = Self { start: Start::Zero, ..*self }.begin(&rows, all_zero)?;
        descent.run(all_zero)?;
        Ok(descent.steepest_column())
    }

    fn begin<'r>(&self, rows: &'r Rows<'r>, penalty: Penalty) -> Result<Descent<'r>, Error>
    where
        'a: 'r,
    {
        let least_squares;
        let start: Option<&Coefficients> = match self.start {
            Start::Given(coefficients) => Some(coefficients),
            Start::Zero => None,
            Start::Automatic if self.loss.shape().convex => None,
            Start::Automatic | Start::LeastSquares => {
                least_squares = Solver::new(&Squared).begin(rows, penalty)?.run(penalty)?;
                Some(&least_squares.coefficients)
            }
        };
        Descent::new(rows, self, start)
    }

    fn check(&self, penalties: &[Penalty]) -> Result<(), Error> {
        for penalty in penalties {
            Range::NonNegative.check("l1", penalty.l1)?;
            Range::NonNegative.check("l2", penalty.l2)?;
        }
        match self.scale {
            Scale::Mad => {}
            Scale::AtLeast(scale) | Scale::Fixed(scale) => Range::Magnitude.check("the scale", scale)?,
            Scale::MeanLoss(level) => Range::Magnitude.check("the mean loss", level)?,
        }
        match self.stopping {
            Stopping::Converged { tolerance, .. } => Range::NonNegative.check("the tolerance", tolerance),
            Stopping::Steps { min_change, .. } => Range::NonNegative.check("the least change", min_change),
        }
    }
}
