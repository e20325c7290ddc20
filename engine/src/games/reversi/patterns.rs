//! The patterns of Reversi. A table is shared by all the turns and reflections of its shape.

use std::collections::BTreeSet;

use crate::Seat;
use crate::games::dots::grid::members;
use crate::games::reversi::bitboard;
use crate::games::{Discs, Reversi};
use crate::machine::patterns::{Cells, Layout, MAX_CELLS, Patterns, Tuning};

// The cells. Each square has two, numbered from these.
/// Empty, the mover's or the other's.
pub(super) const DISC: u8 = 0;
/// The same, or empty and open to the mover, to the other or to both.
pub(super) const OPEN: u8 = 64;
/// Which quarter of the game it is.
pub(super) const STAGE: u8 = 128;
pub(super) const DISCS_PLACED: u8 = 129;
/// Two cells: how many squares are open to the mover, and to the other.
pub(super) const MOBILITY: u8 = 130;
/// Four cells: the empty squares in a quarter of the board, and to whom any is open.
pub(super) const QUARTER: u8 = 132;
pub(super) const EMPTY_SQUARES: u8 = 136;
const STAGES: u8 = 4;

/// A column and a row.
pub(super) type Square = (u8, u8);

impl Patterns<Discs> for Reversi {
    fn layout(&self) -> Layout {
        layout(self.size)
    }

    fn cells(&self, position: &Discs) -> Cells {
        cells(self, position)
    }

    fn describe(&self, position: &Discs, _viewer: Seat, cells: &[u8]) -> String {
        describe(self, position, cells)
    }

    fn tuning(&self) -> Tuning {
        Tuning { settle: 8000, spread: 20, decisive: 16, win_bonus: 4, trace_percent: 60 }
    }
}

pub(super) fn with_cells() -> Layout {
    let squares = [3; 64].into_iter().chain([6; 64]);
    Layout::with_cells(squares.chain([STAGES, 61, 16, 16, 24, 24, 24, 24, 16]))
}

/// Adds a table for each shape, over the cells that start at `first_cell` and perhaps the stage.
pub(super) fn add_shapes(
    layout: &mut Layout,
    size: u8,
    kind: &str,
    pull: i32,
    first_cell: u8,
    stage: Option<u8>,
    shapes: Vec<Vec<Square>>,
) {
    for images in distinct(size, shapes) {
        let name = format!("{kind} {}", names(images.first().into_iter().flatten().copied()));
        let cells = |image: Vec<u8>| {
            image.into_iter().map(|square| first_cell + square).chain(stage).collect()
        };
        layout.add(name, pull, images.into_iter().map(cells));
    }
}

fn layout(size: u8) -> Layout {
    let mut layout = with_cells();
    let everywhere = |width, height| {
        block(0, 0, size, size).into_iter().map(move |(x, y)| block(x, y, width, height))
    };
    let top = |width| block(0, 0, width, 1);
    let diagonal = |x: u8| (0..size - x).map(|step| (x + step, step)).collect();
    let mut add = |kind, pull, first_cell, stage, shapes| {
        add_shapes(&mut layout, size, kind, pull, first_cell, stage, shapes);
    };
    let slopes =
        everywhere(1, 1).map(|at| (0..3).map(|step| (at[0].0 + step, at[0].1 + step)).collect());
    add("disc", 16, DISC, None, everywhere(1, 1).collect());
    add("three", 4, DISC, None, everywhere(3, 1).chain(slopes).collect());
    add("square", 8, OPEN, Some(STAGE), everywhere(1, 1).collect());
    add("block", 4, OPEN, Some(STAGE), everywhere(2, 2).collect());
    add("block", 4, DISC, Some(STAGE), everywhere(3, 2).collect());
    add("line", 16, DISC, Some(STAGE), (0..size).map(|y| block(0, y, size, 1)).collect());
    add("diagonal", 16, DISC, Some(STAGE), (0..=size - 4).map(diagonal).collect());
    add("corner", 8, DISC, Some(STAGE), vec![block(0, 0, 3, 3), block(0, 0, 4, 2)]);
    add("rim", 16, DISC, Some(STAGE), vec![[top(size), vec![(1, 1), (size - 2, 1)]].concat()]);
    add("open rim", 8, OPEN, None, vec![[top(4), vec![(1, 1)]].concat(), block(1, 0, 5, 1)]);
    layout.add("discs placed", 100, [vec![DISCS_PLACED]]);
    layout.add("own moves", 100, [vec![MOBILITY, STAGE]]);
    layout.add("other moves", 100, [vec![MOBILITY + 1, STAGE]]);
    layout.add("both moves", 60, [vec![MOBILITY, MOBILITY + 1, STAGE]]);
    layout.add("quarter", 40, (0..4).map(|quarter| vec![QUARTER + quarter, EMPTY_SQUARES]));
    layout
}

pub(super) fn block(left: u8, top: u8, width: u8, height: u8) -> Vec<Square> {
    (top..top + height).flat_map(|y| (left..left + width).map(move |x| (x, y))).collect()
}

/// The images of each shape that fits the board and is not an image of an earlier one.
fn distinct(size: u8, shapes: Vec<Vec<Square>>) -> Vec<BTreeSet<Vec<u8>>> {
    let mut seen = BTreeSet::new();
    let fitting = shapes.into_iter().filter(|shape| shape.iter().all(|(x, y)| *x.max(y) < size));
    let bits = |image: &Vec<u8>| image.iter().fold(0u64, |bits, square| bits | 1 << square);
    fitting
        .map(|shape| images(size, &shape))
        .filter(|images| seen.insert(images.iter().map(bits).min()))
        .collect()
}

