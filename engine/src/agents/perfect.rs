use super::{Decision, Limits, Strategy};
use crate::solve::GameGraph;
use crate::{Game, Random, SpecError};

/// Plays the solver's move, at random among equals.
#[derive(Debug)]
pub(super) struct Perfect<G: Game> {
    graph: GameGraph<G>,
}

impl<G: Game> Perfect<G> {
    pub fn new(game: &G, limits: &Limits) -> Result<Perfect<G>, SpecError> {
        let max_positions = limits.memory_bytes / (4 * size_of::<(G::Position, i32)>());
        let graph = GameGraph::solve(game, &game.start(), max_positions).ok_or_else(|| {
            SpecError(format!(
                "{} is too large for perfect play; choose a smaller size",
                game.spec()
            ))
        })?;
        Ok(Perfect { graph })
    }
}

impl<G: Game> Strategy<G> for Perfect<G> {
    fn decide(
        &mut self,
        _game: &G,
        position: &G::Position,
        random: &mut Random,
    ) -> Option<Decision> {
        let chosen = random.pick(self.graph.best_moves(position))?;
        Some(Decision { value: self.graph.value(position).map(f64::from), ..Decision::of(chosen) })
    }
}
