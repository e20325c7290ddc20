//! The squares of a board, and the directions between them. A set of squares is a `u64`.

use crate::games::problem::{Problem, problem};
use std::fmt;

pub(super) const MAX_SQUARES: usize = 64;
/// With these, any board fits a terminal.
pub(super) const MAX_ROWS: usize = 12;
pub(super) const MAX_COLUMNS: usize = 20;

pub(super) fn check_size(rows: usize, columns: usize) -> Result<(), Problem> {
    if rows <= MAX_ROWS && columns <= MAX_COLUMNS && rows * columns <= MAX_SQUARES {
        return Ok(());
    }
    Err(problem!(
        large_board,
        "a board of {rows} by {columns} is too large; keep to {most} squares, \
         {most_rows} rows and {most_columns} columns",
        rows = rows,
        columns = columns,
        most = MAX_SQUARES,
        most_rows = MAX_ROWS,
        most_columns = MAX_COLUMNS
    ))
}

/// A place on the board, counted from the top left. It is written like `c2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// From 0.
    pub row: u8,
    /// From 0.
    pub column: u8,
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", char::from(b'a' + self.column), self.row + 1)
    }
}

/// Rows down and columns to the right: a step, or a place that may lie off the board.
pub(super) type Offset = (i32, i32);

#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub rows: u8,
    pub columns: u8,
    /// The places that are not walls.
    pub squares: u64,
    /// Each row lies half a square to the left of the one above, so a square has six neighbours.
    pub is_triangular: bool,
}

impl Grid {
    pub fn square(&self, index: u8) -> Square {
        Square { row: index / self.columns, column: index % self.columns }
    }

    pub fn offset(&self, index: u8) -> Offset {
        ((index / self.columns).into(), (index % self.columns).into())
    }

    /// The number of a place within the board's outline, even if it is a wall.
    pub fn index(&self, (row, column): Offset) -> Option<u8> {
        let inside =
            (0..self.rows.into()).contains(&row) && (0..self.columns.into()).contains(&column);
        inside.then(|| row as u8 * self.columns + column as u8)
    }

    /// The number of the square at a place. `None` for a wall, or off the board.
    pub fn square_at(&self, place: Offset) -> Option<u8> {
        self.index(place).filter(|index| self.squares >> index & 1 == 1)
    }

    pub fn row(&self, row: u8) -> u64 {
        self.line((row.into(), 0), (0, 1))
    }

    pub fn column(&self, column: u8) -> u64 {
        self.line((0, column.into()), (1, 0))
    }

    fn line(&self, from: Offset, step: Offset) -> u64 {
        self.index(from).map_or(0, |first| self.reached(first, &[step]))
    }

    /// The squares that any number of these steps lead to, `from` included.
    pub fn reached(&self, from: u8, steps: &[Offset]) -> u64 {
        let (mut reached, mut open) = (0, 1 << from);
        while open != 0 {
            reached |= open;
            let next = members(open).flat_map(|index| {
                let (row, column) = self.offset(index);
                steps.iter().filter_map(move |step| self.index((row + step.0, column + step.1)))
            });
            open = set_of(next) & !reached;
        }
        reached & self.squares
    }

    /// The steps to a square's neighbours.
    pub fn neighbours(&self) -> Vec<Offset> {
        let all = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
        all.into_iter().filter(|(down, right)| !self.is_triangular || down * right >= 0).collect()
    }

    /// The step from one row of a pattern to the next, if its rows run along `step`.
    pub fn turned(&self, (down, right): Offset) -> Offset {
        (right, if self.is_triangular { right - down } else { -down })
    }

    /// Each turn or reflection that maps the squares onto themselves, as the image of every square.
    /// The identity comes first.
    pub fn symmetries(&self) -> Vec<[u8; MAX_SQUARES]> {
        let neighbours = self.neighbours();
        let mut found = vec![std::array::from_fn(|index| index as u8)];
        for (down, right) in neighbours.iter().flat_map(|a| neighbours.iter().map(move |b| (a, b)))
        {
            let image = |(row, column): Offset| {
                (row * down.0 + column * right.0, row * down.1 + column * right.1)
            };
            if down.0 * right.1 != down.1 * right.0
                && neighbours.iter().all(|step| neighbours.contains(&image(*step)))
                && let Some(table) = self.table_of(image).filter(|table| !found.contains(table))
            {
                found.push(table);
            }
        }
        found
    }

    /// Slides the image back onto the board, and gives up if it does not fit.
    fn table_of(&self, image: impl Fn(Offset) -> Offset) -> Option<[u8; MAX_SQUARES]> {
        let places = || members(self.squares).map(|index| self.offset(index));
        let (first, first_image) = (places().min()?, places().map(&image).min()?);
        let mut table = std::array::from_fn(|index| index as u8);
        for index in members(self.squares) {
            let (row, column) = image(self.offset(index));
            let slid = (row + first.0 - first_image.0, column + first.1 - first_image.1);
            table[usize::from(index)] = self.square_at(slid)?;
        }
        Some(table)
    }
}

pub(super) use crate::games::dots::grid::members;

pub(super) fn set_of(indices: impl IntoIterator<Item = u8>) -> u64 {
    indices.into_iter().fold(0, |set, index| set | 1 << index)
}
