//! Each game's board, drawn once for the line interface, the full screen and replays.

mod counting;
mod dots;
pub(crate) mod pegs;
mod reversi;
mod sowing;
#[cfg(test)]
mod tests;

use cupmachine_engine::{AnyGame, AnyPosition, Game, Move, MoveSet, Seat};

use crate::text::{Ink, Line, Look};

/// How a board is being looked at.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// The seat whose side is at the bottom.
    pub seat: Seat,
    /// Who made the move that led here, and which, to be marked.
    pub last_move: Option<(Seat, Move)>,
    /// Marks the legal moves, and lets the full screen point at each.
    pub show_moves: bool,
    /// What the terminal can show.
    pub look: Look,
}

impl View {
    fn last(self) -> Option<Move> {
        self.last_move.map(|(_, chosen)| chosen)
    }

    /// The moves to mark.
    fn offered<G: Game>(self, game: &G, position: &G::Position) -> MoveSet {
        if self.show_moves { game.moves(position) } else { MoveSet::EMPTY }
    }
}

fn ink_of(seat: Seat) -> Ink {
    [Ink::First, Ink::Second][seat.index()]
}

/// Draws a position in at most 44 columns and 14 lines.
pub fn draw(game: &AnyGame, position: &AnyPosition, view: View) -> Vec<Line> {
    match (game, position) {
        (AnyGame::Sticks(_), AnyPosition::Sticks(count)) => counting::sticks(*count, view),
        (AnyGame::Inverted(game), AnyPosition::Inverted(count)) => counting::total(game, *count),
        (AnyGame::Kalah(game), AnyPosition::Kalah(pits)) => sowing::kalah(game, pits, view),
        (AnyGame::Bohnenspiel(game), AnyPosition::Bohnenspiel(beans)) => {
            sowing::bohnenspiel(game, beans, view)
        }
        (AnyGame::Reversi(game), AnyPosition::Reversi(discs)) => reversi::board(game, discs, view),
        (AnyGame::Dots(game), AnyPosition::Dots(boxes)) => dots::board(game, boxes, view),
        (AnyGame::Pegs(game), AnyPosition::Pegs(pegs)) => pegs::board(game, *pegs, view),
        _ => vec![Line::plain(game.position_text(position))],
    }
}
