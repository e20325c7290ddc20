//! Moves and positions as text.

use super::grid::Square;
use super::rulebook::Mark;
use super::{BoardGame, Piece, Pieces};
use crate::game::quoted;
use crate::games::notation::bad_position;
use crate::{Game, Move, MoveError, PositionError, Seat};

/// Takes a move's name with or without its dashes. Where only one legal move fits, it also takes the
/// squares in another order, one of them alone, or a column.
pub(super) fn parse_move(
    game: &BoardGame,
    position: &Pieces,
    typed: &str,
) -> Result<Move, MoveError> {
    let bare = |text: &str| -> String {
        text.to_lowercase().chars().filter(|c| !c.is_whitespace() && !"-–>=".contains(*c)).collect()
    };
    let (wanted, legal) = (bare(typed), game.moves(position));
    let squares = |chosen: Move| &game.0.moves.names[usize::from(chosen.index())].squares;
    let is_wanted = |square: &Square| square.to_string() == wanted;
    let is_column = |square: &Square| {
        wanted.as_bytes() == [b'a' + square.column]
            || game.pieces_fall() && wanted == (square.column + 1).to_string()
    };
    let backwards =
        |chosen| squares(chosen).iter().rev().map(Square::to_string).collect::<String>();
    let readings: [&dyn Fn(Move) -> bool; 4] = [
        &|chosen| bare(&game.move_text(chosen)) == wanted,
        &|chosen| backwards(chosen) == wanted && !game.route(chosen).travels,
        &|chosen| squares(chosen).iter().any(is_wanted),
        &|chosen| matches!(&squares(chosen)[..], [only] if is_column(only)),
    ];
    let mut found =
        readings.iter().map(|fits| legal.iter().filter(|m| fits(*m)).collect::<Vec<_>>());
    let reason = match found.find(|moves| !moves.is_empty()).as_deref() {
        Some([only]) => return Ok(*only),
        Some(_) => "could be more than one move",
        None => "is not a legal move here",
    };
    Err(MoveError::new(game, position, typed.trim(), reason))
}

/// `X../.O./... X`, and then the moves made if there is a limit.
pub(super) fn position_text(game: &BoardGame, position: &Pieces) -> String {
    let symbol = |square| match game.piece_on(position, square) {
        Some(Piece::Stone) if game.is_poisoned(square) => Mark::Poison.symbol(),
        Some(piece) => piece.symbol(),
        None if game.has_square(square) => Mark::Empty.symbol(),
        None => Mark::Wall.symbol(),
    };
    let row = |row| (0..game.columns()).map(|column| symbol(Square { row, column })).collect();
    let rows: Vec<String> = (0..game.rows()).map(row).collect();
    let count = game.0.book.limit.map(|_| format!(" {}", position.moves_made)).unwrap_or_default();
    format!("{} {}{count}", rows.join("/"), Piece::of(position.mover).symbol())
}

pub(super) fn parse_position(game: &BoardGame, text: &str) -> Result<Pieces, PositionError> {
    read_position(game, text).map_err(|problem| {
        let count = game.0.book.limit.map_or("", |_| ", then the moves made");
        let layout = format!("the rows with / between them, then X or O for who is to move{count}");
        bad_position(game, &problem, &layout)
    })
}

fn read_position(game: &BoardGame, text: &str) -> Result<Pieces, String> {
    let (board, mover, count) = match text.split_whitespace().collect::<Vec<_>>()[..] {
        [board, mover] => (board, mover, "0"),
        [board, mover, count] if game.0.book.limit.is_some() => (board, mover, count),
        _ => return Err("it has too few or too many fields".to_owned()),
    };
    let names = |seat: &&Seat| mover.eq_ignore_ascii_case(&Piece::of(**seat).symbol().to_string());
    let mover = *(game.seats().iter().find(names))
        .ok_or_else(|| format!("{} cannot be to move", quoted(mover)))?;
    let moves_made = (count.parse().ok().filter(|count| *count <= game.0.book.limit.unwrap_or(0)))
        .ok_or_else(|| format!("{} is not a number of moves within the limit", quoted(count)))?;
    let (rows, columns) = (usize::from(game.rows()), usize::from(game.columns()));
    if board.split('/').count() != rows
        || board.split('/').any(|row| row.chars().count() != columns)
    {
        return Err(format!("the board needs {rows} rows of {columns}"));
    }
    let mut planes = [0; 3];
    for (index, symbol) in (0..).zip(board.chars().filter(|symbol| *symbol != '/')) {
        let square = game.0.grid.square(index);
        match (Mark::parse(symbol), game.has_square(square)) {
            (Some(Mark::Piece(piece)), true) => planes[piece as usize] |= 1 << index,
            (Some(Mark::Poison), _) if game.is_poisoned(square) => {
                planes[Piece::Stone as usize] |= 1 << index
            }
            (Some(Mark::Empty), true) | (Some(Mark::Wall), false) => {}
            _ => return Err(format!("{square} cannot hold {}", quoted(&symbol.to_string()))),
        }
    }
    Ok(game.position(planes, mover, moves_made, game.0.goals.met(planes, game.next(mover))))
}
