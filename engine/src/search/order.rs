//! Putting moves in order. A sort inside a search would be compiled again for every game.

use std::cmp::Reverse;

use crate::Move;

/// Equal moves keep their order.
pub(crate) fn promising_first(moves: &mut [(i32, Move)]) {
    moves.sort_by_key(|(promise, _)| Reverse(*promise));
}

/// The others keep their order.
pub(crate) fn put_first(moves: &mut [Move], favourite: Move) {
    if let Some(place) = moves.iter().position(|other| *other == favourite) {
        moves[..=place].rotate_right(1);
    }
}
