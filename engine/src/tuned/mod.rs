//! What the engines behind `best` and `solve` share. A game's own engine is in its folder.

pub(crate) mod gains;
mod general;
mod job;
pub(crate) mod memory;

use std::fmt::Debug;

pub(crate) use self::general::General;
pub(crate) use self::job::Job;
use crate::agents::{Agent, Decision, Limits, Rung};
use crate::search::Heuristic;
use crate::{Game, Random, Seat};

/// Beyond this many positions ahead, the general search would run for days.
const MOST_POSITIONS: f64 = 1e12;

/// What a game does faster or better than its rules alone allow.
pub(crate) trait Tuned: Heuristic {
    /// [`General`] if it has none of its own. It must be cheap to make, since a server makes one for each move.
    fn engine(&self) -> Box<dyn Engine<Self>>;

    /// The agent that plays as a rung of the ladder, or as `perfect`, where alpha-beta does not suit.
    fn specialist(&self, _rung: Option<Rung>, _limits: &Limits) -> Option<Box<dyn Agent>> {
        None
    }

    /// The sequences of exactly `depth` moves, counted on this thread.
    fn sequences(&self, position: &Self::Position, depth: u32) -> u64 {
        let below = |chosen| self.sequences(&self.play(position, chosen), depth - 1);
        match depth {
            0 => 1,
            1 => self.moves(position).len() as u64,
            _ => self.moves(position).iter().map(below).sum(),
        }
    }

    /// Whether solving an unfinished position is worth starting.
    fn is_within_reach(&self, position: &Self::Position) -> bool {
        self.positions_ahead(position) <= MOST_POSITIONS
    }

    /// The final margin of the first seat after uniformly random moves. The game may be over already.
    #[inline]
    fn playout(&self, position: &Self::Position, random: &mut Random) -> i32 {
        let mut position = *position;
        while let Some(chosen) = random.pick(self.moves(&position)) {
            position = self.play(&position, chosen);
        }
        self.margin(&position, Seat::First)
    }
}

/// A search that may keep its tables from one move to the next. It is given only unfinished games.
pub(crate) trait Engine<G: Game>: Debug + Send {
    /// The moves in scope, best first. However soon it is stopped, it has looked one move ahead.
    fn search(&mut self, game: &G, position: &G::Position, job: Job<'_>) -> Vec<Decision>;

    /// The moves in scope with their exact values, or the count of nodes at which it was stopped.
    fn solve(
        &mut self,
        game: &G,
        position: &G::Position,
        job: Job<'_>,
    ) -> Result<Vec<Decision>, u64>;
}
