//! Moves and positions as people and other programs write them.

use super::{Discs, Reversi};
use crate::game::quoted;
use crate::games::notation::{counted, parse_point, point_text};
use crate::registry::Registered;
use crate::{AnyPosition, Seat};

const PASSES: [&str; 5] = ["pass", "pa", "ps", "--", "–"];

pub(super) fn is_pass(typed: &str) -> bool {
    PASSES.iter().any(|pass| pass.eq_ignore_ascii_case(typed.trim()))
}

impl Reversi {
    /// The moves of a word such as `f5d6c3`. Whatever is left that is no move comes last, whole.
    pub(crate) fn split_joined(mut word: &str) -> impl Iterator<Item = &str> {
        std::iter::from_fn(move || {
            let is_move = |text: &&str| is_pass(text) || parse_point(text.as_bytes()).is_some();
            let first = [4, 2].into_iter().filter_map(|length| word.get(..length)).find(is_move);
            let first = first.or((!word.is_empty()).then_some(word))?;
            word = &word[first.len()..];
            Some(first)
        })
    }

    /// The column and row of a square such as `d3`.
    pub(crate) fn point(text: &str) -> Option<(usize, usize)> {
        parse_point(text.as_bytes()).map(|(column, row)| (column.into(), row.into()))
    }

    /// A position in Forsyth-Edwards notation, as Edax has it: the last row first, and `p` for Black.
    pub(crate) fn fen(&self, position: &AnyPosition) -> String {
        let discs = Reversi::own(position);
        let mark =
            |column, row| discs.owner(column, row).map_or('1', |seat| ['p', 'P'][seat.index()]);
        let row = |row| (0..self.size).map(|column| mark(column, row)).collect::<String>();
        let mut rows = (0..self.size).rev().map(row).collect::<Vec<_>>().join("/");
        for empty in (2..=self.size).rev() {
            rows = rows.replace(&"1".repeat(empty.into()), &empty.to_string());
        }
        format!("{rows} {} - - 0 1", ['b', 'w'][discs.mover.index()])
    }

    pub(super) fn read_position(&self, text: &str) -> Result<Discs, String> {
        let plain = from_fen(text);
        let text = plain.as_deref().unwrap_or(text);
        // Problem files end a position with a semicolon, and people set out the rows with spaces.
        let text = text.split(';').next().unwrap_or_default();
        let mut marks: Vec<char> =
            text.chars().filter(|c| !c.is_whitespace() && *c != '/').collect();
        let wanted = self.points().count();
        if marks.len() != wanted + 1 {
            let found = counted(marks.len() as u32, "character");
            return Err(format!("it has {found}, not {wanted} squares and the side to move"));
        }
        let mover = match marks.pop().map(|mark| mark.to_ascii_uppercase()) {
            Some('X' | '*' | 'B' | '0') => Seat::First,
            Some('O' | 'W' | '1') => Seat::Second,
            _ => return Err("the side to move is neither X nor O".to_owned()),
        };
        let mut discs = [0, 0];
        for ((column, row), mark) in self.points().zip(marks) {
            match mark.to_ascii_uppercase() {
                'X' | '*' => discs[0] |= 1 << (8 * row + column),
                'O' => discs[1] |= 1 << (8 * row + column),
                '-' | '.' => {}
                _ => {
                    let (square, mark) = (point_text(column, row), quoted(&mark.to_string()));
                    return Err(format!("square {square} is {mark}"));
                }
            }
        }
        Ok(Discs { own: discs[mover.index()], other: discs[mover.other().index()], mover })
    }
}

/// Our own form of a position that is in Forsyth-Edwards notation.
fn from_fen(text: &str) -> Option<String> {
    let mut fields = text.split_whitespace();
    let rows = fields.next().filter(|rows| rows.contains('/') && rows.contains(['p', 'P']))?;
    let squares = rows.rsplit('/').flat_map(str::chars).map(|mark| match mark.to_digit(10) {
        Some(empty) => "-".repeat(empty as usize),
        None => mark.to_string().replace('p', "X").replace('P', "O"),
    });
    Some(squares.collect::<String>() + fields.next()?)
}
