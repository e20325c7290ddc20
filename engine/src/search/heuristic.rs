//! What search knows about each game beyond its rules.

use super::POINT;
use crate::{Game, Move, MoveSet};

/// How a textbook search values a position at its horizon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Evaluation {
    /// The game's own [`Heuristic::estimate`].
    Standard,
    /// The lead in points and nothing else.
    Score,
    /// That of the Bohnenspiel contest player.
    Beans,
}

/// Every method is seen by the mover, and is asked only about unfinished games.
pub(crate) trait Heuristic: Game {
    /// A guess at the final margin, in hundredths. It lies within the stake of what is banked.
    fn estimate(&self, position: &Self::Position) -> i32;

    /// Equal for two positions only if the same moves gain the same from both.
    fn key(&self, position: &Self::Position) -> [u64; 2];

    /// The most by which the final margin can differ from what is banked.
    fn stake(&self, position: &Self::Position) -> i32;

    /// Roughly how many positions lie ahead, to tell without trying whether solving is in reach.
    fn positions_ahead(&self, position: &Self::Position) -> f64;

    /// The part of the margin that no later move can change.
    #[inline]
    fn banked(&self, position: &Self::Position) -> i32 {
        lead(self, position)
    }

    /// Some of the legal moves, with a best one certain to be among them.
    #[inline]
    fn worthwhile(&self, _position: &Self::Position, legal: MoveSet) -> MoveSet {
        legal
    }

    /// Higher for a move that should be searched earlier.
    #[inline]
    fn promise(&self, position: &Self::Position, chosen: Move) -> i32 {
        let child = self.play(position, chosen);
        let estimate = self.estimate(&child);
        if self.mover(&child) == self.mover(position) { estimate } else { -estimate }
    }

    /// The estimate of [`Evaluation::Beans`], which only Bohnenspiel has.
    #[inline]
    fn contest_estimate(&self, position: &Self::Position) -> i32 {
        self.estimate(position)
    }

    #[inline]
    fn evaluate(&self, position: &Self::Position, evaluation: Evaluation) -> i32 {
        match evaluation {
            Evaluation::Standard => self.estimate(position),
            Evaluation::Score => POINT * lead(self, position),
            Evaluation::Beans => self.contest_estimate(position),
        }
    }
}

#[inline]
fn lead<G: Game>(game: &G, position: &G::Position) -> i32 {
    let (score, mover) = (game.score(position), game.mover(position));
    score[mover.index()] - score[mover.other().index()]
}
