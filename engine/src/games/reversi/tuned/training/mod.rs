//! Fits the evaluation from nothing, in rounds of self-play that grow longer.

mod model;
mod selfplay;

use rayon::prelude::*;

use self::model::Model;
use self::selfplay::Example;
use super::weights::Weights;
use crate::Random;
use crate::games::reversi::kernel::with_kernel;

const FIRST_ROUND_GAMES: u64 = 100;
const LAST_ROUND_PASSES: usize = 6;

/// The training of the weights by which `best` judges a position of Reversi.
///
/// Each item is one round. A seed gives the same weights on any number of threads.
#[derive(Debug)]
pub struct ReversiFit {
    seed: u64,
    games: u64,
    /// The positions of each game so far.
    played: Vec<Vec<Example>>,
    model: Model,
}

/// One round of a [`ReversiFit`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FitRound {
    /// The games played so far.
    pub games: u64,
    /// The root mean square error in discs on this round's games, before learning from them.
    pub error: f64,
}

impl ReversiFit {
    /// A training that will play so many games in all.
    pub fn new(games: u64, seed: u64) -> ReversiFit {
        ReversiFit { seed, games, played: Vec::new(), model: Model::new() }
    }

    /// The weights so far, as the engine stores them.
    pub fn weights(&self) -> Vec<u8> {
        self.model.stored()
    }
}

impl Iterator for ReversiFit {
    type Item = FitRound;

    fn next(&mut self) -> Option<FitRound> {
        let before = self.played.len() as u64;
        let games = self.games.min(before + FIRST_ROUND_GAMES.max(before / 4));
        if games == before {
            return None;
        }
        let weights = Weights::new(self.weights().into());
        with_kernel!(|kernel| {
            let play = |game| selfplay::play(kernel, &weights, Random::stream(self.seed, game));
            let fresh: Vec<_> = (before..games).into_par_iter().map(play).collect();
            let error = self.model.error(kernel, &fresh.concat());
            self.played.extend(fresh);
            // The oldest games were labelled by poor weights.
            let recent = self.played[self.played.len() / 5..].concat();
            let passes = if games == self.games { LAST_ROUND_PASSES } else { 1 };
            self.model.fit(kernel, recent, passes, &mut Random::stream(self.seed, !games));
            Some(FitRound { games, error })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fitted(games: u64, threads: usize) -> (Vec<FitRound>, Vec<u8>) {
        let mut fit = ReversiFit::new(games, 1);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        (pool.install(|| fit.by_ref().collect()), fit.weights())
    }

    #[test]
    fn a_short_fit_lowers_the_error_on_games_it_has_not_seen() {
        let (rounds, weights) = fitted(250, 2);
        assert_eq!(rounds.iter().map(|round| round.games).collect::<Vec<_>>(), [100, 200, 250]);
        assert!(rounds[2].error < 0.7 * rounds[0].error, "{rounds:?}");
        assert_eq!(weights.len(), include_bytes!("../weights.bin").len());
    }

    #[test]
    fn a_seed_repeats_on_any_number_of_threads() {
        assert!(fitted(12, 1) == fitted(12, 3));
    }
}
