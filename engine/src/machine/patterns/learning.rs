//! How a lesson changes the cups of the rule `patterns`.

use super::{PatternCups, Reader, banked, cells, squashed};
use crate::{AnyGame, Game, Playthrough};

const MILLION: i64 = 1_000_000;
/// The rate stops falling after this many times `settle` lessons, at a ninth of what it was.
const SETTLED: i64 = 8;
/// A move within this many spreads of the best counts as one that the machine would have made.
const NEARLY_BEST: i64 = 4;

impl PatternCups {
    /// Goes backwards through the game, and moves each position's value towards that of its best move.
    pub(super) fn learn_backwards(&mut self, game: &AnyGame, played: &Playthrough, number: u64) {
        let (mut reader, recipe) = (Reader::new(self.weights.layout()), self.recipe);
        let age = number.min((SETTLED * recipe.settle).unsigned_abs()).cast_signed();
        let rate = recipe.rate * 1000 * recipe.settle / (recipe.settle + age);
        // The part of the later position's error that was not corrected, for the player to move there.
        let (mut left_over, mut later_mover) = (0, game.mover(played.position()));
        for turn in played.turns().iter().rev() {
            let (mut best, mut made) = (i64::MIN, 0);
            for chosen in game.moves(&turn.before) {
                let value = self.move_value(game, &mut reader, &turn.before, chosen);
                best = best.max(value);
                made = if chosen == turn.chosen { value } else { made };
            }
            let cups = reader.cups_of(&cells(game, &turn.before));
            let value = banked(game, &turn.before) + self.weights.sum(cups);
            let mut error = squashed(best, recipe.decisive) - squashed(value, recipe.decisive);
            if best - made <= NEARLY_BEST * recipe.spread {
                error += if later_mover == turn.mover { left_over } else { -left_over }
                    * recipe.trace_percent
                    / 100;
            }
            let change = error * rate / MILLION;
            self.weights.correct(cups, change);
            (left_over, later_mover) = (error - change, turn.mover);
        }
    }
}
