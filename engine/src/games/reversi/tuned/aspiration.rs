//! Finding a value by searches of narrow windows, which cost far less than one wide one.

use super::search::Window;
use crate::search::{INFINITY, POINT, Stopped};

/// Raises `floor` to the value that `search` bounds, if that is higher. Even when it is stopped,
/// `floor` has risen as far as was shown. Returns the value, or a bound at or below the floor.
pub(super) fn close_in(
    mut search: impl FnMut(Window) -> Result<i32, Stopped>,
    mut guess: i32,
    floor: &mut i32,
) -> Result<i32, Stopped> {
    if *floor > -INFINITY {
        let bound = search((*floor, *floor + 1))?;
        if bound <= *floor {
            return Ok(bound);
        }
        *floor = bound;
    }
    let (mut ceiling, mut width) = (INFINITY, POINT);
    while *floor < ceiling {
        guess = guess.clamp(*floor, ceiling);
        let (alpha, beta) = ((guess - width).max(*floor), (guess + width).min(ceiling));
        guess = search((alpha, beta))?;
        if guess > alpha {
            *floor = guess;
        }
        if guess < beta {
            ceiling = guess;
        }
        width += width / 2;
    }
    Ok(*floor)
}
