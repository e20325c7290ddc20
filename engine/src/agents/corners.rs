use super::greedy::best_by;
use super::{Decision, Strategy};
use crate::games::reversi::bitboard::spread;
use crate::games::{Discs, Reversi};
use crate::{Game, Random};

/// Takes a corner, or else keeps off the squares beside the corners, and then turns the most discs.
#[derive(Debug)]
pub(super) struct Corners;

impl Strategy<Reversi> for Corners {
    fn decide(
        &mut self,
        game: &Reversi,
        position: &Discs,
        random: &mut Random,
    ) -> Option<Decision> {
        let corners = game.corners();
        let best = best_by(game.moves(position), |chosen| {
            let square = 1u64.unbounded_shl(chosen.index().into());
            let discs = game.play(position, chosen).of(position.mover).count_ones();
            (square & corners != 0, square & spread(corners) == 0, discs)
        });
        random.pick(best).map(Decision::of)
    }
}
