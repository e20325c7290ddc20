//! The numbering of a board's lines and boxes.
//!
//! Boxes are numbered row by row. So are the horizontal lines, and after them the vertical ones.

use crate::Symmetry;

/// A dot's column and row, from 0 at the top left.
pub(crate) type Dot = (u8, u8);

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    pub rows: u8,
    pub columns: u8,
    /// Every line, a bit each.
    pub all_lines: u64,
    /// For each line, its two dots, the upper or left one first.
    pub ends: Vec<[Dot; 2]>,
    /// For each box, its four lines as bits.
    pub sides: Vec<u64>,
    /// For each line, the one or two boxes beside it as bits.
    pub beside: Vec<u32>,
    /// For each symmetry, where each line goes.
    line_images: Vec<Vec<u8>>,
    box_images: Vec<Vec<u8>>,
}

impl Grid {
    pub fn new(rows: u8, columns: u8) -> Grid {
        let dots = |columns: u8, rows: u8| {
            (0..rows).flat_map(move |row| (0..columns).map(move |column| (column, row)))
        };
        let horizontal = dots(columns, rows + 1).map(|(x, y)| [(x, y), (x + 1, y)]);
        let vertical = dots(columns + 1, rows).map(|(x, y)| [(x, y), (x, y + 1)]);
        let ends: Vec<[Dot; 2]> = horizontal.chain(vertical).collect();
        let sides_of = |(x, y): Dot| {
            let is_corner =
                |dot: &Dot| (x..=x + 1).contains(&dot.0) && (y..=y + 1).contains(&dot.1);
            set_of(ends.iter().map(|line| line.iter().all(is_corner)))
        };
        let sides: Vec<u64> = dots(columns, rows).map(sides_of).collect();
        let beside = (0..ends.len())
            .map(|line| set_of(sides.iter().map(|sides| sides >> line & 1 == 1)) as u32)
            .collect();
        let mut grid = Grid {
            rows,
            columns,
            all_lines: (1 << ends.len()) - 1,
            ends,
            sides,
            beside,
            line_images: Vec::new(),
            box_images: Vec::new(),
        };
        (0..if rows == columns { 8 } else { 4 }).for_each(|number| grid.add_symmetry(number));
        grid
    }

    /// The line between two neighbouring dots, in either order.
    pub fn line(&self, from: Dot, to: Dot) -> Option<u8> {
        let ends = [from.min(to), from.max(to)];
        self.ends.iter().position(|line| *line == ends).map(|line| line as u8)
    }

    /// How many sides of a box are not yet among `drawn`.
    #[inline]
    pub fn open_sides(&self, drawn: u64, the_box: u8) -> u32 {
        (self.sides[usize::from(the_box)] & !drawn).count_ones()
    }

    /// Those of `boxes` that have all four sides among `drawn`.
    #[inline]
    pub fn closed(&self, drawn: u64, boxes: u32) -> u32 {
        let is_closed = |the_box: &u8| self.sides[usize::from(*the_box)] & !drawn == 0;
        members(boxes.into()).filter(is_closed).fold(0, |closed, the_box| closed | 1 << the_box)
    }

    pub fn all_boxes(&self) -> u32 {
        (1 << self.sides.len()) - 1
    }

    pub fn symmetry_count(&self) -> u8 {
        self.line_images.len() as u8
    }

    pub fn image_of_lines(&self, lines: u64, symmetry: Symmetry) -> u64 {
        image(lines, &self.line_images[usize::from(symmetry.0)])
    }

    pub fn image_of_boxes(&self, boxes: u32, symmetry: Symmetry) -> u32 {
        image(boxes.into(), &self.box_images[usize::from(symmetry.0)]) as u32
    }

    /// Bit 0 mirrors left and right, bit 1 top and bottom, and bit 2 swaps rows and columns.
    fn add_symmetry(&mut self, number: u8) {
        let moved = |(x, y): Dot| {
            let x = if number & 1 != 0 { self.columns - x } else { x };
            let y = if number & 2 != 0 { self.rows - y } else { y };
            if number & 4 != 0 { (y, x) } else { (x, y) }
        };
        let lines: Vec<u8> =
            self.ends.iter().filter_map(|[from, to]| self.line(moved(*from), moved(*to))).collect();
        let box_with = |sides: u64| self.sides.iter().position(|other| *other == sides);
        let boxes = self.sides.iter().filter_map(|sides| box_with(image(*sides, &lines)));
        self.box_images.push(boxes.map(|the_box| the_box as u8).collect());
        self.line_images.push(lines);
    }
}

/// The numbers of the bits that are set, lowest first.
#[inline]
pub(crate) fn members(mut set: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// The set whose bit `n` is the `n`th flag.
pub(crate) fn set_of(flags: impl Iterator<Item = bool>) -> u64 {
    flags.enumerate().fold(0, |set, (bit, flag)| set | u64::from(flag) << bit)
}

fn image(set: u64, images: &[u8]) -> u64 {
    members(set).fold(0, |image, member| image | 1 << images[usize::from(member)])
}