fn images(size: u8, shape: &[Square]) -> BTreeSet<Vec<u8>> {
    let image = |symmetry: u8| {
        let moved = shape.iter().map(|&(x, y)| {
            let x = if symmetry & 1 != 0 { size - 1 - x } else { x };
            let y = if symmetry & 2 != 0 { size - 1 - y } else { y };
            if symmetry & 4 != 0 { 8 * x + y } else { 8 * y + x }
        });
        moved.collect()
    };
    (0..8).map(image).collect()
}

/// The squares open to the mover, and to the other.
fn open(game: &Reversi, discs: &Discs) -> [u64; 2] {
    let empty = game.empty(discs);
    [
        bitboard::placements(discs.own, discs.other, empty),
        bitboard::placements(discs.other, discs.own, empty),
    ]
}

pub(super) fn quarter(game: &Reversi, number: u8) -> u64 {
    let half = game.size() / 2;
    bitboard::squares(half) << (half * (number % 2) + 8 * half * (number / 2))
}

/// A byte of 1 for each square of a row that is in the set.
#[inline]
fn flags(squares: u64, row: usize) -> u64 {
    const ONES: u64 = 0x0101_0101_0101_0101;
    let own_bits = (squares >> (8 * row) & 0xff).wrapping_mul(ONES) & 0x8040_2010_0804_0201;
    own_bits.wrapping_add(0x7f * ONES) >> 7 & ONES
}

#[inline]
pub(super) fn cells(game: &Reversi, discs: &Discs) -> Cells {
    let mut cells = [0; MAX_CELLS];
    let (empty, [own, other]) = (game.empty(discs), open(game, discs));
    let rows = cells.as_chunks_mut().0;
    for row in 0..8 {
        let disc = flags(discs.own, row) | flags(discs.other, row) << 1;
        // The three bits of 3 for open to the mover, 4 to the other and 5 to both.
        let open = flags(own, row) | flags(own & !other, row) << 1 | flags(other, row) << 2;
        rows[usize::from(DISC / 8) + row] = disc.to_le_bytes();
        rows[usize::from(OPEN / 8) + row] = (disc | open).to_le_bytes();
    }
    let mut set = |cell: u8, value: u32| cells[usize::from(cell)] = value as u8;
    let open_to =
        |squares: u64| u32::from(own & squares != 0) + 2 * u32::from(other & squares != 0);
    // Who gets the last move depends on whether a count is odd, so a large one keeps that much.
    let up_to = |even: u32, squares: u64| squares.count_ones().min(even + squares.count_ones() % 2);
    for number in 0..4 {
        let squares = quarter(game, number);
        set(QUARTER + number, 4 * up_to(4, empty & squares) + open_to(squares));
    }
    let placed = (discs.own | discs.other).count_ones().saturating_sub(4);
    set(STAGE, placed * u32::from(STAGES) / (game.squares.count_ones() - 3));
    set(DISCS_PLACED, placed);
    set(MOBILITY, own.count_ones().min(15));
    set(MOBILITY + 1, other.count_ones().min(15));
    set(EMPTY_SQUARES, up_to(14, empty));
    cells
}

/// `a1 b1 c1 = X O -`. An empty square that is open to one side is `x` or `o`, and to both `+`.
fn describe(game: &Reversi, discs: &Discs, cells: &[u8]) -> String {
    let by_side = open(game, discs);
    let open = Seat::BOTH.map(|seat| by_side[usize::from(seat != discs.mover)]);
    let open_mark = |squares: u64| {
        ["-", "x", "o", "+"]
            [usize::from(open[0] & squares != 0) + 2 * usize::from(open[1] & squares != 0)]
    };
    let piece = |seat: Seat| ["X", "O"][seat.index()];
    let squares = cells.iter().copied().filter(|cell| *cell < STAGE);
    if squares.clone().next().is_some() {
        let marks = squares.clone().map(|cell| match discs.owner(cell % 8, cell % 64 / 8) {
            Some(seat) => piece(seat),
            None => open_mark(if cell >= OPEN { 1 << (cell - OPEN) } else { 0 }),
        });
        return format!(
            "{} = {}",
            names(squares.map(|cell| cell % 64)),
            marks.collect::<Vec<_>>().join(" ")
        );
    }
    match cells.iter().copied().find(|cell| *cell >= MOBILITY) {
        Some(cell @ QUARTER..) => {
            let squares = quarter(game, cell - QUARTER);
            let (corner, empty) =
                (names(members(squares & game.corners())), game.empty(discs) & squares);
            format!("empty squares in the quarter of {corner} = {}", empty.count_ones())
        }
        Some(_) => {
            let seats = [discs.mover, discs.mover.other()]
                .into_iter()
                .zip(MOBILITY..)
                .filter(|(_, cell)| cells.contains(cell));
            let counts = seats.map(|(seat, _)| {
                format!("to {} = {}", piece(seat), open[seat.index()].count_ones())
            });
            format!("squares open {}", counts.collect::<Vec<_>>().join(", "))
        }
        None => format!("discs on the board = {}", (discs.own | discs.other).count_ones()),
    }
}

pub(super) fn names(squares: impl Iterator<Item = u8>) -> String {
    let name = |square: u8| format!("{}{}", char::from(b'a' + square % 8), square / 8 + 1);
    squares.map(name).collect::<Vec<_>>().join(" ")
}
