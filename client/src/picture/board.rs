//! Any game from a rules file.

use cupmachine_engine::games::{self, BoardGame, Piece, Pieces, Square};
use cupmachine_engine::{Move, MoveSet, Seat};

use super::{View, ink_of};
use crate::text::{Ink, Line, Look, Target};

/// A board with more columns is drawn without room for brackets.
const MOST_WIDE_COLUMNS: u8 = 13;

pub(super) fn board(game: &BoardGame, position: &Pieces, view: View) -> Vec<Line> {
    let legal = view.offered(game, position);
    let ends = ends(game, legal);
    let (last, deciding) =
        (view.last().map(|last| game.route(last)), game.deciding_squares(position));
    let is_wide = game.columns() <= MOST_WIDE_COLUMNS;
    let width = if game.is_triangular() && is_wide { 4 } else { 2 + usize::from(is_wide) };
    let mut lines = grid(game, width, |square, line| {
        let target = target(game, legal, &ends, square);
        let (mark, ink) = match piece(game, position, square, view.look) {
            Some(piece) => piece,
            None if matches!(target, Some(Target::Move(_))) && game.pieces_fall() => {
                ("+", Ink::Strong)
            }
            None => (view.look.symbol("·", "."), Ink::Faint),
        };
        let is_last = last.as_ref().is_some_and(|route| route.squares.contains(&square));
        let cell = match (deciding.contains(&square), is_last) {
            _ if !is_wide => format!(" {mark}"),
            (true, _) => format!("[{mark}]"),
            (_, true) => format!("({mark})"),
            _ => format!(" {mark} "),
        };
        line.push_target(cell, ink, target);
    });
    lines.extend(view.look.unicode.then(|| key(game, view.look)).flatten());
    lines
}

/// Which seat has which pieces, where they do not look like X and O.
fn key(game: &BoardGame, look: Look) -> Option<Line> {
    let marks = seat_marks(game, look).filter(|marks| *marks != ["X", "O"])?;
    let mut line = Line::plain("  ");
    for (seat, name) in Seat::BOTH.into_iter().zip(["first", "second"]) {
        line.push(format!(" {} {name} ", marks[seat.index()]), ink_of(seat));
    }
    Some(line)
}

/// The rows with their numbers, and the columns' letters. `cell` adds up to `width` columns for a square.
pub(super) fn grid(
    game: &BoardGame,
    width: usize,
    mut cell: impl FnMut(Square, &mut Line),
) -> Vec<Line> {
    let margin = game.rows().to_string().len() + 1;
    // On a triangular board a column slants, so its letter goes below, where it leads.
    let indent = |row: u8| match game.is_triangular() {
        true => usize::from(game.rows() - row) * width / 2,
        false => 0,
    };
    let mut letters = Line::plain(" ".repeat(margin));
    for letter in ('a'..).take(game.columns().into()) {
        letters.push(format!("{:width$}", format!(" {letter}")), Ink::Faint);
    }
    let rows = (0..game.rows()).map(|row| {
        let mut line = Line::of(format!("{:margin$}", row + 1).split_off(1) + " ", Ink::Faint);
        let squares = (0..game.columns()).map(|column| Square { row, column });
        for square in squares.filter(|square| game.has_square(*square)) {
            let start = margin + indent(row) + usize::from(square.column) * width;
            line.push(" ".repeat(start.saturating_sub(line.width())), Ink::Plain);
            cell(square, &mut line);
        }
        line
    });
    let mut lines: Vec<Line> = rows.collect();
    lines.insert(if game.is_triangular() { lines.len() } else { 0 }, letters);
    lines
}

/// How each seat's pieces are drawn. `None` if the game has only stones.
pub(super) fn seat_marks(game: &BoardGame, look: Look) -> Option<[&'static str; 2]> {
    let fancy = match game.look() {
        games::Look::Discs => ["●", "○"],
        games::Look::Pawns => ["▲", "▽"],
        games::Look::Tiles => ["█", "▒"],
        _ => ["X", "O"],
    };
    game.has_own_pieces().then(|| look.symbol(fancy, ["X", "O"]))
}

pub(super) fn piece(
    game: &BoardGame,
    position: &Pieces,
    square: Square,
    look: Look,
) -> Option<(&'static str, Ink)> {
    let of_seat =
        |seat: Seat| (seat_marks(game, look).unwrap_or(["X", "O"])[seat.index()], ink_of(seat));
    Some(match (game.piece_on(position, square)?, game.look()) {
        (Piece::X, _) => of_seat(Seat::First),
        (Piece::O, _) => of_seat(Seat::Second),
        _ if game.is_poisoned(square) => ("!", Ink::Bad),
        (_, games::Look::Sticks) => (look.symbol("┃", "|"), Ink::Strong),
        (_, games::Look::Discs) if !game.has_own_pieces() => (look.symbol("●", "*"), Ink::Strong),
        _ => (look.symbol("■", "*"), Ink::Plain),
    })
}

fn number(game: &BoardGame, square: Square) -> u8 {
    square.row * game.columns() + square.column
}

/// Each move with the squares that are chosen first and second to make it. Empty if one square is
/// enough for every move.
pub(super) fn ends(game: &BoardGame, legal: MoveSet) -> Vec<(u8, u8, Move)> {
    let mut ends = Vec::new();
    for (chosen, route) in legal.iter().map(|chosen| (chosen, game.route(chosen))) {
        let [first, last] =
            [0, route.squares.len() - 1].map(|end| number(game, route.squares[end]));
        ends.push((first, last, chosen));
        ends.extend((!route.travels && first != last).then_some((last, first, chosen)));
    }
    if ends.iter().all(|(first, last, _)| first == last) { Vec::new() } else { ends }
}

fn target(
    game: &BoardGame,
    legal: MoveSet,
    ends: &[(u8, u8, Move)],
    square: Square,
) -> Option<Target> {
    let place = number(game, square);
    if ends.is_empty() {
        return legal
            .iter()
            .find(|chosen| game.route(*chosen).squares == [square])
            .map(Target::Move);
    }
    ends.iter().any(|(from, to, _)| [*from, *to].contains(&place)).then_some(Target::Hole(place))
}
