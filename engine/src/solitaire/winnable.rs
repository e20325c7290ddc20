use super::allowance::{Allowance, Unfinished};
use super::level::{BATCH, Level};
use crate::games::pegs::{Turn, Turns};
use crate::games::{Holes, Pegs};
use crate::{Game, Move};

/// Every position that can be reached from a game's start and can still reach its goal.
#[derive(Debug)]
pub(super) struct Winnable {
    game: Pegs,
    turns: Turns,
    /// From the start down to the goal.
    levels: Vec<Level>,
}

/// A jump that keeps the game winnable.
#[derive(Clone, Copy, Debug)]
pub(super) struct GoodJump {
    pub jump: Move,
    /// Where its level keeps the position that it leads to.
    pub index: usize,
    /// How that position is turned there.
    pub turn: Turn,
}

impl Winnable {
    pub fn new(game: Pegs, turns: Turns, levels: Vec<Level>) -> Winnable {
        Winnable { game, turns, levels }
    }

    pub fn len(&self) -> usize {
        self.levels.iter().map(Level::len).sum()
    }

    /// The good jumps of a position that was reached from the start. It is lost if it has none.
    pub fn good_jumps(&self, pegs: Holes) -> impl Iterator<Item = GoodJump> {
        let below = self.levels.get(self.game.start().len() - pegs.len() + 1);
        let images = self.turns.images(pegs);
        pegs.jumps().iter().filter_map(move |jump| {
            let after = images.after(jump);
            Some(GoodJump { jump, index: below?.find(after.least())?, turn: after.turn_to_least() })
        })
    }

    /// Gives each position a value from those of the level below, working up from the goal.
    ///
    /// The result has the levels from the start down, and is empty if the game cannot be won.
    pub fn values<T>(
        &self,
        of_goal: T,
        value: impl Fn(Holes, &[T]) -> T,
        allowance: Allowance<'_>,
    ) -> Result<Vec<Vec<T>>, Unfinished> {
        if self.len() == 0 {
            return Ok(Vec::new());
        }
        let held_bytes = self.len() * (size_of::<T>() + size_of::<u32>());
        let mut values = vec![vec![of_goal]];
        for (done, level) in self.levels.iter().rev().skip(1).enumerate() {
            let mut of_level = Vec::with_capacity(level.len());
            for first in (0..level.len()).step_by(BATCH) {
                allowance.check(held_bytes)?;
                of_level.extend(level.batch(first).map(|pegs| value(pegs, &values[done])));
            }
            values.push(of_level);
        }
        values.reverse();
        Ok(values)
    }
}
