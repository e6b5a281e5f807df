//! The nearest rows of each row, by Euclidean distance.

use faer::MatRef;

use crate::columns::spread_evenly;

/// More candidates than this are thinned to this many, so that the cost grows with the rows and not their square.
const MOST_CANDIDATES: usize = 8192;
/// Candidates whose distances are summed side by side, in registers.
const TILE: usize = 32;
/// Rows in one task.
const TASK_ROWS: usize = 256;

/// The same number of neighbours for each of some rows.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Neighbours {
    count: usize,
    rows: Vec<usize>,
}

impl Neighbours {
    /// For each of `rows`, the `count` nearest of `candidates`, or all but one if there are no more. Both list rows
    /// of `points`, whose entries are finite. No row is its own neighbour, and the earlier candidate wins a tie.
    pub(crate) fn find(points: MatRef<'_, f64>, rows: &[usize], candidates: &[usize], count: usize) -> Self {
        let candidates = spread_evenly(candidates, MOST_CANDIDATES);
        let count = count.min(candidates.len().saturating_sub(1));
        if count == 0 {
            return Self { count, rows: Vec::new() };
        }
        let tile = |rows: &[usize]| -> Vec<[f64; TILE]> {
            let entry = |place: usize, j: usize| rows.get(place).map_or(f64::MAX, |&row| points[(row, j)]);
            (0..points.ncols()).map(|j| std::array::from_fn(|place| entry(place, j))).collect()
        };
        let tiles: Vec<_> = candidates.chunks(TILE).map(|rows| (rows, tile(rows))).collect();
        let work = rows.len() * candidates.len() * (points.ncols() + 1) / 4;
        let found = vecmath::tasks::map(rows.chunks(TASK_ROWS), work, |rows| {
            let (mut found, mut nearest) = (Vec::with_capacity(rows.len() * count), Vec::new());
            for &row in rows {
                let point: Vec<f64> = points.row(row).iter().copied().collect();
                nearest.clear();
                nearest.resize(count, (f64::INFINITY, row));
                vecmath::vectorised(
                    #[inline(always)]
                    || {
                        for (rows, tile) in &tiles {
                            scan(&point, row, rows, tile, &mut nearest);
                        }
                    },
                );
                found.extend(nearest.iter().map(|&(_, row)| row));
            }
            found
        });
        Self { count, rows: found.concat() }
    }

    /// The neighbours of the row at `place` among those asked for, nearest first.
    pub(crate) fn of(&self, place: usize) -> &[usize] {
        &self.rows[place * self.count..][..self.count]
    }
}

/// Sorts those of `rows`, whose coordinates are `tile`, that are near enough to `point` into `nearest`.
#[inline(always)]
fn scan(point: &[f64], own_row: usize, rows: &[usize], tile: &[[f64; TILE]], nearest: &mut [(f64, usize)]) {
    let mut distances = [0.0; TILE];
    for (&own, others) in point.iter().zip(tile) {
        for (distance, other) in distances.iter_mut().zip(others) {
            *distance = (other - own).mul_add(other - own, *distance);
        }
    }
    let last = nearest.len() - 1;
    let limit = nearest[last].0;
    let mut is_any_nearer = limit == f64::INFINITY;
    for distance in distances {
        is_any_nearer |= distance < limit;
    }
    if !is_any_nearer {
        return;
    }
    for (&distance, &row) in distances.iter().zip(rows) {
        // A distance that overflows still beats an empty place.
        let distance = distance.min(f64::MAX);
        if distance < nearest[last].0 && row != own_row {
            let mut place = last;
            while place > 0 && nearest[place - 1].0 > distance {
                nearest[place] = nearest[place - 1];
                place -= 1;
            }
            nearest[place] = (distance, row);
        }
    }
}

#[cfg(test)]
mod tests {
    use faer::Mat;

    use super::*;

    #[test]
    fn they_are_the_first_rows_in_order_of_distance() {
        let points = Mat::from_fn(301, 3, |i, j| ((i * i * 3 + j) as f64).sin());
        let (rows, even): (Vec<usize>, Vec<usize>) = ((0..301).collect(), (0..301).step_by(2).collect());
        let found = Neighbours::find(points.as_ref(), &rows, &even, 7);
        for row in rows {
            let distance = |other: usize| (points.row(other) - points.row(row)).norm_l2();
            let mut sorted: Vec<usize> = even.iter().copied().filter(|&other| other != row).collect();
            sorted.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
            assert_eq!(found.of(row), &sorted[..7]);
        }
    }

    #[test]
    fn few_tied_and_distant_rows_still_have_neighbours() {
        let points = MatRef::from_row_major_slice(&[1.0, 1.0, 1e300, 1.0], 4, 1);
        let found = Neighbours::find(points, &[1, 2], &[0, 1, 2, 3], 8);
        assert_eq!((found.of(0), found.of(1)), (&[0, 3, 2][..], &[0, 1, 3][..]));
        assert!(Neighbours::find(points, &[0], &[0], 8).of(0).is_empty());
        assert_eq!(Neighbours::find(points.subcols(0, 0), &[0], &[0, 1, 2], 1).of(0), [1]);
    }
}
