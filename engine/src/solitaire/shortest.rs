//! Solutions in the fewest moves, where jumps in a row by one peg are one move.

use super::Diagonals;
use super::allowance::{Allowance, Unfinished};
use super::sieve::Sieve;
use super::winnable::{GoodJump, Winnable};
use crate::Move;
use crate::agents::Limits;
use crate::games::{Hole, Holes, Jump, Pegs};

/// The best that can be done from a position.
#[derive(Clone, Copy, Debug)]
struct Finish {
    moves: u8,
    /// The pegs that can open such a finish. If one of them has just landed, that saves a move.
    openers: Holes,
}

/// The jumps of a solution from `pegs` with the fewest moves, or `None` if there is no solution.
pub fn fewest_moves(
    game: &Pegs,
    mut pegs: Holes,
    limits: &Limits,
) -> Result<Option<Vec<Move>>, Unfinished> {
    if Diagonals::separating(pegs, game.goal()).is_some() {
        return Ok(None);
    }
    let allowance = Allowance::new(limits);
    let winnable = Sieve::run(&Pegs::new(pegs, game.goal()), allowance)?;
    let done = Finish { moves: 0, openers: Holes::default() };
    let finishes =
        winnable.values(done, |pegs, below| finish(&winnable, pegs, below), allowance)?;
    let Some((_, later_levels)) = finishes.split_first() else { return Ok(None) };
    let mut landed: Option<Hole> = None;
    let jumps = later_levels.iter().map(|below| {
        let goes_on = |good: &GoodJump| Some(Jump::of(good.jump).from) == landed;
        let moves = |good: &GoodJump| moves_opening_with(*good, below) - u8::from(goes_on(good));
        let best = winnable.good_jumps(pegs).min_by_key(moves)?.jump;
        (pegs, landed) = (pegs.after(best), Some(Jump::of(best).to));
        Some(best)
    });
    Ok(jumps.collect())
}

fn finish(winnable: &Winnable, pegs: Holes, below: &[Finish]) -> Finish {
    let mut best = Finish { moves: u8::MAX, openers: Holes::default() };
    for good in winnable.good_jumps(pegs) {
        let (moves, opener) = (moves_opening_with(good, below), Jump::of(good.jump).from.into());
        if moves < best.moves {
            best = Finish { moves, openers: opener };
        } else if moves == best.moves {
            best.openers = best.openers | opener;
        }
    }
    best
}

fn moves_opening_with(good: GoodJump, below: &[Finish]) -> u8 {
    let rest = below[good.index];
    rest.moves + u8::from(!rest.openers.contains(good.turn.hole(Jump::of(good.jump).to)))
}
