use super::allowance::{Allowance, Unfinished};
use super::level::{BATCH, Gathered, Level};
use super::sieve::Sieve;
use crate::Game;
use crate::agents::Limits;
use crate::games::Pegs;
use crate::games::pegs::Turns;

/// The size of a game. Positions count once if a symmetry of both start and goal joins them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// Positions that can be reached, the start included.
    pub reachable: u64,
    /// Those of them from which the goal can be reached, the goal included.
    pub winnable: u64,
    /// Sequences of jumps from start to goal. Mirror images count separately.
    pub solutions: u128,
}

impl Census {
    /// Counts by visiting every position.
    pub fn take(game: &Pegs, limits: &Limits) -> Result<Census, Unfinished> {
        let allowance = Allowance::new(limits);
        let reachable = count_reachable(game, allowance)?;
        let winnable = Sieve::run(game, allowance)?;
        let ways = |pegs, below: &[u128]| winnable.good_jumps(pegs).map(|to| below[to.index]).sum();
        let solutions = winnable.values(1, ways, allowance)?.first().map_or(0, |start| start[0]);
        Ok(Census { reachable, winnable: winnable.len() as u64, solutions })
    }
}

fn count_reachable(game: &Pegs, allowance: Allowance<'_>) -> Result<u64, Unfinished> {
    let turns = Turns::keeping(&[game.start(), game.goal()]);
    let mut level = Level::of(game.start());
    let mut count = 0;
    let mut below = Gathered::new();
    while level.len() > 0 {
        count += level.len() as u64;
        for first in (0..level.len()).step_by(BATCH) {
            allowance.check(level.bytes() + below.bytes())?;
            for pegs in level.batch(first) {
                let images = turns.images(pegs);
                game.moves(&pegs).iter().for_each(|jump| below.insert(images.after(jump).least()));
            }
        }
        level = below.take_level(level.pegs() - 1);
    }
    Ok(count)
}
