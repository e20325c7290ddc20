//! Each game's board, drawn once for the line interface, the full screen and replays.

mod board;
mod counting;
mod dots;
mod graph;
mod matchbox;
pub(crate) mod pegs;
mod reversi;
mod sowing;
#[cfg(test)]
mod tests;

use cupmachine_engine::games::Jump;
use cupmachine_engine::{AnyGame, AnyPosition, Game, Move, MoveSet, Seat};

pub(crate) use self::matchbox::{as_played, in_rows, matchbox};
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
        (AnyGame::BoardGame(game), AnyPosition::BoardGame(pieces)) => {
            board::board(game, pieces, view)
        }
        (AnyGame::GraphGame(game), AnyPosition::GraphGame(token)) => {
            graph::token(game, token, view)
        }
        _ => vec![Line::plain(game.position_text(position))],
    }
}

/// The legal moves that are made by pointing at two places, each after those places.
pub(crate) fn two_step_moves(game: &AnyGame, position: &AnyPosition) -> Vec<(u8, u8, Move)> {
    let legal = game.moves(position);
    match game {
        AnyGame::Pegs(_) => {
            let ends = |jump| (Jump::of(jump).from.number(), Jump::of(jump).to.number(), jump);
            legal.iter().map(ends).collect()
        }
        AnyGame::BoardGame(game) => board::ends(game, legal),
        _ => Vec::new(),
    }
}

/// Whether the picture names its columns by letters.
pub(crate) fn has_lettered_columns(game: &AnyGame) -> bool {
    matches!(game, AnyGame::Reversi(_) | AnyGame::Dots(_) | AnyGame::BoardGame(_))
}

/// How each seat's pieces are drawn, if it has any.
pub(crate) fn seat_marks(game: &AnyGame, look: Look) -> Option<[&'static str; 2]> {
    match game {
        AnyGame::Reversi(_) => Some(look.symbol(["●", "○"], ["X", "O"])),
        AnyGame::Dots(_) => Some(["X", "O"]),
        AnyGame::BoardGame(game) => board::seat_marks(game, look),
        _ => None,
    }
}
