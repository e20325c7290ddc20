//! Position classes.
//!
//! Colour the diagonals in turn with three colours. A jump touches one hole of each, so all three
//! counts of pegs change between odd and even together: two that agree will always agree.

use crate::games::{Hole, Holes};

/// One of the two ways to colour the board's diagonals with three colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Diagonals {
    /// Those that rise to the right.
    Rising,
    /// Those that fall to the right.
    Falling,
}

impl Diagonals {
    /// Both colourings. Together they tell the 16 classes apart.
    pub const BOTH: [Diagonals; 2] = [Diagonals::Rising, Diagonals::Falling];

    /// A hole's colour: 0, 1 or 2.
    pub fn colour(self, hole: Hole) -> usize {
        let (row, column) = hole.place();
        let diagonal = if self == Diagonals::Rising { row + column } else { row - column };
        diagonal.rem_euclid(3) as usize
    }

    /// How many of the pegs stand on each colour.
    pub fn counts(self, pegs: Holes) -> [usize; 3] {
        [0, 1, 2].map(|colour| pegs.iter().filter(|hole| self.colour(*hole) == colour).count())
    }

    /// Two colours whose counts agree, as odd or even, in one position but not in the other.
    pub fn colours_apart(self, pegs: Holes, goal: Holes) -> Option<(usize, usize)> {
        let differences = self.counts(pegs ^ goal);
        [(0, 1), (0, 2)].into_iter().find(|(a, b)| differences[*a] % 2 != differences[*b] % 2)
    }

    /// A colouring which shows that no jumps lead from `pegs` to `goal`.
    pub fn separating(pegs: Holes, goal: Holes) -> Option<Diagonals> {
        Diagonals::BOTH.into_iter().find(|diagonals| diagonals.colours_apart(pegs, goal).is_some())
    }
}
