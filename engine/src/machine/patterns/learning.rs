//! How a lesson changes pattern cups. Rooms are rebuilt from their lessons, so it can never change.

use std::sync::Arc;

use super::layout::Reader;
use super::{MAX_VISITS, MAX_WEIGHT, PatternCups, banked};
use crate::{AnyGame, Game, Playthrough};

const MILLION: i64 = 1_000_000;
/// The rate stops falling after this many times `settle` lessons, at a ninth of what it was.
const SETTLED: i64 = 8;
/// A move within this many spreads of the best counts as one that the machine would have made.
const NEARLY_BEST: i64 = 4;
const VISITS_A_STEP: u32 = 64;

/// How readily a cup changes, by its visits: as one over their root, so that rare cups catch up.
static EAGERNESS: [u16; (MAX_VISITS / VISITS_A_STEP) as usize + 1] = {
    let mut table = [0; (MAX_VISITS / VISITS_A_STEP) as usize + 1];
    let mut step = 0;
    while step < table.len() {
        table[step] = (256 * 256 * 5 / (5 + step)).isqrt() as u16;
        step += 1;
    }
    table
};

impl PatternCups {
    /// Goes backwards through the game, and moves each position's value towards that of its best move.
    pub fn learn(&mut self, game: &AnyGame, played: &Playthrough, lesson_number: u64) {
        let (layout, recipe) = (Arc::clone(&self.layout), self.recipe);
        let mut reader = Reader::new(game, &layout);
        let age = lesson_number.min((SETTLED * recipe.settle).unsigned_abs()).cast_signed();
        let rate = recipe.rate * 1000 * recipe.settle / (recipe.settle + age);
        // The part of the later position's error that was not corrected, for the player to move there.
        let (mut left_over, mut later_mover) = (0, game.mover(played.position()));
        let mut pulls = Vec::new();
        for turn in played.turns().iter().rev() {
            let (mut best, mut made) = (i64::MIN, 0);
            for chosen in game.moves(&turn.before) {
                let value = self.move_value(game, &mut reader, &turn.before, chosen);
                best = best.max(value);
                made = if chosen == turn.chosen { value } else { made };
            }
            let cups = reader.cups_of(&turn.before);
            let mut error =
                self.squashed(best) - self.squashed(banked(game, &turn.before) + self.sum(cups));
            if best - made <= NEARLY_BEST * recipe.spread {
                error += if later_mover == turn.mover { left_over } else { -left_over }
                    * recipe.trace_percent
                    / 100;
            }
            let change = error * rate / MILLION;
            self.visit(cups, &mut pulls);
            self.shift(cups, &pulls, change);
            (left_over, later_mover) = (error - change, turn.mover);
        }
    }

    /// Flattens large margins, so that the cups go to telling close games apart.
    fn squashed(&self, value: i64) -> i64 {
        let (value, decisive) = (value.clamp(-1 << 30, 1 << 30), self.recipe.decisive);
        value * decisive / (decisive * decisive + value * value).isqrt()
    }

    /// Counts a visit to each cup, and gives each its part in the coming correction.
    fn visit(&mut self, cups: &[u32], pulls: &mut Vec<i32>) {
        pulls.clear();
        pulls.extend(cups.iter().zip(&self.layout.places).map(|(cup, place)| {
            let visits = &mut self.visits[*cup as usize];
            self.used += usize::from(*visits == 0);
            *visits = (*visits + 1).min(MAX_VISITS);
            place.pull * i32::from(EAGERNESS[(*visits / VISITS_A_STEP) as usize])
        }));
    }

    /// Changes the sum of these cups by `change`, each in proportion to its pull.
    fn shift(&mut self, cups: &[u32], pulls: &[i32], change: i64) {
        const FINE: i64 = 1 << 16;
        let pulls = || cups.iter().zip(pulls).map(|(cup, pull)| (*cup as usize, *pull));
        // Places can share a cup, so a trial step measures how far one step moves the sum.
        let before = self.sum(cups);
        pulls().for_each(|(cup, pull)| self.weights[cup] += pull);
        let step = change * FINE / (self.sum(cups) - before).max(1);
        pulls().for_each(|(cup, pull)| self.weights[cup] -= pull);
        for (cup, pull) in pulls() {
            let moved = i64::from(self.weights[cup]) + step * i64::from(pull) / FINE;
            self.weights[cup] = moved.clamp((-MAX_WEIGHT).into(), MAX_WEIGHT.into()) as i32;
        }
    }
}
