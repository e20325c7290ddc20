//! The eight ways to turn or flip the board.

use super::holes::{Hole, Holes, SIDE, SLICE_FILLINGS, SLICE_HOLES, SLICES};
use super::jump::{JUMPS, Jump};
use crate::Move;

const TURNS: usize = 8;

/// Where each turn takes each hole. The first turn changes nothing.
static TURNED: [[Hole; TURNS]; Holes::COUNT] = {
    let mut turned = [[Hole::from_index(0); TURNS]; Holes::COUNT];
    let mut entry = 0;
    while entry < Holes::COUNT * TURNS {
        let (index, turn) = (entry / TURNS, entry % TURNS);
        let (row, column) = Hole::from_index(index).place();
        let row = if turn & 1 == 0 { row } else { SIDE - 1 - row };
        let column = if turn & 2 == 0 { column } else { SIDE - 1 - column };
        let image = if turn & 4 == 0 { Hole::at(row, column) } else { Hole::at(column, row) };
        turned[index][turn] = image.expect("the cross is symmetric");
        entry += 1;
    }
    turned
};

const fn images_hole_by_hole(holes: Holes) -> [u64; TURNS] {
    let mut images = [0; TURNS];
    let mut left = holes.0;
    while left != 0 {
        let mut turn = 0;
        while turn < TURNS {
            images[turn] |= TURNED[left.trailing_zeros() as usize][turn].bit();
            turn += 1;
        }
        left &= left - 1;
    }
    images
}

static SLICE_IMAGES: [[[u64; TURNS]; SLICE_FILLINGS]; SLICES] = {
    let mut images = [[[0; TURNS]; SLICE_FILLINGS]; SLICES];
    let mut entry = 0;
    while entry < SLICES * SLICE_FILLINGS {
        let (slice, filling) = (entry >> SLICE_HOLES, entry % SLICE_FILLINGS);
        images[slice][filling] = images_hole_by_hole(Holes::from_slice(slice, filling));
        entry += 1;
    }
    images
};

static JUMP_IMAGES: [[u64; TURNS]; Jump::COUNT] = {
    let mut images = [[0; TURNS]; Jump::COUNT];
    let mut index = 0;
    while index < Jump::COUNT {
        images[index] = images_hole_by_hole(JUMPS[index].holes());
        index += 1;
    }
    images
};

/// One turn or flip of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn(usize);

impl Turn {
    pub fn hole(self, hole: Hole) -> Hole {
        TURNED[hole.index()][self.0]
    }

    pub fn holes(self, holes: Holes) -> Holes {
        Holes((0..SLICES).map(|slice| SLICE_IMAGES[slice][holes.slice(slice)][self.0]).sum())
    }

    pub fn jump(self, chosen: Move) -> Move {
        let jump = Jump::of(chosen);
        Jump::between(self.hole(jump.from), self.hole(jump.to)).expect("a turn keeps lines")
    }
}

/// The turns under which a problem stays the same, one bit each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turns(u8);

impl Turns {
    /// Only the turn that changes nothing.
    pub const NONE: Turns = Turns(1);

    /// Those that leave each of `shapes` as it is.
    pub fn keeping(shapes: &[Holes]) -> Turns {
        let keeps = |turn: &usize| shapes.iter().all(|shape| Turn(*turn).holes(*shape) == *shape);
        Turns((0..TURNS).filter(keeps).map(|turn| 1 << turn).sum())
    }

    pub fn iter(self) -> impl Iterator<Item = Turn> {
        (0..TURNS).filter(move |turn| self.0 >> turn & 1 == 1).map(Turn)
    }

    #[inline]
    pub fn images(self, pegs: Holes) -> Images {
        // A turn that does not count gets a bit beyond the board, so its image is never the least.
        let mut images = std::array::from_fn(|turn| u64::from(!self.0 >> turn & 1) << Holes::COUNT);
        for (slice, fillings) in SLICE_IMAGES.iter().enumerate() {
            images = xor(images, &fillings[pegs.slice(slice)]);
        }
        Images(images)
    }

    /// The one position that stands for all of its images.
    #[inline]
    pub fn canonical(self, pegs: Holes) -> Holes {
        self.images(pegs).least()
    }
}

/// A position under every turn at once, which a jump updates more cheaply than it is made.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Images([u64; TURNS]);

impl Images {
    #[inline]
    pub fn after(&self, jump: Move) -> Images {
        Images(xor(self.0, &JUMP_IMAGES[usize::from(jump.index())]))
    }

    #[inline]
    pub fn least(&self) -> Holes {
        Holes(self.0.into_iter().fold(u64::MAX, u64::min))
    }

    /// The turn that gives [`Images::least`].
    pub fn turn_to_least(&self) -> Turn {
        Turn((0..TURNS).min_by_key(|turn| self.0[*turn]).unwrap_or(0))
    }
}

#[inline]
fn xor(left: [u64; TURNS], right: &[u64; TURNS]) -> [u64; TURNS] {
    std::array::from_fn(|turn| left[turn] ^ right[turn])
}
