use rayon::prelude::*;

use super::{Results, Seating};
use crate::agents::AgentSpec;
use crate::arena::random_opening;
use crate::machine::{Effort, Machine};
use crate::{AnyGame, Playthrough, Random, Seat, SpecError};

/// Games that measure a machine and teach it nothing.
#[derive(Clone, Debug)]
pub struct Exam {
    /// Who it plays. A game for one needs nobody.
    pub opponent: AgentSpec,
    /// Where it sits.
    pub seating: Seating,
    /// How many games.
    pub games: u64,
    /// How many moves at the start are random, so that players without chance meet in many positions.
    pub opening: u32,
    /// The same seed gives the same results on any number of threads.
    pub seed: u64,
}

impl Exam {
    /// An exam from the start position, with seed 0.
    pub fn new(opponent: AgentSpec, seating: Seating, games: u64) -> Exam {
        Exam { opponent, seating, games, opening: 0, seed: 0 }
    }

    /// Plays the games on all cores.
    pub fn sit(&self, machine: &Machine) -> Result<Results, SpecError> {
        let effort = Effort::default();
        (0..self.games).into_par_iter().map(|number| self.game(machine, &effort, number)).sum()
    }

    pub(super) fn game(
        &self,
        machine: &Machine,
        effort: &Effort,
        number: u64,
    ) -> Result<Results, SpecError> {
        let (seat, opening, mut random) = self.setting(machine.game(), number);
        let played = super::play(machine, effort, seat, opening, &self.opponent, &mut random)?;
        Ok(Results::of(&played, seat))
    }

    /// The seat, the opening and the chance of one of its games.
    pub(super) fn setting(&self, game: &AnyGame, number: u64) -> (Seat, Playthrough, Random) {
        // Counted down from the top, to share no stream with a trainer of the same seed.
        let mut random = Random::stream(self.seed, !number);
        let opening = random_opening(game, self.opening, &mut random);
        (self.seating.seat_in(game, number), opening, random)
    }
}
