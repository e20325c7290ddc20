//! The patterns of Dots and Boxes. Each table is shared by the whole board.

use crate::Seat;
use crate::games::dots::grid::{Grid, members};
use crate::games::{Boxes, Dots};
use crate::machine::patterns::{Cells, Layout, MAX_CELLS, Patterns, Tuning};

// The first cells say whether each line is drawn. The others are these.
/// One for each box: how many of its sides are drawn.
const SIDES: u8 = 64;
/// The lines that would give no box its third side.
const SAFE_LINES: u8 = 89;
const FEW_SAFE_LINES: u8 = 90;
const BOXES_LEFT: u8 = 91;
/// The boxes with three sides.
const ON_OFFER: u8 = 92;

impl Patterns<Boxes> for Dots {
    fn layout(&self) -> Layout {
        layout(&self.grid)
    }

    fn cells(&self, position: &Boxes) -> Cells {
        cells(&self.grid, position)
    }

    fn describe(&self, position: &Boxes, _viewer: Seat, cells: &[u8]) -> String {
        describe(&self.grid, position, cells)
    }

    fn tuning(&self) -> Tuning {
        Tuning { settle: 4000, spread: 20, decisive: 8, win_bonus: 0, trace_percent: 0 }
    }
}

fn layout(grid: &Grid) -> Layout {
    let mut layout = Layout::with_cells([2; 64].into_iter().chain([5; 25]).chain([16, 4, 26, 4]));
    let one: Vec<Vec<u8>> =
        (0..grid.sides.len() as u8).map(|the_box| vec![SIDES + the_box]).collect();
    let two = extended(grid, &one);
    let three = extended(grid, &two);
    let staged = |paths: &[Vec<u8>]| -> Vec<Vec<u8>> {
        paths.iter().map(|path| [&path[..], &[FEW_SAFE_LINES, ON_OFFER]].concat()).collect()
    };
    layout.add("box by stage", 4, staged(&one));
    layout.add("two boxes by stage", 2, staged(&two));
    layout.add("three boxes by stage", 2, staged(&three));
    layout.add("box", 4, one);
    layout.add("two boxes", 2, two);
    layout.add("board", 40, [vec![SAFE_LINES, ON_OFFER, BOXES_LEFT]]);
    layout
}

/// Each way to add to a path the line that leaves its last box, and the box beyond.
fn extended(grid: &Grid, paths: &[Vec<u8>]) -> Vec<Vec<u8>> {
    let longer = paths.iter().flat_map(|path| {
        let last = usize::from(path[path.len() - 1] - SIDES);
        members(grid.sides[last]).filter_map(|line| {
            let mut beside =
                members(grid.beside[usize::from(line)].into()).map(|the_box| SIDES + the_box);
            beside.find(|next| !path.contains(next)).map(|next| [&path[..], &[line, next]].concat())
        })
    });
    longer.collect()
}

fn cells(grid: &Grid, boxes: &Boxes) -> Cells {
    let mut cells = [0; MAX_CELLS];
    members(boxes.drawn).for_each(|line| cells[usize::from(line)] = 1);
    let (mut left, mut on_offer) = (0, 0);
    for (cell, sides) in cells[usize::from(SIDES)..].iter_mut().zip(&grid.sides) {
        *cell = (sides & boxes.drawn).count_ones() as u8;
        left += u8::from(*cell < 4);
        on_offer += u8::from(*cell == 3);
    }
    let safe = grid.safe_lines(boxes.drawn).count_ones() as u8;
    cells[usize::from(SAFE_LINES)..][..4].copy_from_slice(&[
        safe.min(15),
        safe.min(3),
        left,
        on_offer.min(3),
    ]);
    cells
}

/// `sides of a1 b1 = 2 3`. A box is named by its upper left dot.
fn describe(grid: &Grid, boxes: &Boxes, place: &[u8]) -> String {
    let cells = cells(grid, boxes);
    let shown = place.iter().filter(|cell| (SIDES..SAFE_LINES).contains(cell));
    let (mut names, mut sides) = (String::new(), String::new());
    for cell in shown {
        let (column, row) = ((cell - SIDES) % grid.columns, (cell - SIDES) / grid.columns);
        names += &format!(" {}{}", char::from(b'a' + column), row + 1);
        sides += &format!(" {}", cells[usize::from(*cell)]);
    }
    let board = format!(
        "safe lines = {}, on offer = {}",
        grid.safe_lines(boxes.drawn).count_ones(),
        cells[usize::from(ON_OFFER)]
    );
    match (names.is_empty(), place.contains(&ON_OFFER)) {
        (true, _) => board,
        (false, true) => format!("sides of{names} ={sides}, with {board}"),
        (false, false) => format!("sides of{names} ={sides}"),
    }
}
