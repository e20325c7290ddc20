//! What the counting games share: a position is one number, and a move is an amount.

use crate::game::{one_of, quoted};
use crate::spec::Spec;
use crate::{Move, MoveSet, PositionError, Seat, SpecError};

pub(super) const MAX_COUNT: u16 = 1000;
const MAX_AMOUNT: u8 = 100;
const MAX_AMOUNTS: usize = 12;

/// A position of a counting game. It is written `5`, or `5 1` when seat 1 is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count {
    pub(crate) number: u16,
    pub(crate) mover: Seat,
}

impl Count {
    /// The sticks left, or the total so far.
    pub fn number(self) -> u16 {
        self.number
    }

    pub(crate) fn first_to_move(number: u16) -> Count {
        Count { number, mover: Seat::First }
    }

    pub(super) fn text(self) -> String {
        match self.mover {
            Seat::First => self.number.to_string(),
            Seat::Second => format!("{} 1", self.number),
        }
    }

    pub(super) fn parse(text: &str, highest: u16) -> Result<Count, PositionError> {
        let (number, mover) = match text.split_whitespace().collect::<Vec<_>>()[..] {
            [number] | [number, "0"] => (number.parse().ok(), Seat::First),
            [number, "1"] => (number.parse().ok(), Seat::Second),
            _ => (None, Seat::First),
        };
        number.filter(|number| *number <= highest).map(|number| Count { number, mover }).ok_or_else(|| {
            PositionError(format!(
                "{} is not a position; write a number from 0 to {highest}, then 1 if seat 1 is to move",
                quoted(text)
            ))
        })
    }
}

pub(super) fn amounts(list: &[u8]) -> MoveSet {
    list.iter().copied().map(Move::new).collect()
}

/// Reads an option such as `take=1/2/3`.
pub(super) fn take_amounts(
    spec: &mut Spec,
    key: &'static str,
) -> Result<Option<MoveSet>, SpecError> {
    let Some(list) = spec.take_list(key, 1..=MAX_AMOUNT)? else { return Ok(None) };
    let set = amounts(&list);
    if set.len() > MAX_AMOUNTS {
        return Err(spec.error(format!("{key} lists too many amounts; keep at most {MAX_AMOUNTS}")));
    }
    Ok(Some(set))
}

pub(super) fn amounts_option(key: &str, set: MoveSet) -> String {
    let parts: Vec<String> = set.iter().map(|amount| amount.index().to_string()).collect();
    format!("{key}={}", parts.join("/"))
}

pub(super) fn amounts_in_words(set: MoveSet) -> String {
    one_of(&set.iter().map(Move::index).collect::<Vec<_>>())
}
