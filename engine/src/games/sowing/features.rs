//! How `thinker` reads Kalah and Bohnenspiel: by the same [`patterns`](super::patterns).

use super::patterns::{bohnenspiel_cells, kalah_cells, pits_of};
use super::{Beans, Bohnenspiel, Kalah, Pits};
use crate::Seat;
use crate::machine::patterns::Cells;
use crate::machine::thinker::{Features, Settings};

impl Features for Kalah {
    #[inline]
    fn features(&self, position: &Pits) -> Cells {
        kalah_cells(self.pits, position)
    }

    fn on_board(&self, position: &Pits, cells: &[u8]) -> Vec<String> {
        names(self.pits, position, cells)
    }

    fn settings(&self) -> Settings {
        Settings { decisive: 12, ..Settings::WITH_POINTS }
    }
}

impl Features for Bohnenspiel {
    #[inline]
    fn features(&self, position: &Beans) -> Cells {
        bohnenspiel_cells(position)
    }

    fn on_board(&self, position: &Beans, cells: &[u8]) -> Vec<String> {
        names(Bohnenspiel::PITS, position.pits(), cells)
    }

    fn settings(&self) -> Settings {
        Settings { decisive: 20, ..Settings::WITH_POINTS }
    }
}

fn names(pits: u8, board: &Pits, cells: &[u8]) -> Vec<String> {
    let of_seat = |seat: Seat| {
        pits_of(seat, pits, board, cells).map(move |pit| format!("{seat}:{}", pit + 1))
    };
    Seat::BOTH.into_iter().flat_map(of_seat).collect()
}
