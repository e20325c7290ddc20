//! How `thinker` reads Reversi: the cells of [`patterns`](super::patterns), under far fewer places.

use super::patterns::{DISC, DISCS_PLACED, EMPTY_SQUARES, MOBILITY, OPEN, QUARTER, STAGE};
use super::patterns::{Square, add_shapes, block, cells, names, quarter, with_cells};
use super::{Discs, Reversi};
use crate::games::dots::grid::members;
use crate::machine::patterns::{Cells, Layout};
use crate::machine::thinker::{Features, Settings};

impl Features for Reversi {
    fn feature_layout(&self) -> Layout {
        let (size, mut layout) = (self.size(), with_cells());
        let mut add = |kind, pull, first_cell, stage, shapes: Vec<Vec<Square>>| {
            add_shapes(&mut layout, size, kind, pull, first_cell, stage, shapes);
        };
        let top = |width| block(0, 0, width, 1);
        let diagonal = |x: u8| (0..size - x).map(|step| (x + step, step)).collect();
        let squares = block(0, 0, size, size).into_iter().map(|square| vec![square]);
        add("square", 8, OPEN, Some(STAGE), squares.collect());
        add("line", 16, DISC, Some(STAGE), (1..size).map(|y| block(0, y, size, 1)).collect());
        add("diagonal", 16, DISC, Some(STAGE), (0..=size - 4).map(diagonal).collect());
        add("corner", 16, DISC, Some(STAGE), vec![block(0, 0, 3, 3), block(0, 0, 4, 2)]);
        add("rim", 16, DISC, Some(STAGE), vec![[top(size), vec![(1, 1), (size - 2, 1)]].concat()]);
        add("open rim", 8, OPEN, None, vec![[top(4), vec![(1, 1)]].concat(), block(1, 0, 5, 1)]);
        layout.add("discs placed", 100, [vec![DISCS_PLACED]]);
        layout.add("own moves", 100, [vec![MOBILITY, STAGE]]);
        layout.add("other moves", 100, [vec![MOBILITY + 1, STAGE]]);
        layout.add("both moves", 60, [vec![MOBILITY, MOBILITY + 1, STAGE]]);
        layout.add("quarter", 40, (0..4).map(|quarter| vec![QUARTER + quarter, EMPTY_SQUARES]));
        layout
    }

    #[inline]
    fn features(&self, position: &Discs) -> Cells {
        cells(self, position)
    }

    fn on_board(&self, _position: &Discs, cells: &[u8]) -> Vec<String> {
        let squares = cells.iter().fold(0, |squares, cell| match *cell {
            ..STAGE => squares | 1 << (cell % 64),
            QUARTER..EMPTY_SQUARES => squares | quarter(self, cell - QUARTER),
            _ => squares,
        });
        members(squares).map(|square| names([square].into_iter())).collect()
    }

    fn settings(&self) -> Settings {
        Settings {
            win_bonus: 4,
            rate: 800,
            trace_percent: 75,
            decisive: 24,
            // With about ten moves to choose from, each move of depth takes many positions.
            look_a_lesson: 12,
            ..Settings::WITH_POINTS
        }
    }
}
