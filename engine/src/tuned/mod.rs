//! The engines behind `best` and `solve`. A game without its own gets the general search.

mod dots;
mod gains;
mod general;
mod job;
mod memory;
pub(crate) mod reversi;
mod sowing;

use std::fmt::Debug;

use self::general::General;
pub(crate) use self::job::Job;
use crate::agents::Decision;
use crate::games::{Inverted, Pegs, Sticks};
use crate::search::Heuristic;
use crate::{Game, Random, Seat};

/// Beyond this many positions ahead, the general search would run for days.
const MOST_POSITIONS: f64 = 1e12;

/// What a game does faster or better than its rules alone allow.
pub(crate) trait Tuned: Heuristic {
    /// It must be cheap to make, since a server makes one for each move.
    fn engine(&self) -> Box<dyn Engine<Self>> {
        Box::new(General)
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

impl Tuned for Sticks {}
impl Tuned for Inverted {}
impl Tuned for Pegs {}
