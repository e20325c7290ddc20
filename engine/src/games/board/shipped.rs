//! The rules files that come with the program. A size in a spec redraws the file's board.

use super::grid::{MAX_COLUMNS, check_size};
use super::rulebook::{Mark, Pattern};
use super::{BoardGame, parse};
use crate::SpecError;
use crate::games::notation::take_dimensions;
use crate::spec::{Spec, write_spec};

/// What a size means.
#[derive(Clone, Copy)]
enum Size {
    /// Rows by columns, at least so many of each. The function draws a square, given its row and
    /// column and the last row and column.
    Rectangle([u8; 2], fn([u8; 2], [u8; 2]) -> char),
    /// The length of each row.
    Heaps,
    /// The length of a side.
    Triangle,
}

macro_rules! shipped {
    ($($name:literal => $size:expr,)+) => {
        [$(($name, include_str!(concat!("shipped/", $name, ".txt")), $size)),+]
    };
}

const SHIPPED: [(&str, &str, Size); 11] = shipped! {
    "tictactoe" => Size::Rectangle([3, 3], |_, _| '.'),
    "hexapawn" => Size::Rectangle([3, 2], |[row, _], [last, _]| home_rows(1, row, last)),
    "nim" => Size::Heaps,
    "connect4" => Size::Rectangle([1, 1], |_, _| '.'),
    "chomp" => Size::Rectangle([1, 1], |square, _| if square == [0, 0] { '!' } else { '*' }),
    "breakthrough" => Size::Rectangle([4, 2], |[row, _], [last, _]| home_rows(2, row, last)),
    "clobber" => Size::Rectangle([1, 1], |[row, column], _| ['X', 'O'][usize::from(row + column) % 2]),
    "domineering" => Size::Rectangle([2, 2], |_, _| '.'),
    "triangle" => Size::Triangle,
    "fox" => Size::Rectangle([4, 4], fox_and_hounds),
    "knights" => Size::Rectangle([3, 3], |square, last| match square {
        [0, 0] => 'O',
        _ if square == last => 'X',
        _ => '.',
    }),
};

fn home_rows(count: u8, row: u8, last: u8) -> char {
    match (row < count, last - row < count) {
        (true, _) => 'O',
        (_, true) => 'X',
        _ => '.',
    }
}

fn fox_and_hounds([row, column]: [u8; 2], [last_row, last_column]: [u8; 2]) -> char {
    match row {
        _ if (row + column) % 2 == 0 => '.',
        0 => 'O',
        _ if row == last_row && column / 2 == (last_column + 1) / 4 => 'X',
        _ => '.',
    }
}

impl BoardGame {
    pub(crate) fn shipped(spec: &mut Spec) -> Result<BoardGame, SpecError> {
        let found = SHIPPED.iter().find(|(name, ..)| *name == spec.name());
        let (name, text, size) = found.expect("the registry names only shipped games");
        let mut book = parse::rulebook(text).map_err(|error| spec.error(error))?;
        let resized = size.read(spec)?.filter(|(_, board)| *board != book.board);
        let size = resized.map(|(size, board)| {
            book.board = board;
            size
        });
        let columns = book.board.iter().map(Vec::len).max().unwrap_or(0);
        check_size(book.board.len(), columns).map_err(|problem| spec.error(problem))?;
        book.misere = spec.take_flag("misere")?;
        let standard = write_spec(name, [size, book.misere.then(|| "misere".to_owned())]);
        BoardGame::new(book, Some(standard)).map_err(|problem| match problem.line {
            Some(_) => spec.error("this board is too small for the game; choose a larger one"),
            None => spec.error(problem.message),
        })
    }
}

impl Size {
    /// The size in its standard spelling and its board, if the spec has one.
    fn read(self, spec: &mut Spec) -> Result<Option<(String, Pattern)>, SpecError> {
        let most = MAX_COLUMNS as u8;
        let (text, rows): (String, Vec<String>) = match self {
            Size::Rectangle(least, square) => {
                let Some(size) = take_dimensions(spec, "rows by columns, like 4x5")? else {
                    return Ok(None);
                };
                let rows = spec.number("the rows", &size.0, least[0]..=most)?;
                let columns = spec.number("the columns", &size.1, least[1]..=most)?;
                let row = |row| {
                    (0..columns)
                        .map(|column| square([row, column], [rows - 1, columns - 1]))
                        .collect()
                };
                (format!("{rows}x{columns}"), (0..rows).map(row).collect())
            }
            Size::Heaps => {
                let Some(heaps) = spec.take_sizes("each heap", 1..=most)? else { return Ok(None) };
                let text: Vec<String> = heaps.iter().map(u8::to_string).collect();
                (text.join("/"), heaps.iter().map(|heap| "*".repeat((*heap).into())).collect())
            }
            Size::Triangle => {
                let Some(side) = spec.take_size() else { return Ok(None) };
                let side: usize = spec.number("the side", &side, 4..=8)?;
                let row = |length| if length == 1 { ".".to_owned() } else { "*".repeat(length) };
                (side.to_string(), (1..=side).map(row).collect())
            }
        };
        Ok(Some((
            text,
            rows.iter().map(|row| row.chars().filter_map(Mark::parse).collect()).collect(),
        )))
    }
}
