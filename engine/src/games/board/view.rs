//! What a picture of a board game needs to know.

use super::grid::{Square, members};
use super::move_table::journey;
use super::rulebook::Mark;
use super::{BoardGame, Look, Piece, Pieces, direction, masks};
use crate::{Move, Seat};

/// Where a move happens.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// The squares in its name.
    pub squares: Vec<Square>,
    /// Whether a piece goes from the first of them to the second.
    pub travels: bool,
}

impl BoardGame {
    /// Its rules file, in the standard spelling.
    pub fn source(&self) -> String {
        self.0.book.to_string()
    }

    /// How many rows the board has.
    pub fn rows(&self) -> u8 {
        self.0.grid.rows
    }

    /// How many columns its longest row has.
    pub fn columns(&self) -> u8 {
        self.0.grid.columns
    }

    /// Whether each row is drawn half a square to the left of the one above.
    pub fn is_triangular(&self) -> bool {
        self.0.grid.is_triangular
    }

    /// How its pieces are drawn.
    pub fn look(&self) -> Look {
        self.0.book.look.unwrap_or(Look::Crosses)
    }

    /// Whether every move drops a piece down a column.
    pub fn pieces_fall(&self) -> bool {
        self.0.book.moves.iter().all(|clause| clause.says.falls)
    }

    /// The steps, down and to the right, along which all moves of a seat also empty the board.
    pub fn clearing_steps(&self, seat: Seat) -> Vec<(i32, i32)> {
        let clauses = self.0.book.moves.iter().filter(|clause| clause.is_for(seat));
        let mut each =
            clauses.map(|clause| direction::steps(&clause.says.clears, &self.0.grid, seat));
        let first = each.next().unwrap_or_default();
        if each.all(|steps| steps == first) { first } else { Vec::new() }
    }

    /// False for a wall, and for a place off the board.
    pub fn has_square(&self, square: Square) -> bool {
        self.bit(square) != 0
    }

    /// Whether taking the stone on this square loses.
    pub fn is_poisoned(&self, square: Square) -> bool {
        self.0.book.squares_where(|mark| mark == Mark::Poison) & self.bit(square) != 0
    }

    /// What stands on a square.
    pub fn piece_on(&self, position: &Pieces, square: Square) -> Option<Piece> {
        Piece::ALL
            .into_iter()
            .find(|piece| position.planes[*piece as usize] & self.bit(square) != 0)
    }

    /// Whether the seats have pieces of their own, and do not just share stones.
    pub fn has_own_pieces(&self) -> bool {
        [Piece::X, Piece::O].into_iter().any(|piece| self.has(piece))
    }

    /// Every move that the rules allow anywhere.
    pub fn all_moves(&self) -> impl Iterator<Item = Move> {
        (0..=u8::MAX).take(self.0.moves.names.len()).map(Move::new)
    }

    /// Where a move happens. It need not be legal.
    pub fn route(&self, chosen: Move) -> Route {
        let travels = Seat::BOTH.into_iter().any(|seat| {
            let mut own = self.moves_of(seat).rewrites_of(chosen);
            own.any(|rewrite| journey(rewrite, seat, &self.0.grid).is_some())
        });
        Route { squares: self.0.moves.names[usize::from(chosen.index())].squares.clone(), travels }
    }

    /// The squares of the pattern that ended the game, such as three in a row.
    pub fn deciding_squares(&self, position: &Pieces) -> Vec<Square> {
        let (goal, sets) = (
            self.0.goals.met(position.planes, self.next(position.mover)),
            masks::sets_of(position.planes),
        );
        let met = goal.iter().flat_map(|goal| &goal.conditions).filter(|each| each.holds(&sets));
        let squares = met.fold(0, |squares, condition| squares | condition.squares());
        members(squares).map(|index| self.0.grid.square(index)).collect()
    }

    pub(super) fn has(&self, piece: Piece) -> bool {
        self.0.start[piece as usize] != 0 || self.0.growth.can_arrive(piece)
    }

    fn bit(&self, square: Square) -> u64 {
        self.0.grid.square_at((square.row.into(), square.column.into())).map_or(0, |at| 1 << at)
    }
}
