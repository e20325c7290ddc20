//! The value of a position for its mover, by the rules where the game is over and else by the cups.

use super::{Features, Settings};
use crate::machine::patterns::{POINT, Reader, Weights};
use crate::{Move, Seat};

pub(super) struct Evaluator<'a, G: Features> {
    game: &'a G,
    win_bonus: i32,
    /// Cells are read from the mover's side, so they change least between one seat's positions.
    readers: [Reader; 2],
}

impl<'a, G: Features> Evaluator<'a, G> {
    pub fn new(game: &'a G, settings: &Settings, weights: &Weights) -> Self {
        let readers = Seat::BOTH.map(|_| Reader::new(weights.layout()));
        Evaluator { game, win_bonus: settings.win_bonus, readers }
    }

    /// The value of a game that ends with this result.
    #[inline]
    pub fn of_result(&self, points: i32) -> i32 {
        (points + points.signum() * self.win_bonus) * POINT as i32
    }

    /// The least and the most that an unfinished game can be worth.
    #[inline]
    pub fn bounds(&self, position: &G::Position) -> (i32, i32) {
        let (low, high) = self.game.results_left(position).into_inner();
        (self.of_result(low), self.of_result(high))
    }

    #[inline]
    pub fn cups_of(&mut self, position: &G::Position) -> &[u32] {
        self.readers[self.game.mover(position).index()].cups_of(&self.game.features(position))
    }

    #[inline]
    pub fn banked(&self, position: &G::Position) -> i32 {
        self.game.banked(position) * POINT as i32
    }

    /// What the cups make of an unfinished game. It stays short of the bounds, so that a value at
    /// a bound is always a certain one.
    #[inline]
    pub fn estimate(&mut self, weights: &Weights, position: &G::Position) -> i32 {
        let (low, high) = self.bounds(position);
        let value = i64::from(self.banked(position)) + weights.sum(self.cups_of(position));
        value.min(i64::from(high) - 1).max(i64::from(low) + 1) as i32
    }

    /// What a move is worth to its maker, without looking further.
    #[inline]
    pub fn of_move(&mut self, weights: &Weights, position: &G::Position, chosen: Move) -> i32 {
        let child = self.game.play(position, chosen);
        let value = if self.game.is_over(&child) {
            self.of_result(self.game.result(&child))
        } else {
            self.estimate(weights, &child)
        };
        if self.game.mover(&child) == self.game.mover(position) { value } else { -value }
    }
}
