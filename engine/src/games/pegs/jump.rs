//! The 76 jumps of the board.

use std::fmt;

use super::holes::{Hole, Holes, SLICE_FILLINGS, SLICES};
use crate::{Move, MoveSet};

/// A peg's leap over its neighbour, which is taken off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Jump {
    /// Where the peg starts.
    pub from: Hole,
    /// The peg that is taken off.
    pub over: Hole,
    /// Where it lands.
    pub to: Hole,
}

/// Every jump, by start and then landing hole. A jump's place here is its move's number.
pub(crate) static JUMPS: [Jump; Jump::COUNT] = {
    const STEPS: [(i8, i8); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
    let first = Hole::from_index(0);
    let mut jumps = [Jump { from: first, over: first, to: first }; Jump::COUNT];
    let (mut tried, mut found) = (0, 0);
    while tried < Holes::COUNT * STEPS.len() {
        let from = Hole::from_index(tried / STEPS.len());
        let ((row, column), (down, right)) = (from.place(), STEPS[tried % STEPS.len()]);
        if let Some(over) = Hole::at(row + down, column + right)
            && let Some(to) = Hole::at(row + 2 * down, column + 2 * right)
        {
            jumps[found] = Jump { from, over, to };
            found += 1;
        }
        tried += 1;
    }
    assert!(found == Jump::COUNT);
    jumps
};

/// For each filling of each slice of the board, the jumps that it does not rule out.
static ALLOWED: [[u128; SLICE_FILLINGS]; SLICES] = {
    let mut allowed = [[0; SLICE_FILLINGS]; SLICES];
    let mut entry = 0;
    while entry < SLICES * SLICE_FILLINGS {
        let (slice, filling) = (entry / SLICE_FILLINGS, entry % SLICE_FILLINGS);
        let pegs = Holes::from_slice(slice, filling).0;
        let gaps = Holes::from_slice(slice, SLICE_FILLINGS - 1 - filling).0;
        let mut index = 0;
        while index < Jump::COUNT {
            let Jump { from, over, to } = JUMPS[index];
            if gaps & (from.bit() | over.bit()) == 0 && pegs & to.bit() == 0 {
                allowed[slice][filling] |= 1 << index;
            }
            index += 1;
        }
        entry += 1;
    }
    allowed
};

impl Jump {
    /// How many jumps the board has room for.
    pub const COUNT: usize = 76;

    /// The jump that a move of peg solitaire stands for. Panics on a move of another game.
    #[inline]
    pub fn of(chosen: Move) -> Jump {
        JUMPS[usize::from(chosen.index())]
    }

    /// The move that jumps between two holes, if they are two apart in a line.
    pub(crate) fn between(from: Hole, to: Hole) -> Option<Move> {
        let index = JUMPS.iter().position(|jump| (jump.from, jump.to) == (from, to))?;
        Some(Move::new(index as u8))
    }

    /// The move of each of [`Jump::all`].
    pub fn all_moves() -> impl Iterator<Item = Move> {
        (0..Jump::COUNT as u8).map(Move::new)
    }

    /// Every jump that the board has room for.
    pub fn all() -> impl Iterator<Item = Jump> {
        JUMPS.iter().copied()
    }

    /// Writes jumps with those in a row by one peg joined, as in `32-24-26`. Each counts as one move.
    pub fn chains(jumps: &[Move]) -> Vec<String> {
        let one_peg = |first: &Move, next: &Move| Jump::of(*first).to == Jump::of(*next).from;
        let write = |chain: &[Move]| {
            let landings = chain.iter().map(|jump| format!("-{}", Jump::of(*jump).to));
            Jump::of(chain[0]).from.to_string() + &landings.collect::<String>()
        };
        jumps.chunk_by(one_peg).map(write).collect()
    }

    /// The three holes that it changes.
    #[inline]
    pub(crate) const fn holes(self) -> Holes {
        Holes(self.from.bit() | self.over.bit() | self.to.bit())
    }
}

impl fmt::Display for Jump {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}-{}", self.from, self.to)
    }
}

impl Holes {
    /// The jumps that pegs in these holes can make.
    #[inline]
    pub(crate) fn jumps(self) -> MoveSet {
        let allowed = (0..SLICES).map(|slice| ALLOWED[slice][self.slice(slice)]);
        MoveSet::from_bits(allowed.fold(u128::MAX, |all, by_slice| all & by_slice))
    }

    /// The pegs after a jump, or equally before it.
    #[inline]
    pub(crate) fn after(self, jump: Move) -> Holes {
        self ^ Jump::of(jump).holes()
    }
}
