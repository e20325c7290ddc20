//! Holes, jumps and positions as people type them.

use super::{Hole, Holes, Jump};
use crate::game::quoted;
use crate::games::notation::parse_point;
use crate::{Move, PositionError};

/// Reads `10/15-19` or `10 15 16`. An error continues a sentence that starts with the list.
pub(super) fn hole_list(text: &str) -> Result<Holes, String> {
    let mut holes = Vec::new();
    let separates = |c: char| c.is_whitespace() || matches!(c, '/' | ',' | '[' | ']');
    for part in text.split(separates).filter(|part| !part.is_empty()) {
        let (first, last) = part.split_once('-').unwrap_or((part, part));
        let (first, last) = (hole(first)?, hole(last)?);
        if first > last {
            return Err(format!("has the range {first}-{last}, which runs backwards"));
        }
        holes.extend((first.index()..=last.index()).map(Hole::from_index));
    }
    if holes.is_empty() {
        return Err("names no hole".to_owned());
    }
    Ok(holes.into_iter().collect())
}

/// Reads the holes that a peg visits: `32-24-26`, `15 17`, `15 to 17` or `d6-d4`.
pub(super) fn route(typed: &str) -> Result<Vec<Hole>, String> {
    const NOT_A_JUMP: &str = "is not a jump, which is the peg's hole and then where it lands";
    let typed = typed.to_lowercase().replace("to", "-");
    let separates = |c: char| c.is_whitespace() || "-–—>→x,:".contains(c);
    let parts: Vec<&str> = typed.split(separates).filter(|part| !part.is_empty()).collect();
    let is_hole = |part: &&str| {
        part.bytes().all(|b| b.is_ascii_digit()) || parse_point(part.as_bytes()).is_some()
    };
    if parts.len() < 2 || !parts.iter().all(is_hole) {
        return Err(NOT_A_JUMP.to_owned());
    }
    parts.into_iter().map(hole).collect()
}

/// A number, or a column and a row as the literature has them, with `d1` at the top.
fn hole(text: &str) -> Result<Hole, String> {
    let hole = match parse_point(text.as_bytes()) {
        Some((column, row)) => Hole::at(row.cast_signed(), column.cast_signed()),
        None => text.parse().ok().and_then(Hole::numbered),
    };
    hole.ok_or_else(|| format!("names {}, which is not a hole", quoted(text)))
}

/// The jump between two holes, or why `pegs` do not allow it.
pub(super) fn jump(pegs: Holes, from: Hole, to: Hole) -> Result<Move, String> {
    if !pegs.contains(from) {
        return Err(format!("there is no peg in {from}"));
    }
    let chosen = Jump::between(from, to)
        .ok_or_else(|| format!("{to} is not two holes from {from} along a row or column"))?;
    let over = Jump::of(chosen).over;
    if !pegs.contains(over) {
        Err(format!("there is nothing to jump in {over}"))
    } else if pegs.contains(to) {
        Err(format!("hole {to} is taken"))
    } else {
        Ok(chosen)
    }
}

pub(super) fn position_text(pegs: Holes) -> String {
    Holes::ALL.iter().map(|hole| if pegs.contains(hole) { 'o' } else { '.' }).collect()
}

/// Reads one mark for each hole, or the numbers of the holes that hold a peg.
pub(super) fn position(text: &str) -> Result<Holes, PositionError> {
    let marks = text.chars().filter(|c| !c.is_whitespace() && *c != '/');
    let filled = marks.map(|mark| match mark {
        'o' | 'O' | 'x' | 'X' => Some(true),
        '.' | '-' | '_' => Some(false),
        _ => None,
    });
    let pegs = match filled.collect::<Option<Vec<bool>>>() {
        Some(filled) if filled.len() != Holes::COUNT => Err(format!("has {} marks", filled.len())),
        Some(filled) if !filled.contains(&true) => Err("has no peg".to_owned()),
        Some(filled) => Ok(Holes::ALL.iter().filter(|hole| filled[hole.index()]).collect()),
        None => hole_list(text),
    };
    pegs.map_err(|problem| {
        PositionError(format!(
            "{} {problem}; write 33 of 'o' (a peg) and '.' (empty), or the pegs' holes, as in '10 15 16'",
            quoted(text.trim())
        ))
    })
}

/// `hole 17`, or `holes 9, 10 and 11`.
pub(super) fn in_words(holes: Holes) -> String {
    let numbers: Vec<String> = holes.iter().map(|hole| hole.to_string()).collect();
    match numbers.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("holes {} and {last}", rest.join(", ")),
        _ => format!("hole {}", numbers.concat()),
    }
}
