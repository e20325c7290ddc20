//! The features of a position on the standard board: how each of 46 groups of squares is filled,
//! and how many moves each side has.

use std::sync::LazyLock;

use crate::Symmetry;
use crate::games::reversi::bitboard::image;
use crate::games::reversi::kernel::Board;

/// Each shape stands for all its images under the board's symmetries, which share its weights.
const SHAPES: [&[u8]; 11] = [
    // An edge with the two squares diagonal to its corners, and two blocks in a corner.
    &[0, 1, 2, 3, 4, 5, 6, 7, 9, 14],
    &[0, 1, 2, 8, 9, 10, 16, 17, 18],
    &[0, 1, 2, 3, 8, 9, 10, 11],
    // The inner rows.
    &[8, 9, 10, 11, 12, 13, 14, 15],
    &[16, 17, 18, 19, 20, 21, 22, 23],
    &[24, 25, 26, 27, 28, 29, 30, 31],
    // The diagonals.
    &[0, 9, 18, 27, 36, 45, 54, 63],
    &[1, 10, 19, 28, 37, 46, 55],
    &[2, 11, 20, 29, 38, 47],
    &[3, 12, 21, 30, 39],
    &[4, 13, 22, 31],
];
const GROUPS: usize = 46;
/// The features that any one position has.
pub(super) const ACTIVE: usize = GROUPS + 2;
const BLOCK: usize = 16;
/// Above the number of every feature.
pub(super) const FEATURES: usize = 1 << 17;
/// The first features count moves: the mover's by the parity of the empty squares, then the other's.
const MOVE_COUNTS: u32 = 64;

pub(super) static PATTERNS: LazyLock<Patterns> = LazyLock::new(Patterns::new);

/// A filling is a number in balanced ternary: 1 for the mover's disc and -1 for the opponent's.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Fillings([i16; ACTIVE]);

#[derive(Debug)]
pub(super) struct Patterns {
    /// What the discs of one side in one row add to every group.
    by_row: Box<[[Fillings; 256]; 8]>,
    /// The feature of each group when it is empty.
    origins: [i32; ACTIVE],
    /// The number of each feature's weight. Fillings that mirror each other have the same.
    pub weight_of: Vec<u16>,
    pub weight_count: usize,
}

impl Patterns {
    fn new() -> Patterns {
        let by_row = vec![[Fillings([0; ACTIVE]); 256]; 8];
        let mut patterns = Patterns {
            by_row: by_row.try_into().expect("a board has 8 rows"),
            origins: [2 * MOVE_COUNTS as i32; ACTIVE],
            weight_of: (0..3 * MOVE_COUNTS as u16).collect(),
            weight_count: 3 * MOVE_COUNTS as usize,
        };
        patterns.origins[GROUPS] = 0;
        let mut group = 0;
        for shape in SHAPES {
            let (places, mirrored) = images(shape);
            for squares in places {
                patterns.add_group(group, &squares);
                group += 1;
            }
            patterns.add_weights(&mirrored);
        }
        for row in patterns.by_row.iter_mut() {
            for discs in (1..256usize).filter(|discs| !discs.is_power_of_two()) {
                let rest = discs & (discs - 1);
                row[discs].0 = std::array::from_fn(|at| row[rest].0[at] + row[discs ^ rest].0[at]);
            }
        }
        patterns
    }

    fn add_group(&mut self, group: usize, squares: &[u8]) {
        self.origins[group] = self.weight_of.len() as i32 + 3i32.pow(squares.len() as u32) / 2;
        for (digit, square) in (0..).zip(squares) {
            self.by_row[usize::from(square / 8)][1 << (square % 8)].0[group] = 3i16.pow(digit);
        }
    }

    /// `mirrored` says where each digit of a shape goes in its mirror image.
    fn add_weights(&mut self, mirrored: &[u32]) {
        let mut twins = vec![0];
        for unit in mirrored.iter().map(|digit| 3usize.pow(*digit)) {
            twins = [0, unit, 2 * unit]
                .map(|more| twins.iter().map(|twin| twin + more).collect::<Vec<_>>())
                .concat();
        }
        let first = self.weight_of.len();
        for (filling, twin) in twins.into_iter().enumerate() {
            if twin < filling {
                self.weight_of.push(self.weight_of[first + twin]);
            } else {
                self.weight_of.push(self.weight_count as u16);
                self.weight_count += 1;
            }
        }
    }

    /// `moves` are the placements of the mover and of the opponent.
    #[inline(always)]
    pub fn features(&self, board: Board, moves: [u64; 2]) -> [u32; ACTIVE] {
        let mut features = [0; ACTIVE];
        // The compiler keeps a block in one register.
        for (block, features) in features.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
            let mut fillings = [0i16; BLOCK];
            for (row, parts) in self.by_row.iter().enumerate() {
                let part = |discs: u64| {
                    parts[usize::from((discs >> (8 * row)) as u8)].0.as_chunks::<BLOCK>().0[block]
                };
                let (own, other) = (part(board.own), part(board.other));
                fillings = std::array::from_fn(|at| fillings[at] + own[at] - other[at]);
            }
            let origins = self.origins.as_chunks::<BLOCK>().0[block];
            *features = std::array::from_fn(|at| (origins[at] + i32::from(fillings[at])) as u32);
        }
        features[GROUPS] += moves[0].count_ones() + board.discs().count_ones() % 2 * MOVE_COUNTS;
        features[GROUPS + 1] += moves[1].count_ones();
        features
    }
}

/// The distinct places of a shape, and the order of its digits when it is mirrored onto itself.
fn images(shape: &[u8]) -> (Vec<Vec<u8>>, Vec<u32>) {
    let mut places: Vec<Vec<u8>> = Vec::new();
    let mut mirrored: Vec<u32> = (0..shape.len() as u32).collect();
    for symmetry in (0..8).map(Symmetry) {
        let moved = |square: &u8| image(1 << square, 8, symmetry).trailing_zeros() as u8;
        let squares: Vec<u8> = shape.iter().map(moved).collect();
        let digit = |square| shape.iter().position(|own| own == square).map(|digit| digit as u32);
        if let Some(digits) = squares.iter().map(digit).collect() {
            mirrored = mirrored.max(digits);
        }
        if !places.iter().any(|place| squares.iter().all(|square| place.contains(square))) {
            places.push(squares);
        }
    }
    (places, mirrored)
}
