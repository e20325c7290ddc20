//! Sets of squares as 64 bits: bit `8 * row + column`. A small board is the top left of the large one.

use crate::Symmetry;

/// A line that is to turn cannot pass through the first or the last column.
const INNER_COLUMNS: u64 = 0x7e7e_7e7e_7e7e_7e7e;

/// The step of each pair of opposite directions, with the squares that a line along it may cross.
pub(crate) const LINES: [(u32, u64); 4] =
    [(1, INNER_COLUMNS), (7, INNER_COLUMNS), (8, u64::MAX), (9, INNER_COLUMNS)];

/// The squares that one square sees along each of the [`LINES`], towards higher and lower bits.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct Rays {
    pub rising: [u64; 4],
    pub falling: [u64; 4],
}

pub(crate) static RAYS: [Rays; 64] = {
    let mut rays = [Rays { rising: [0; 4], falling: [0; 4] }; 64];
    let mut done = 0;
    while done < 64 * 4 {
        let (from, line) = (done / 4, done % 4);
        let step = LINES[line].0 as usize;
        let mut to = from + step;
        // A step that changes the column by more than one has wrapped round the board.
        while to < 64 && (to % 8).abs_diff((to - step) % 8) <= 1 {
            rays[from].rising[line] |= 1 << to;
            rays[to].falling[line] |= 1 << from;
            to += step;
        }
        done += 1;
    }
    rays
};

/// The numbers of the squares in `set`, lowest first.
#[inline(always)]
pub(crate) fn each(mut set: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then_some(set.trailing_zeros());
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// All squares of a board with `size` a side.
pub(crate) const fn squares(size: u8) -> u64 {
    ((1 << size) - 1) * (0x0101_0101_0101_0101 >> (8 * (8 - size)))
}

/// The unbroken lines of `through` that start next to `from`, towards higher and towards lower bits.
#[inline(always)]
fn runs(from: u64, through: u64, step: u32) -> (u64, u64) {
    let (mut up, mut down) = (through & from << step, through & from >> step);
    up |= through & up << step;
    down |= through & down >> step;
    let pairs_up = through & through << step;
    let pairs_down = pairs_up >> step;
    for _ in 0..2 {
        up |= pairs_up & up << (2 * step);
        down |= pairs_down & down >> (2 * step);
    }
    (up, down)
}

/// The squares of `empty` from which `own` would turn a disc of `other`.
#[inline]
pub(crate) fn placements(own: u64, other: u64, empty: u64) -> u64 {
    let mut found = 0;
    for (step, crossable) in LINES {
        let (up, down) = runs(own, other & crossable, step);
        found |= up << step | down >> step;
    }
    found & empty
}

/// The discs of `other` that turn when `own` is placed on `placed`.
#[inline]
pub(crate) fn flips(own: u64, other: u64, placed: u64) -> u64 {
    let mut turned = 0;
    for (step, crossable) in LINES {
        let (up, down) = runs(placed, other & crossable, step);
        turned |= if up << step & own != 0 { up } else { 0 };
        turned |= if down >> step & own != 0 { down } else { 0 };
    }
    turned
}

/// The squares of `set` and those that touch them, also at a corner.
#[inline]
pub(crate) fn spread(set: u64) -> u64 {
    let wide = set | (set << 1 & 0xfefe_fefe_fefe_fefe) | (set >> 1 & 0x7f7f_7f7f_7f7f_7f7f);
    wide | wide << 8 | wide >> 8
}

/// Bit 0 of the symmetry mirrors left and right, bit 1 top and bottom, and bit 2 swaps rows and columns.
pub(crate) fn image(mut set: u64, size: u8, symmetry: Symmetry) -> u64 {
    if symmetry.0 & 1 != 0 {
        set = set.reverse_bits().swap_bytes() >> (8 - size);
    }
    if symmetry.0 & 2 != 0 {
        set = set.swap_bytes() >> (8 * (8 - size));
    }
    if symmetry.0 & 4 != 0 {
        for (distance, movers) in
            [(28, 0x0f0f_0f0f_0000_0000), (14, 0x3333_0000_3333_0000), (7, 0x5500_5500_5500_5500)]
        {
            let differing = movers & (set ^ set << distance);
            set ^= differing ^ differing >> distance;
        }
    }
    set
}
