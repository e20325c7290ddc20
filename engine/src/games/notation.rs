//! What the board games share in reading and writing text.

use crate::game::quoted;
use crate::spec::Spec;
use crate::{Game, PositionError, Seat, SpecError};

/// Splits a size such as `6x4`. `shape` names its parts in the error.
pub(crate) fn take_dimensions(
    spec: &mut Spec,
    shape: &str,
) -> Result<Option<(String, String)>, SpecError> {
    let Some(size) = spec.take_size() else { return Ok(None) };
    match size.split_once(['x', '×', '*']) {
        Some((first, second)) => Ok(Some((first.to_owned(), second.to_owned()))),
        None => Err(spec.error(format!("{} is not a size; write {shape}", quoted(&size)))),
    }
}

/// The `N` fields of a position. The error, as from the other readers here, is the problem alone.
pub(crate) fn fields<const N: usize>(text: &str) -> Result<[&str; N], String> {
    let found: Vec<&str> = text.split_whitespace().collect();
    let count = found.len();
    found
        .try_into()
        .map_err(|_| format!("it needs {N} fields with spaces between, and has {count}"))
}

pub(crate) fn parse_seat(field: &str) -> Result<Seat, String> {
    let seat = field.parse().ok().and_then(Seat::from_number);
    seat.ok_or_else(|| format!("the seat to move must be 0 or 1, not {}", quoted(field)))
}

/// The error for a position with this problem. `layout` lists what a position consists of.
pub(crate) fn bad_position(game: &impl Game, problem: &str, layout: &str) -> PositionError {
    PositionError(format!(
        "not a position of {}: {problem}; write {layout}, as in '{}'",
        game.label(),
        game.position_text(&game.start())
    ))
}

/// `d3` for column 3 and row 2.
pub(crate) fn point_text(column: u8, row: u8) -> String {
    format!("{}{}", char::from(b'a' + column), row + 1)
}

/// The column and row of a point such as `d3`, in either letter case.
pub(crate) fn parse_point(text: &[u8]) -> Option<(u8, u8)> {
    match text {
        [letter, digit @ b'1'..=b'9'] if letter.is_ascii_alphabetic() => {
            Some((letter.to_ascii_lowercase() - b'a', digit - b'1'))
        }
        _ => None,
    }
}

/// `1 seed`, `2 seeds`.
pub(crate) fn counted(number: impl Into<u32>, noun: &str) -> String {
    match number.into() {
        1 => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}

/// `a`, `a and b`, `a, b and c`.
pub(crate) fn all_of(deeds: &[String]) -> String {
    match deeds.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => deeds.concat(),
    }
}
