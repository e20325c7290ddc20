use super::{Decision, Strategy};
use crate::{Game, Random};

/// The agent `random`: every legal move is as likely as the next.
#[derive(Debug)]
pub(super) struct Uniform;

impl<G: Game> Strategy<G> for Uniform {
    fn decide(
        &mut self,
        game: &G,
        position: &G::Position,
        random: &mut Random,
    ) -> Option<Decision> {
        random.pick(game.moves(position)).map(Decision::of)
    }
}
