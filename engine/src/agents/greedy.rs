use super::{Decision, Strategy};
use crate::{Game, Move, MoveSet, Random};

/// Plays for the best own score after one move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Greedy {
    /// Takes the lowest of equal moves, in place of a random one.
    pub takes_first: bool,
    /// The chance of a random move.
    pub noise: f64,
}

impl<G: Game> Strategy<G> for Greedy {
    fn decide(
        &mut self,
        game: &G,
        position: &G::Position,
        random: &mut Random,
    ) -> Option<Decision> {
        let legal = game.moves(position);
        if self.noise > 0.0 && random.chance(self.noise) {
            return random.pick(legal).map(Decision::of);
        }
        let me = game.mover(position).index();
        let best = best_by(legal, |chosen| game.score(&game.play(position, chosen))[me]);
        if self.takes_first { best.iter().next() } else { random.pick(best) }.map(Decision::of)
    }
}

/// Those of `moves` with the highest merit.
pub(crate) fn best_by<M: Ord>(moves: MoveSet, mut merit: impl FnMut(Move) -> M) -> MoveSet {
    let (mut best, mut highest) = (MoveSet::EMPTY, None);
    for candidate in moves {
        let merit = Some(merit(candidate));
        if merit >= highest {
            best = if merit == highest { best } else { MoveSet::EMPTY }.with(candidate);
            highest = merit;
        }
    }
    best
}
