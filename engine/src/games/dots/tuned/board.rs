//! A board that knows its chains, and so which of its moves are worth searching.

use crate::games::dots::grid::{Grid, members};

/// For every box, the two bits of its count of drawn sides. A closed box is back at 0.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sides {
    pub odd: u32,
    pub two_or_three: u32,
}

impl Sides {
    /// Adds a side to the boxes beside a line, and returns how many that closes.
    #[inline]
    pub fn draw(&mut self, beside: u32) -> i32 {
        let carry = self.odd & beside;
        let closed = self.two_or_three & carry;
        self.odd ^= beside;
        self.two_or_three ^= carry;
        i32::from(closed != 0) + i32::from(closed & closed.wrapping_sub(1) != 0)
    }

    /// The boxes that can be taken.
    #[inline]
    pub fn three(self) -> u32 {
        self.odd & self.two_or_three
    }

    /// The links of chains.
    #[inline]
    pub fn two(self) -> u32 {
        !self.odd & self.two_or_three
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Board {
    pub open: u64,
    pub sides: Sides,
    pub boxes_left: i32,
}

impl Board {
    /// Goes from a box across a line, both as bits: the box there, or 0 off the board, and its
    /// other open lines.
    #[inline]
    fn cross(&self, grid: &Grid, from: u32, line: u64) -> (u32, u64) {
        let next = grid.beside[line.trailing_zeros() as usize] & !from;
        let sides = grid.sides.get(next.trailing_zeros() as usize).unwrap_or(&0);
        (next, sides & self.open & !line)
    }

    /// Boxes on offer are taken, but for the last two of a chain or four of a loop, which may be
    /// declined with one line so as to keep control.
    pub fn answers_to_offer(&self, grid: &Grid) -> u64 {
        let (links, mut answers) = (self.sides.two(), 0);
        for first in members(self.sides.three().into()) {
            let take = grid.sides[usize::from(first)] & self.open;
            let (second, decline) = self.cross(grid, 1 << first, take);
            if second & links == 0 {
                return take;
            }
            let (third, onward) = self.cross(grid, second, decline);
            let may_decline = match third & links {
                0 => third & self.sides.three() == 0,
                _ => self.cross(grid, third, onward).0 & self.sides.three() != 0,
            };
            if !may_decline {
                return take;
            }
            answers |= take | decline;
        }
        answers
    }

    /// The lines that give nothing away, and one line of each chain, since its others come to the
    /// same. A chain of two is opened in the middle, where it cannot be declined.
    pub fn quiet_moves(&self, grid: &Grid) -> u64 {
        let (mut moves, mut links) = (self.open, self.sides.two());
        while links != 0 {
            let first = 1 << links.trailing_zeros();
            let ends = grid.sides[links.trailing_zeros() as usize] & self.open;
            let (mut chain, mut opening) = (ends, lowest(ends));
            links ^= first;
            for end in [lowest(ends), ends ^ lowest(ends)] {
                let (mut next, mut onward) = self.cross(grid, first, end);
                while next & links != 0 {
                    (links, chain, opening) = (links ^ next, chain | onward, end);
                    (next, onward) = self.cross(grid, next, onward);
                }
            }
            moves = moves & !chain | opening;
        }
        moves
    }
}

#[inline]
pub(super) fn lowest(set: u64) -> u64 {
    set & set.wrapping_neg()
}
