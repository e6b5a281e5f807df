//! The exact minimum of a quadratic model plus an L1 penalty, by an active-set method on the triangular factor.
//!
//! The nonzero parameters stand first in the factor. With their signs held, the minimum is one pair of triangular
//! solves. A parameter leaves when it would cross zero, and the steepest one outside enters when its slope exceeds
//! its penalty. Unlike coordinate descent, this is untroubled by nearly dependent columns.

use super::triangle::move_entry;
use super::{EMPTY, Model};

/// One parameter, at its place in the factor.
#[derive(Clone, Copy)]
struct Coordinate {
    value: f64,
    /// The derivative of the smooth model at the current values.
    slope: f64,
    penalty: f64,
    sign: f64,
    /// It entered and left without a step, so its excess is round-off.
    barred: bool,
}

struct Search<'a> {
    model: &'a mut Model,
    coordinates: Vec<Coordinate>,
}

pub(super) fn minimise(
    model: &mut Model,
    theta: &[f64],
    gradient: &[f64],
    l1: &[f64],
    typical: f64,
) -> Option<Vec<f64>> {
    let coordinate = |(&j, &norm): (&usize, &f64)| Coordinate {
        // Only its penalty moves the parameter of an empty column, by a step that would overflow.
        value: if norm <= EMPTY && l1[j] > 0.0 { 0.0 } else { theta[j] },
        slope: gradient[j],
        penalty: l1[j],
        sign: theta[j].signum(),
        barred: false,
    };
    let mut search =
        Search { coordinates: model.parameters.iter().zip(&model.norms).map(coordinate).collect(), model };
    search.put_support_first();
    let size = search.coordinates.len();
    (0..100 + 50 * size).find(|_| search.step() && !search.admit_steepest(typical))?;
    let mut target = theta.to_vec();
    search
        .model
        .parameters
        .iter()
        .zip(&search.coordinates)
        .for_each(|(&j, coordinate)| target[j] = coordinate.value);
    Some(target)
}

impl Search<'_> {
    fn put_support_first(&mut self) {
        self.model.active = 0;
        for place in 0..self.coordinates.len() {
            if self.coordinates[place].value != 0.0 || self.coordinates[place].penalty == 0.0 {
                self.activate(place);
            }
        }
    }

    /// Moves towards the minimum under the held signs, and says whether it got there.
    fn step(&mut self) -> bool {
        let active = self.model.active;
        let mut change = vec![0.0; self.coordinates.len()];
        for (change, coordinate) in change.iter_mut().zip(&self.coordinates[..active]) {
            *change = -(coordinate.slope + coordinate.penalty * coordinate.sign);
        }
        // Afterwards the active entries are the step, and the others minus the change in their slopes.
        self.model.factor.solve_transposed(active, &mut change);
        self.model.factor.solve(&mut change[..active]);

        let (mut length, mut leaving) = (1.0, None);
        for (place, (coordinate, &step)) in self.coordinates[..active].iter().zip(&change).enumerate() {
            if coordinate.penalty > 0.0 && step * coordinate.sign < 0.0 && -coordinate.value / step <= length
            {
                (length, leaving) = ((-coordinate.value / step).max(0.0), Some(place));
            }
        }
        for (place, (coordinate, change)) in self.coordinates.iter_mut().zip(change).enumerate() {
            if place < active {
                let balance = -coordinate.penalty * coordinate.sign;
                coordinate.value += length * change;
                coordinate.slope = balance + (1.0 - length) * (coordinate.slope - balance);
            } else {
                coordinate.slope -= length * change;
            }
        }
        let Some(place) = leaving else { return true };
        self.coordinates[place].value = 0.0;
        self.coordinates[place].barred = length == 0.0 && place == active - 1;
        self.model.active -= 1;
        self.relocate(place, active - 1);
        false
    }

    /// Activates the parameter whose slope most exceeds its penalty, if any does by more than round-off.
    fn admit_steepest(&mut self, typical: f64) -> bool {
        let (mut largest, mut steepest) = (8.0 * f64::EPSILON * typical, None);
        for place in self.model.active..self.coordinates.len() {
            let Coordinate { slope, penalty, barred, .. } = self.coordinates[place];
            let excess = (slope.abs() - penalty * (1.0 + 1e-10)) / self.model.norms[place];
            if excess > largest && !barred {
                (largest, steepest) = (excess, Some(place));
            }
        }
        let Some(place) = steepest else { return false };
        self.coordinates[place].sign = -self.coordinates[place].slope.signum();
        self.activate(place);
        true
    }

    fn activate(&mut self, place: usize) {
        let end = self.model.active;
        self.relocate(place, end);
        self.model.factor.floor_pivot(end, 1e-14 * self.model.norms[end]);
        self.model.active += 1;
    }

    fn relocate(&mut self, from: usize, to: usize) {
        if from != to {
            self.model.factor.move_column(from, to);
            move_entry(&mut self.model.parameters, from, to);
            move_entry(&mut self.model.norms, from, to);
            move_entry(&mut self.model.noise, from, to);
            move_entry(&mut self.coordinates, from, to);
        }
    }
}
