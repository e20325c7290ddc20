use super::{Decision, Limits, Searcher};
use crate::search::{Budget, Scope};
use crate::tuned::{Engine, Job, Tuned};
use crate::{Game, Move, Random};

/// The top of the ladder: the game's tuned engine.
#[derive(Debug)]
pub(super) struct Best<G: Game> {
    engine: Box<dyn Engine<G>>,
    budget: Budget,
    limits: Limits,
}

impl<G: Tuned> Best<G> {
    pub fn new(game: &G, budget: Budget, limits: Limits) -> Best<G> {
        Best { engine: game.engine(), budget, limits }
    }
}

impl<G: Game> Searcher<G> for Best<G> {
    fn search(
        &mut self,
        game: &G,
        position: &G::Position,
        scope: Scope,
        random: &mut Random,
    ) -> Vec<Decision> {
        let mut moves: Vec<Move> = game.moves(position).iter().collect();
        // The first of equal moves is chosen, so this varies the play.
        random.shuffle(&mut moves);
        self.engine.search(game, position, Job::to_play(moves, scope, self.budget, &self.limits))
    }
}
