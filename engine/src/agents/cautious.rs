use super::{Decision, Strategy};
use crate::{Game, Move, MoveSet, Random, Seat};

/// Wins at once if it can, and otherwise avoids the moves that lose at once.
#[derive(Debug)]
pub(super) struct Cautious;

impl<G: Game> Strategy<G> for Cautious {
    fn decide(
        &mut self,
        game: &G,
        position: &G::Position,
        random: &mut Random,
    ) -> Option<Decision> {
        let me = game.mover(position);
        let legal = game.moves(position);
        let after = |chosen: &Move| game.play(position, *chosen);
        let winning: MoveSet = legal.iter().filter(|m| has_won(game, &after(m), me)).collect();
        let safe: MoveSet = legal.iter().filter(|m| !loses_at_once(game, &after(m), me)).collect();
        let choices = [winning, safe, legal].into_iter().find(|moves| !moves.is_empty())?;
        random.pick(choices).map(Decision::of)
    }
}

fn has_won<G: Game>(game: &G, position: &G::Position, seat: Seat) -> bool {
    game.is_over(position) && game.margin(position, seat) > 0
}

fn loses_at_once<G: Game>(game: &G, position: &G::Position, me: Seat) -> bool {
    let opponent = me.other();
    let wins_by = |reply: Move| has_won(game, &game.play(position, reply), opponent);
    has_won(game, position, opponent)
        || game.mover(position) == opponent && game.moves(position).iter().any(wins_by)
}
