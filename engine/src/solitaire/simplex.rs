//! Finds a pagoda by linear programming.
//!
//! Wanted are the weights of least total size that no jump raises, with the goal worth 1 more than
//! the pegs. The dual of that programme is solved, because its origin is feasible: take as many
//! times the step from pegs to goal as fractional jumps can make, to within one peg in each hole.
//! If there is no bound, there is no pagoda; otherwise the weights are the prices of the holes.
//!
//! The tableau is small and dense, and a verdict has a millisecond, so no general solver is used.

use crate::games::{Holes, Jump};

/// Each hole is bounded from above and from below.
const ROWS: usize = 2 * Holes::COUNT;
/// One column for each jump, then the step, then the bounds.
const STEP: usize = Jump::COUNT;
const BOUND: usize = STEP + 1;
const TINY: f64 = 1e-9;
const MOST_PIVOTS: usize = 400;

type Row = [f64; BOUND + 1];

struct Tableau {
    /// The last is the objective.
    rows: [Row; ROWS + 1],
    /// The row whose slack each row and each column now stands for, if it is a slack.
    row_slacks: [Option<usize>; ROWS],
    column_slacks: [Option<usize>; BOUND],
}

pub(super) fn lightest_pagoda(pegs: Holes, goal: Holes) -> Option<[f64; Holes::COUNT]> {
    let mut tableau = Tableau::new(pegs, goal);
    for _ in 0..MOST_PIVOTS {
        let Some(column) = tableau.entering() else { return Some(tableau.prices()) };
        tableau.pivot(tableau.leaving(column)?, column);
    }
    None
}

impl Tableau {
    fn new(pegs: Holes, goal: Holes) -> Tableau {
        let mut rows = [[0.0; BOUND + 1]; ROWS + 1];
        for (column, jump) in Jump::all().enumerate() {
            rows[jump.from.index()][column] = 1.0;
            rows[jump.over.index()][column] = 1.0;
            rows[jump.to.index()][column] = -1.0;
        }
        for hole in Holes::ALL.iter() {
            let above = hole.index();
            rows[above][STEP] = f64::from(goal.contains(hole)) - f64::from(pegs.contains(hole));
            rows[above + Holes::COUNT] = rows[above].map(|entry| -entry);
        }
        for (index, row) in rows[..ROWS].iter_mut().enumerate() {
            // Slightly unequal bounds break the ties on which the method could cycle.
            row[BOUND] = 1.0 + (index as f64).sqrt() / 1000.0;
        }
        rows[ROWS][STEP] = -1.0;
        Tableau { rows, row_slacks: std::array::from_fn(Some), column_slacks: [None; BOUND] }
    }

    fn entering(&self) -> Option<usize> {
        let gains = &self.rows[ROWS];
        (0..BOUND).filter(|c| gains[*c] < -TINY).min_by(|a, b| gains[*a].total_cmp(&gains[*b]))
    }

    fn leaving(&self, column: usize) -> Option<usize> {
        let bounding = self.rows[..ROWS].iter().enumerate().filter(|(_, row)| row[column] > TINY);
        let room = bounding.map(|(index, row)| (index, row[BOUND] / row[column]));
        room.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    fn pivot(&mut self, leaving: usize, entering: usize) {
        let inverse = 1.0 / self.rows[leaving][entering];
        let mut pivot_row = self.rows[leaving].map(|entry| entry * inverse);
        pivot_row[entering] = inverse;
        for row in &mut self.rows {
            let factor = std::mem::take(&mut row[entering]);
            if factor.abs() > TINY {
                row.iter_mut().zip(&pivot_row).for_each(|(entry, by)| *entry -= factor * by);
            }
        }
        self.rows[leaving] = pivot_row;
        std::mem::swap(&mut self.row_slacks[leaving], &mut self.column_slacks[entering]);
    }

    fn prices(&self) -> [f64; Holes::COUNT] {
        let mut prices = [0.0; Holes::COUNT];
        for (slack, price) in self.column_slacks.iter().zip(self.rows[ROWS]) {
            if let Some(row) = *slack {
                prices[row % Holes::COUNT] += if row < Holes::COUNT { price } else { -price };
            }
        }
        prices
    }
}
