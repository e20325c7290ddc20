//! Each game's board, drawn once for the line interface, the full screen and replays.

mod counting;
pub(crate) mod pegs;

use cupmachine_engine::{AnyGame, AnyPosition, Game, Move, Seat};

use crate::text::{Line, Look};

/// How a board is being looked at.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// The seat whose side is at the bottom.
    pub seat: Seat,
    /// The move that led here, to be marked.
    pub last_move: Option<Move>,
    /// Marks the legal moves, and gives each a [`Target`](crate::text::Target).
    pub show_moves: bool,
    /// What the terminal can show.
    pub look: Look,
}

/// Draws a position in at most 44 columns and 14 lines.
pub fn draw(game: &AnyGame, position: &AnyPosition, view: View) -> Vec<Line> {
    match (game, position) {
        (AnyGame::Sticks(_), AnyPosition::Sticks(count)) => counting::sticks(*count, view),
        (AnyGame::Inverted(game), AnyPosition::Inverted(count)) => counting::total(game, *count),
        (AnyGame::Pegs(game), AnyPosition::Pegs(pegs)) => pegs::board(game, *pegs, view),
        _ => vec![Line::plain(game.position_text(position))],
    }
}
