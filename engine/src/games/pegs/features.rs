//! How `thinker` reads peg solitaire: through windows of 3x3 and 2x4 holes, with and without the
//! stage. Windows that a symmetry of the goal maps onto each other share a table.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::holes::SIDE;
use super::{Hole, Holes, Pegs};
use crate::machine::patterns::{Cells, Layout, MAX_CELLS};
use crate::machine::thinker::{Features, Settings};
use crate::{Game, Seat, Symmetry};

/// The cells before it say whether each hole has a peg.
const STAGE: u8 = Holes::COUNT as u8;
const PEGS_A_STAGE: u8 = 4;
/// Rows and columns.
const WINDOWS: [(i8, i8); 3] = [(3, 3), (2, 4), (4, 2)];
/// A window that hangs over the edge of the cross is kept if it has this many holes.
const FEWEST_HOLES: usize = 6;

impl Features for Pegs {
    fn feature_layout(&self) -> Layout {
        let mut layout =
            Layout::with_cells([2; Holes::COUNT].into_iter().chain([STAGE / PEGS_A_STAGE + 1]));
        let mut seen = BTreeSet::new();
        for window in windows().filter(|window| window.len() >= FEWEST_HOLES) {
            let symmetries = (0..self.symmetry_count()).map(Symmetry);
            if !seen.insert(symmetries.clone().map(|turn| self.transform(&window, turn)).min()) {
                continue;
            }
            let image = |turn| -> Vec<u8> {
                let holes =
                    window.iter().flat_map(|hole| self.transform(&hole.into(), turn).iter());
                holes.map(|hole| hole.index() as u8).collect()
            };
            let places: BTreeSet<Vec<u8>> = symmetries.map(image).collect();
            let name = numbers(window).join(" ");
            let staged = places.iter().map(|place| [&place[..], &[STAGE]].concat());
            layout.add(format!("holes {name} by stage"), 1, staged);
            layout.add(format!("holes {name}"), 1, places);
        }
        layout
    }

    #[inline]
    fn features(&self, position: &Holes) -> Cells {
        let mut cells = [0; MAX_CELLS];
        position.iter().for_each(|hole| cells[hole.index()] = 1);
        cells[usize::from(STAGE)] = position.len() as u8 / PEGS_A_STAGE;
        cells
    }

    /// `holes 1 2 3 4 5 6 = o o . o . .`
    fn in_words(&self, position: &Holes, _viewer: Seat, cells: &[u8]) -> String {
        let marks =
            holes(cells).iter().map(|hole| if position.contains(hole) { " o" } else { " ." });
        let stage = cells.contains(&STAGE).then(|| format!(", with {} pegs left", position.len()));
        format!(
            "holes {} ={}{}",
            numbers(holes(cells)).join(" "),
            marks.collect::<String>(),
            stage.unwrap_or_default()
        )
    }

    fn on_board(&self, _position: &Holes, cells: &[u8]) -> Vec<String> {
        numbers(holes(cells))
    }

    /// A failure counts by its pegs, so that there is something to learn before the first solution.
    #[inline]
    fn result(&self, position: &Holes) -> i32 {
        if *position == self.goal { 1 } else { -(position.len() as i32) }
    }

    #[inline]
    fn results_left(&self, position: &Holes) -> RangeInclusive<i32> {
        -(position.len() as i32)..=1
    }

    fn settings(&self) -> Settings {
        Settings {
            practice: 200,
            rate: 300,
            settle: 3000,
            noise_percent: 3,
            look_a_lesson: 1,
            max_look: 10_000,
            trace_percent: 40,
            ..Settings::WITH_POINTS
        }
    }
}

fn windows() -> impl Iterator<Item = Holes> {
    let squares = |rows: i8, columns: i8| {
        (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
    };
    WINDOWS.into_iter().flat_map(move |(rows, columns)| {
        squares(SIDE - rows + 1, SIDE - columns + 1).map(move |(top, left)| {
            squares(rows, columns)
                .filter_map(|(row, column)| Hole::at(top + row, left + column))
                .collect()
        })
    })
}

fn holes(cells: &[u8]) -> Holes {
    cells
        .iter()
        .filter(|cell| **cell < STAGE)
        .map(|cell| Hole::from_index((*cell).into()))
        .collect()
}

fn numbers(holes: Holes) -> Vec<String> {
    holes.iter().map(|hole| hole.to_string()).collect()
}
