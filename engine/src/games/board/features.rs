//! How `thinker` reads a game from a rules file: by the same [`patterns`](super::patterns).

use super::patterns::SEAT;
use super::{BoardGame, Pieces};
use crate::machine::patterns::{Cells, Patterns};
use crate::machine::thinker::Features;

impl Features for BoardGame {
    #[inline]
    fn features(&self, position: &Pieces) -> Cells {
        self.cells(position)
    }

    fn on_board(&self, _position: &Pieces, cells: &[u8]) -> Vec<String> {
        let squares = cells.iter().filter(|cell| **cell < SEAT);
        squares.map(|cell| self.0.grid.square(*cell).to_string()).collect()
    }
}
