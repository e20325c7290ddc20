//! The English board, and sets of its holes.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// Holes in each row and column of the square that the cross is cut from.
pub(super) const SIDE: i8 = 7;

/// A hole's row and column, from the top left.
const PLACES: [(i8, i8); Holes::COUNT] = {
    let mut places = [(0, 0); Holes::COUNT];
    let (mut square, mut found) = (0, 0);
    while square < SIDE * SIDE {
        let (row, column) = (square / SIDE, square % SIDE);
        if matches!(row, 2..=4) || matches!(column, 2..=4) {
            places[found] = (row, column);
            found += 1;
        }
        square += 1;
    }
    places
};

/// One of the 33 holes, numbered from 1 by rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hole(u8);

impl Hole {
    /// The hole with this number, if it is from 1 to 33.
    pub(crate) const fn numbered(number: u8) -> Option<Hole> {
        if matches!(number, 1..=33) { Some(Hole(number - 1)) } else { None }
    }

    /// The hole in this row and column, both from 0 to 6, if the cross covers it.
    pub const fn at(row: i8, column: i8) -> Option<Hole> {
        let mut index = 0;
        while index < Holes::COUNT {
            if PLACES[index].0 == row && PLACES[index].1 == column {
                return Some(Hole(index as u8));
            }
            index += 1;
        }
        None
    }

    /// Its number, from 1 to 33.
    pub const fn number(self) -> u8 {
        self.0 + 1
    }

    /// Its row and column, both from 0 to 6.
    pub const fn place(self) -> (i8, i8) {
        PLACES[self.index()]
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn from_index(index: usize) -> Hole {
        Hole(index as u8)
    }

    pub(super) const fn bit(self) -> u64 {
        1 << self.0
    }
}

impl fmt::Display for Hole {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(formatter)
    }
}

/// A set of holes. A position is the set of those that hold a peg.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Holes(pub(crate) u64);

impl Holes {
    pub(crate) const COUNT: usize = 33;

    /// The whole board.
    pub const ALL: Holes = Holes((1 << Holes::COUNT) - 1);

    pub(crate) const fn numbered(numbers: &[u8]) -> Holes {
        match numbers {
            [] => Holes(0),
            [first, rest @ ..] => Holes(1 << (*first - 1) | Holes::numbered(rest).0),
        }
    }

    /// How many holes it has.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it has none.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it has `hole`.
    pub const fn contains(self, hole: Hole) -> bool {
        self.0 & hole.bit() != 0
    }

    /// Its holes, lowest first.
    pub fn iter(self) -> impl Iterator<Item = Hole> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let lowest = (left != 0).then(|| Hole(left.trailing_zeros() as u8))?;
            left &= left - 1;
            Some(lowest)
        })
    }

    /// The numbers of its holes, lowest first.
    pub fn numbers(self) -> Vec<u8> {
        self.iter().map(Hole::number).collect()
    }
}

impl From<Hole> for Holes {
    fn from(hole: Hole) -> Holes {
        Holes(hole.bit())
    }
}

impl FromIterator<Hole> for Holes {
    fn from_iter<I: IntoIterator<Item = Hole>>(holes: I) -> Holes {
        Holes(holes.into_iter().fold(0, |bits, hole| bits | hole.bit()))
    }
}

impl Not for Holes {
    type Output = Holes;

    fn not(self) -> Holes {
        self ^ Holes::ALL
    }
}

impl BitAnd for Holes {
    type Output = Holes;

    fn bitand(self, other: Holes) -> Holes {
        Holes(self.0 & other.0)
    }
}

impl BitOr for Holes {
    type Output = Holes;

    fn bitor(self, other: Holes) -> Holes {
        Holes(self.0 | other.0)
    }
}

impl BitXor for Holes {
    type Output = Holes;

    fn bitxor(self, other: Holes) -> Holes {
        Holes(self.0 ^ other.0)
    }
}

/// Tables that answer for a whole position are cut into slices of this many holes, to stay in cache.
pub(super) const SLICE_HOLES: usize = 7;
pub(super) const SLICES: usize = Holes::COUNT.div_ceil(SLICE_HOLES);
pub(super) const SLICE_FILLINGS: usize = 1 << SLICE_HOLES;

impl Holes {
    #[inline]
    pub(super) const fn slice(self, slice: usize) -> usize {
        (self.0 >> (slice * SLICE_HOLES)) as usize % SLICE_FILLINGS
    }

    pub(super) const fn from_slice(slice: usize, filling: usize) -> Holes {
        Holes((filling as u64) << (slice * SLICE_HOLES) & Holes::ALL.0)
    }
}
